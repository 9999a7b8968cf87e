package dev.fieldproof.base;

import java.util.stream.IntStream;

/** Converts the places that parsers report to indexes in the text. */
public final class TextOffsets {
    private TextOffsets() {}

    /** The index in the text of each code point, and last the text's length. */
    public static int[] ofCodePoints(String text) {
        return IntStream.rangeClosed(0, text.length())
                .filter(i ->
                        i == 0 || i == text.length() || !Character.isSurrogatePair(text.charAt(i - 1), text.charAt(i)))
                .toArray();
    }

    /** Both count from 1, the column in code points. A place outside the text gives its end. */
    public static int of(String text, int line, int column) {
        int start = 0;
        for (int i = 1; i < line; i++) {
            start = text.indexOf('\n', start) + 1;
            if (start == 0) {
                return text.length();
            }
        }
        return text.offsetByCodePoints(start, Math.clamp(column - 1, 0, text.codePointCount(start, text.length())));
    }
}

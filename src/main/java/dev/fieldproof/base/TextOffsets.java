package dev.fieldproof.base;

/** Converts a parser's line and column to an index in the text. */
public final class TextOffsets {
    private TextOffsets() {}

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

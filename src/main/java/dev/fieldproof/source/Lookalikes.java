package dev.fieldproof.source;

import java.util.Optional;

/** Characters that come along from a web page or a word processor, and look just like the ones that were meant. */
public final class Lookalikes {
    public static final String SPACES = "\u00A0\u2007\u200B\u202F\u3000\uFEFF";
    private static final String QUOTES = "\u2018\u2019\u201C\u201D";

    private Lookalikes() {}

    /** What to do about the first such character in the text, if it has one. */
    public static Optional<String> advice(String text) {
        return text.chars()
                .filter(c -> (SPACES + QUOTES).indexOf(c) >= 0)
                .mapToObj(c -> QUOTES.indexOf(c) >= 0
                        ? "%c is a curly quote; type a straight one".formatted(c)
                        : "the character U+%04X looks like a space or like nothing, but is neither; delete it or type a space"
                                .formatted(c))
                .findFirst();
    }
}

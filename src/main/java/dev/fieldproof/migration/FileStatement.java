package dev.fieldproof.migration;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.text.Position;

/**
 * A statement of a user's file.
 *
 * @param number counted from 1 in the file
 * @param directives the comments above it
 */
public record FileStatement(ParsedStatement parsed, Position at, int number, Directives directives) {
    /** As {@code FILE:LINE}. */
    public String place() {
        return at.place();
    }
}

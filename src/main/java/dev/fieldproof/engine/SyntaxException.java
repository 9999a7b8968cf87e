package dev.fieldproof.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A statement that the engine's parser does not accept, so that what it would do is unknown. */
public final class SyntaxException extends Exception {
    private final int offset;

    public SyntaxException(String message, int offset, @Nullable Throwable cause) {
        super(message, cause);
        this.offset = offset;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    /** The index in the statement at which the trouble starts. */
    public int offset() {
        return offset;
    }
}

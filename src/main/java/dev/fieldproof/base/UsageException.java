package dev.fieldproof.base;

/** The user asked for something that cannot be done, and nothing was run. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}

package dev.fieldproof.table;

import dev.fieldproof.base.Words;
/** The store answered, but a file that the table needs is missing or cannot be decoded. */
public final class DamagedFileException extends RuntimeException {
    public DamagedFileException(String path, String reason) {
        super("Cannot read " + path + ": " + reason);
    }

    public DamagedFileException(String path, Throwable cause) {
        super("Cannot read " + path + ": " + Words.reason(cause), cause);
    }
}

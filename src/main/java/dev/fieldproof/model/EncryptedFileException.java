package dev.fieldproof.model;

/** The file may be sound, but cannot be read without its key. */
public final class EncryptedFileException extends CannotCheckException {
    private final String path;

    public EncryptedFileException(String path) {
        super(path + " is encrypted");
        this.path = path;
    }

    public String path() {
        return path;
    }
}

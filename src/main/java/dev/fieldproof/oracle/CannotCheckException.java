package dev.fieldproof.oracle;

/** The verifier cannot tell what the right answer is, so the check is skipped with this reason. */
public final class CannotCheckException extends RuntimeException {
    public CannotCheckException(String reason) {
        super(reason);
    }
}

package dev.fieldproof.model;

/** The verifier cannot tell what the right answer is, so the check is skipped with this reason. */
public class CannotCheckException extends RuntimeException {
    public CannotCheckException(String reason) {
        super(reason);
    }
}

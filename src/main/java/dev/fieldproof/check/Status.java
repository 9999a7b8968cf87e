package dev.fieldproof.check;

public enum Status {
    PASSED,
    FAILED,
    /** The environment failed, so nothing is known. */
    ERROR,
    SKIPPED,
    KNOWN_ISSUE
}

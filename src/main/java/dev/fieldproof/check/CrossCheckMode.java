package dev.fieldproof.check;

public enum CrossCheckMode {
    FALSE,
    TRUE,
    /** Also queries each snapshot under its own schema. */
    HISTORY
}

package dev.fieldproof.scenario;

public enum CrossCheckMode {
    FALSE,
    TRUE,
    /** Also queries each snapshot under its own schema. */
    HISTORY
}

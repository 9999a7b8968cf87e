package dev.fieldproof.check.rule;

/** Least first. */
public enum Severity {
    INFO,
    WARNING,
    ERROR
}

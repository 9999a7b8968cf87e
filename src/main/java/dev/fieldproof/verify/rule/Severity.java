package dev.fieldproof.verify.rule;

/** Least first. */
public enum Severity {
    INFO,
    WARNING,
    ERROR
}

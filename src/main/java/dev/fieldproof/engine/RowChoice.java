package dev.fieldproof.engine;

/** A way of choosing the rows to keep, change or remove, by which a run on a copy affects other rows than the real run. */
public enum RowChoice {
    AT_RANDOM,
    /** By the path or the age of their files. */
    BY_FILE
}

package dev.fieldproof.cli;

/** The forms in which a command can print its result. */
enum Format {
    TEXT,
    JSON,
    MARKDOWN
}

package dev.fieldproof.check.rule;

import dev.fieldproof.model.FileTotals;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What one rule found, on one column or on the table as a whole.
 *
 * @param column the field's path
 * @param extent the files that it concerns
 */
public record Finding(
        String rule,
        Severity severity,
        Optional<String> column,
        OptionalInt fieldId,
        FileTotals extent,
        String message) {
    /** Least first. */
    public enum Severity {
        INFO,
        WARNING,
        ERROR
    }
}

package dev.fieldproof.command.rehearse;

import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.TableConsumer;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One reason for a consumer's verdict.
 *
 * @param column its path after the change, or before it if it was dropped
 * @param names every path that the field has had in the rehearsal, by any of which the harm can be accepted
 */
record Harm(
        TableConsumer consumer,
        Verdict verdict,
        Optional<String> column,
        OptionalInt fieldId,
        Set<String> names,
        String message,
        Optional<String> query) {
    /** The message, and then the query that shows it as {@code code} writes it. */
    String explain(UnaryOperator<String> text, UnaryOperator<String> code) {
        return text.apply(message)
                + query.map(sql -> ". It shows in: " + code.apply(sql)).orElse("");
    }
}

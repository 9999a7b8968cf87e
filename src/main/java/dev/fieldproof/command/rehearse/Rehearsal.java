package dev.fieldproof.command.rehearse;

import com.google.common.collect.SetMultimap;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.model.ColumnHistory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a migration did to the copy.
 *
 * @param notTried how many statements came after one that was refused, or that left the table unreadable
 * @param paths every path that each field has had in the rehearsal, by its id
 * @param notes what could not be tried, and why
 */
public record Rehearsal(
        String table,
        Optional<String> sourceTrino,
        String trino,
        List<Step> steps,
        int notTried,
        List<ColumnHistory> lives,
        SetMultimap<Integer, String> paths,
        LocalCopy.SourceNames names,
        List<String> notes) {
    /**
     * @param error why the statement was refused
     * @param assessment of all statements so far
     */
    record Step(String sql, Optional<String> error, Assessment assessment) {
        List<Impact> worstFirst() {
            return assessment.impacts().stream()
                    .sorted(Comparator.comparing(Impact::verdict).reversed())
                    .toList();
        }
    }

    Step last() {
        return steps.getLast();
    }

    /** An impact's message, and then the query that shows it as {@code code} writes it. */
    String explain(Impact impact, UnaryOperator<String> text, UnaryOperator<String> code) {
        String more = impact.cause() instanceof Cause.Misread(Mismatch mismatch, Optional<String> workaround)
                ? counts(mismatch) + workaround.map(". This is a "::concat).orElse("")
                : "";
        return text.apply(names.in(impact.message() + more))
                + query(impact).map(sql -> ". It shows in: " + code.apply(sql)).orElse("");
    }

    Optional<String> query(Impact impact) {
        return impact.cause() instanceof Cause.Misread misread
                ? Optional.of(names.in(misread.mismatch().request()))
                : Optional.empty();
    }

    /** The rows themselves are real ones, and a rehearsal is pasted where many can read it. */
    private static String counts(Mismatch mismatch) {
        if (!(mismatch.actual() instanceof Mismatch.Rows actual)) {
            return "";
        }
        int expected = mismatch.expected().count();
        return ": the files give " + Words.count(expected, "row") + ", and "
                + mismatch.reader().title() + " "
                + (expected == actual.count() ? "other values" : Words.count(actual.count(), "row"));
    }
}

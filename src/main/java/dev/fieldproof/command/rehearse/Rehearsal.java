package dev.fieldproof.command.rehearse;

import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.TableConsumer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a migration did to the copy.
 *
 * @param notTried how many statements came after one that was refused, or that left the table unreadable
 * @param notes what could not be tried, and why
 */
public record Rehearsal(
        String table,
        Optional<String> sourceTrino,
        String trino,
        List<Step> steps,
        int notTried,
        List<ColumnHistory> lives,
        List<String> notes) {
    /**
     * @param error why the statement was refused
     * @param harms what all statements so far have done, the worst first
     */
    record Step(String sql, Optional<String> error, List<Harm> harms) {
        Verdict verdict(TableConsumer consumer) {
            return harms.stream()
                    .filter(harm -> harm.consumer() == consumer)
                    .map(Harm::verdict)
                    .max(Comparator.naturalOrder())
                    .orElse(Verdict.SAFE);
        }
    }

    Step last() {
        return steps.getLast();
    }
}

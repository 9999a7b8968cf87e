package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.RowSets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Follows one view or query through a migration. A write may change its result, so each new definition of a view beneath it is
 * compared with the result right before that definition.
 */
final class Redefinitions {
    private final List<Comparison> comparisons = new ArrayList<>();

    /** Of the last result that could be compared. */
    private Optional<RowSets.Summary> checksums;

    private int seenAt;
    private boolean redefinedSince;
    private boolean writtenSince;

    /**
     * @param from a number of statements that have run; so is {@code to}
     * @param written whether a statement in between wrote rows, while the result could not be read
     * @param sameOnCopy whether the copy gave the same rows at both points
     */
    record Comparison(int from, int to, boolean written, boolean sameOnCopy) {}

    Redefinitions(QueryResult first) {
        checksums = first instanceof QueryResult.Rows rows
                ? rows.compareWith(rows.digest()).checksums()
                : Optional.empty();
    }

    /** For each statement that changes a table or a view beneath it. */
    void after(int index, Intent intent, QueryResult result) {
        redefinedSince |= intent instanceof Intent.OnView;
        writtenSince |= intent instanceof Intent.WritesFiles || intent instanceof Intent.Rollback;
        if (result instanceof QueryResult.Compared || result instanceof QueryResult.Works) {
            Optional<RowSets.Summary> now =
                    result instanceof QueryResult.Compared compared ? compared.checksums() : Optional.empty();
            if (redefinedSince) {
                comparisons.add(new Comparison(seenAt, index + 1, writtenSince, now.equals(checksums)));
            }
            checksums = now;
            seenAt = index + 1;
            redefinedSince = false;
            writtenSince = false;
        }
    }

    List<Comparison> comparisons() {
        return List.copyOf(comparisons);
    }

    /** How far the writes explain a changed result. */
    static QueryTrial.Allowance allowance(List<Comparison> comparisons, Predicate<Comparison> givesSameRows) {
        List<Comparison> differing =
                comparisons.stream().filter(givesSameRows.negate()).toList();
        if (differing.isEmpty()) {
            return QueryTrial.Allowance.OTHER_ROWS;
        }
        return differing.stream().allMatch(Comparison::written)
                ? QueryTrial.Allowance.UNCLEAR
                : QueryTrial.Allowance.NONE;
    }
}

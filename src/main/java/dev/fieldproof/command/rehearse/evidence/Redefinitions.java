package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.RowSets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows one view or query through a migration. A write may change its result, so each new definition of a view beneath it is
 * compared with the result right before that definition.
 *
 * @param keepRows whether all of those comparisons have found the same rows on the copy
 * @param comparisons where they were made, so that the source can be asked the same
 * @param latest the last result that could be compared
 * @param pending whether a view has been defined or dropped since then
 */
record Redefinitions(
        boolean keepRows, List<Redefinitions.Between> comparisons, Redefinitions.Seen latest, boolean pending) {
    /** Each is a number of statements that have run. */
    record Between(int from, int to) {}

    record Seen(int steps, Optional<RowSets.Summary> checksums) {}

    static Redefinitions atStart(QueryResult first) {
        return new Redefinitions(
                true,
                List.of(),
                new Seen(
                        0,
                        first instanceof QueryResult.Rows rows
                                ? rows.compareWith(rows.digest()).checksums()
                                : Optional.empty()),
                false);
    }

    Redefinitions after(int index, Intent intent, QueryResult result) {
        boolean redefined = pending || intent instanceof Intent.OnView;
        if (!(result instanceof QueryResult.Compared || result instanceof QueryResult.Works)) {
            return new Redefinitions(keepRows, comparisons, latest, redefined);
        }
        Seen now = new Seen(
                index + 1, result instanceof QueryResult.Compared compared ? compared.checksums() : Optional.empty());
        return redefined
                ? new Redefinitions(
                        keepRows && now.checksums().equals(latest.checksums()),
                        Stream.concat(comparisons.stream(), Stream.of(new Between(latest.steps(), now.steps())))
                                .toList(),
                        now,
                        false)
                : new Redefinitions(keepRows, comparisons, now, false);
    }
}

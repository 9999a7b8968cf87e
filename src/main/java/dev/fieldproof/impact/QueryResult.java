package dev.fieldproof.impact;

import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one try of a view or a query gave. */
public sealed interface QueryResult {
    /** Two results of one query have the same rows if they share one of these. Empty if there are no rows to compare. */
    default Set<RowSets.Summary> checksums() {
        return Set.of();
    }

    /** @param stable the columns whose values can be compared, because two runs on the same tables agree on them */
    record Rows(RowDigest digest, Set<FieldPath> stable) implements QueryResult {
        public Rows(RowDigest digest) {
            this(digest, Accessor.byPath(digest.columns()).keySet());
        }

        /** The same rows, given the result of a second run. */
        public Rows repeatedAs(QueryResult again) {
            return new Rows(
                    digest,
                    again instanceof Rows second
                            ? DigestedRows.byName(digest, second.digest()).stableColumns()
                            : Set.of());
        }

        public boolean repeatable() {
            return stable.size() == Accessor.byPath(digest.columns()).size();
        }

        @Override
        public Set<RowSets.Summary> checksums() {
            return stable.isEmpty()
                    ? Set.of()
                    : DigestedRows.byName(digest, digest).only(stable).checksumsAfter();
        }

        public Compared compareWith(RowDigest later) {
            List<Difference> columns = RowComparison.ofColumns(digest.columns(), later.columns());
            if (stable.isEmpty()) {
                return new Compared(columns, Optional.empty());
            }
            DigestedRows rows = DigestedRows.byName(digest, later).only(stable);
            return new Compared(columns, Optional.of(RowComparison.ofValues(rows, Set.of())), rows.checksumsAfter());
        }
    }

    /**
     * How its result differs from the one before the change.
     *
     * @param rows empty if they are not repeatable
     */
    record Compared(List<Difference> columns, Optional<RowChanges> rows, Set<RowSets.Summary> checksums)
            implements QueryResult {
        public Compared(List<Difference> columns, Optional<RowChanges> rows) {
            this(columns, rows, Set.of());
        }
    }

    /** It ran, or was validated, and its rows were not kept. */
    record Works() implements QueryResult {}

    /** @param onValue whether it failed on a value, so that it may work on other rows */
    record Fails(Outcome.Refused error, boolean onValue) implements QueryResult {}

    /** Nothing has the view's name any more. */
    record Gone() implements QueryResult {}

    record NotTried(Gap gap) implements QueryResult {}
}

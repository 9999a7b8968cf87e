package dev.fieldproof.impact;

import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RowChanges;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one try of a view or a query gave. */
public sealed interface QueryResult {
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

        /** Whether two later results of the query have the same rows in the columns that can be compared. */
        public boolean areAlike(RowDigest one, RowDigest other) {
            DigestedRows rows = DigestedRows.byName(one, other).only(stable);
            return rows.before().equals(rows.after());
        }

        public Compared compareWith(RowDigest later) {
            List<Difference> columns = RowComparison.ofColumns(digest.columns(), later.columns());
            if (stable.isEmpty()) {
                return new Compared(columns, Optional.empty());
            }
            RowChanges changes =
                    RowComparison.ofValues(DigestedRows.byName(digest, later).only(stable), Set.of());
            // Most results stay the same, and then need no memory of their own.
            return new Compared(
                    columns,
                    Optional.of(changes),
                    Optional.of(columns.isEmpty() && changes.isEmpty() ? digest : later));
        }
    }

    /**
     * How its result differs from the one before the change.
     *
     * @param rows empty if they are not repeatable
     * @param digest the result itself, to compare it with that after another statement
     */
    record Compared(List<Difference> columns, Optional<RowChanges> rows, Optional<RowDigest> digest)
            implements QueryResult {
        public Compared(List<Difference> columns, Optional<RowChanges> rows) {
            this(columns, rows, Optional.empty());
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

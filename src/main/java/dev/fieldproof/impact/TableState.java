package dev.fieldproof.impact;

import dev.fieldproof.check.CrossCheck;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * A table at one moment, and how its consumers were seen to fare on it.
 *
 * @param table as it was last seen, if it can no longer be loaded
 * @param loadFailures of the readers that can no longer load it
 */
public record TableState(Observation table, CrossCheck crossCheck, List<Mismatch> loadFailures, Queries queries) {
    /** How the views and queries on it fared when they were last tried. */
    public record Queries(List<QueryFailure> failures, List<Gap> untried) {}

    /**
     * A view or a query that used to work, and fails.
     *
     * @param field the one whose change it first failed after
     */
    public record QueryFailure(String title, Optional<Field> field, Outcome.Refused error) {}

    public static TableState of(Observation table) {
        return new TableState(table, CrossCheck.NONE, List.of(), new Queries(List.of(), List.of()));
    }

    public String uuid() {
        return table.metadata().uuid();
    }

    /** Whether the last cross-check was of the table as it is now. */
    public boolean isCrossChecked() {
        return crossCheck.metadataFile().equals(Optional.of(table.metadata().file()));
    }

    public TableState with(Observation later) {
        return new TableState(later, crossCheck, loadFailures, queries);
    }

    public TableState with(CrossCheck later) {
        return new TableState(table, later, loadFailures, queries);
    }

    public TableState with(Queries later) {
        return new TableState(table, crossCheck, loadFailures, later);
    }

    public TableState withLoadFailures(List<Mismatch> failures) {
        return new TableState(table, crossCheck, failures, queries);
    }
}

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
public record TableState(
        Observation table, CrossCheck crossCheck, List<Mismatch> loadFailures, List<QueryFailure> queryFailures) {

    /**
     * A view or a query that used to work, and fails.
     *
     * @param field the one whose change it first failed after
     */
    public record QueryFailure(String title, Optional<Field> field, Outcome.Refused error) {}

    public static TableState of(Observation table) {
        return new TableState(table, CrossCheck.NONE, List.of(), List.of());
    }

    public String uuid() {
        return table.metadata().uuid();
    }

    public TableState with(Observation later) {
        return new TableState(later, crossCheck, List.of(), queryFailures);
    }

    public TableState with(CrossCheck later) {
        return new TableState(table, later, loadFailures, queryFailures);
    }

    public TableState withLoadFailures(List<Mismatch> failures) {
        return new TableState(table, crossCheck, failures, queryFailures);
    }

    public TableState withQueryFailures(List<QueryFailure> failures) {
        return new TableState(table, crossCheck, loadFailures, failures);
    }
}

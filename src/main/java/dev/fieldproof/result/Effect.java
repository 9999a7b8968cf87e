package dev.fieldproof.result;

import dev.fieldproof.table.Change;
import dev.fieldproof.table.Observation;
import dev.fieldproof.verify.Assessment;
import java.util.List;

/** What one step did to the schema of one table, and to its consumers. */
public record Effect(Observation before, Observation after, Assessment assessment) {
    public List<Change> changes() {
        return Change.between(before.schema(), after.schema());
    }
}

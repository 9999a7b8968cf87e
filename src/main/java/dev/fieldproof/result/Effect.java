package dev.fieldproof.result;

import dev.fieldproof.impact.Assessment;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Observation;
import java.util.List;

/** What one step did to the schema of one table, and to its consumers. */
public record Effect(Observation before, Observation after, Assessment assessment) {
    public List<Change> changes() {
        return Change.between(before.schema(), after.schema());
    }
}

package dev.fieldproof.result;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.impact.Assessment;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Observation;
import java.util.List;
import java.util.Set;

/** What one step did to one table, and to its consumers. */
public record Effect(Observation before, Observation after, Assessment assessment) {
    /** Whether the columns changed, or a consumer is affected. */
    public boolean hasImpact() {
        return !before.schema().columns().equals(after.schema().columns())
                || !assessment.withoutGaps().impacts().isEmpty();
    }

    public List<Change> changes() {
        return Change.between(before.schema(), after.schema());
    }

    public Set<Integer> changedIds() {
        return changes().stream().map(change -> change.field().id()).collect(toSet());
    }
}

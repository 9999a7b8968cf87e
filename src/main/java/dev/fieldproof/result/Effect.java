package dev.fieldproof.result;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Impacts;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Observation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one step did to one table, and to its consumers. */
public record Effect(Observation before, Observation after, Assessment assessment) {
    /** Empty if neither the table's columns nor its consumers have felt anything. */
    public static Optional<Effect> between(TableState before, TableState after) {
        Assessment assessment = Impacts.between(before, after);
        boolean felt =
                !before.table().schema().columns().equals(after.table().schema().columns())
                        || !assessment.withoutGaps().impacts().isEmpty();
        return felt ? Optional.of(new Effect(before.table(), after.table(), assessment)) : Optional.empty();
    }

    public List<Change> changes() {
        return Change.between(before.schema(), after.schema());
    }

    public Set<Integer> changedIds() {
        return changes().stream().map(change -> change.field().id()).collect(toSet());
    }
}

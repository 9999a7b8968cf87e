package dev.fieldproof.scenario.expect;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one step did and saw.
 *
 * @param outcome that of its last statement
 * @param table the step's own table, after it
 * @param before every table that the scenario had observed, by UUID; so is {@code after}
 * @param folder where {@code write_parquet} wrote
 */
public record StepFacts(
        Optional<Outcome> outcome,
        Optional<Observation> table,
        Map<String, Observation> before,
        Map<String, Observation> after,
        Optional<String> folder) {
    public StepFacts {
        before = ImmutableMap.copyOf(before);
        after = ImmutableMap.copyOf(after);
    }

    public Optional<Observation> before(Observation same) {
        return Optional.ofNullable(before.get(same.metadata().uuid()));
    }

    Optional<Observation> after(Observation same) {
        return Optional.ofNullable(after.get(same.metadata().uuid()));
    }

    /** The data files that this step added to a table. */
    public List<LiveFile> addedTo(Observation same) {
        return after(same).map(then -> then.addedSince(before(same))).orElse(List.of());
    }
}

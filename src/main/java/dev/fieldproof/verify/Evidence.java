package dev.fieldproof.verify;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.table.Contents;
import dev.fieldproof.table.LiveFile;
import dev.fieldproof.table.Observation;
import dev.fieldproof.trino.Outcome;
import dev.fieldproof.yaml.Located;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a step's expectations are judged on.
 *
 * @param steps this step and those before it, by id
 * @param queries the answer to each {@link Expectation#otherQuery}, by its SQL
 */
public record Evidence(
        StepFacts step,
        Map<String, StepFacts> steps,
        Map<String, Outcome> queries,
        Assessment assessment,
        Contents contents) {
    StepFacts step(Located<String> id) {
        return requireNonNull(steps.get(id.value()));
    }

    /** The files that a step added to the table or, with no step named, all its live ones. */
    List<LiveFile> files(Observation table, Optional<Located<String>> writtenBy) {
        return writtenBy.map(id -> step(id).addedTo(table)).orElseGet(table::dataFiles);
    }
}

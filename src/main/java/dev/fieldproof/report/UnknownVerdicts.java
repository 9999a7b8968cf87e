package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multimaps;
import dev.fieldproof.result.StepResult;
import java.util.List;

/** Puts a step's unknown verdicts into words. */
final class UnknownVerdicts {
    private UnknownVerdicts() {}

    /** One line for each table and reason, which names all the consumers that it concerns. */
    static List<String> of(StepResult step) {
        return Multimaps.asMap(Multimaps.index(
                        step.unknowns(), impact -> " on " + impact.table().table() + ": " + impact.message()))
                .entrySet()
                .stream()
                .map(reason -> "unknown for "
                        + reason.getValue().stream()
                                .map(impact -> impact.consumer().name())
                                .collect(joining(", ")) + reason.getKey())
                .toList();
    }
}

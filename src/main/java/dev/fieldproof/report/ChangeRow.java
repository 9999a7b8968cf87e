package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.impact.Assessment;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.result.Effect;
import dev.fieldproof.result.RunResult;
import java.util.List;

/** @param label Markdown that names the change, and its scenario when there are several */
record ChangeRow(String label, Assessment assessment) {
    static List<ChangeRow> of(RunResult run) {
        return run.scenarios().stream()
                .flatMap(scenario -> scenario.steps().stream()
                        .flatMap(step -> step.effects().stream())
                        .map(effect -> new ChangeRow(
                                describe(effect)
                                        + (run.scenarios().size() > 1
                                                ? " ("
                                                        + Markdown.text(scenario.scenario()
                                                                .name()) + ")"
                                                : ""),
                                effect.assessment())))
                .distinct()
                .toList();
    }

    static String describe(Effect effect) {
        String what = effect.changes().isEmpty()
                ? "adjust columns"
                : effect.changes().stream().map(ChangeRow::describe).collect(joining(", "));
        return Markdown.code(effect.after().name().table()) + ": " + what;
    }

    private static String describe(Change change) {
        String path = Markdown.code(change.field().path().toString());
        return switch (change) {
            case Change.Added _ -> "add " + path;
            case Change.Dropped _ -> "drop " + path;
            case Change.Renamed(Field before, Field now) ->
                "rename " + Markdown.code(before.path().toString()) + " to " + Markdown.code(now.name());
            case Change.Retyped(Field before, Field now) ->
                (before.type().isNarrowerThan(now.type()) ? "widen " : "change ") + path + " from " + before.type()
                        + " to " + now.type();
        };
    }
}

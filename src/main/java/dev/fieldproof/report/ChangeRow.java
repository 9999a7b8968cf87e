package dev.fieldproof.report;

import com.google.common.collect.Lists;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.result.Effect;
import dev.fieldproof.result.RunResult;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** @param label Markdown that names the change, and its scenario when there are several */
record ChangeRow(String label, Assessment assessment) {

    static List<ChangeRow> of(RunResult run) {
        Set<ChangeRow> rows = new LinkedHashSet<>();
        for (ScenarioResult result : run.scenarios()) {
            String where = run.scenarios().size() > 1
                    ? " (" + Markdown.text(result.scenario().name()) + ")"
                    : "";
            for (StepResult step : result.steps()) {
                step.effects()
                        .forEach(effect -> rows.add(new ChangeRow(describe(effect) + where, effect.assessment())));
            }
        }
        return List.copyOf(rows);
    }

    static String describe(Effect effect) {
        Observation before = effect.before();
        Observation after = effect.after();
        List<String> changes = new ArrayList<>(Lists.transform(effect.changes(), ChangeRow::describe));
        if (!before.name().equals(after.name())) {
            changes.add("rename the table to " + Markdown.code(after.name().table()));
        }
        Metadata was = before.metadata();
        Metadata is = after.metadata();
        if (was.formatVersion() != is.formatVersion()) {
            changes.add("upgrade to format version " + is.formatVersion());
        }
        if (!was.defaultFormat().equals(is.defaultFormat())) {
            changes.add("write " + Markdown.code(is.defaultFormat()) + " files");
        }
        if (before.deleteFiles().isEmpty() && !after.deleteFiles().isEmpty()) {
            changes.add("leave delete files");
        }
        if (changes.isEmpty()) {
            changes.add(
                    before.schema().columns().equals(after.schema().columns())
                            ? "no change of columns"
                            : "adjust columns");
        }
        return Markdown.code(before.name().table()) + ": " + String.join(", ", changes);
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

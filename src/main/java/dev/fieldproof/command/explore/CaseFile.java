package dev.fieldproof.command.explore;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.check.CrossCheckMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a case as a scenario, with one step for each statement. */
final class CaseFile {
    private CaseFile() {}

    static String yaml(Case subject, String name, String description) {
        return yaml(subject, name, description, 0);
    }

    /** For a case that only has to show whether it still fails at its end. The cross-check is most of a run's cost. */
    static String checkedAtEnd(Case subject) {
        List<AppliedOperation> applied = subject.apply();
        // A write is checked on the columns that earlier checks have seen change, so those checks must stay.
        boolean endsInChange =
                !applied.isEmpty() && applied.getLast().operation().changesColumn();
        return yaml(subject, "case", "", endsInChange ? applied.size() - 1 : 0);
    }

    /** @param unchecked how many of the first steps go without the cross-check */
    private static String yaml(Case subject, String name, String description, int unchecked) {
        Set<Integer> returnedTo = new HashSet<>();
        List<AppliedOperation> applied = subject.apply();
        for (AppliedOperation step : applied) {
            if (step.operation() instanceof Operation.Rollback(int insert)) {
                returnedTo.add(insert);
            }
        }
        List<Map<String, Object>> steps = new ArrayList<>();
        steps.add(Map.of("sql", subject.table().createSql()));
        for (AppliedOperation step : applied) {
            Map<String, Object> keys = new LinkedHashMap<>();
            if (step.operation() instanceof Operation.Insert insert && returnedTo.contains(insert.id())) {
                keys.put("id", AppliedOperation.stepId(insert.id()));
            }
            keys.put("sql", step.sql());
            if (steps.size() <= unchecked) {
                keys.put("cross_check", false);
            }
            steps.add(keys);
        }
        ImmutableMap.Builder<String, Object> scenario = ImmutableMap.builder();
        scenario.put("name", name);
        if (!description.isEmpty()) {
            scenario.put("description", description.replace("${", "$${"));
        }
        if (subject.crossCheck() == CrossCheckMode.HISTORY) {
            scenario.put("cross_check", "history");
        }
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        style.setIndicatorIndent(2);
        style.setIndentWithIndicator(true);
        style.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(style).dump(scenario.put("steps", steps).buildOrThrow());
    }
}

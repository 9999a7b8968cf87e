package dev.fieldproof.explore;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.scenario.CrossCheckMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a case as a scenario, with one step for each statement. */
final class CaseFile {
    private CaseFile() {}

    static String yaml(Case subject, String name, String description) {
        Set<Integer> returnedTo = new HashSet<>();
        List<Played> played = subject.play();
        for (Played step : played) {
            if (step.move() instanceof Move.Rollback(int insert)) {
                returnedTo.add(insert);
            }
        }
        List<Map<String, String>> steps = new ArrayList<>();
        steps.add(Map.of("sql", subject.table().createSql()));
        for (Played step : played) {
            steps.add(
                    step.move() instanceof Move.Insert insert && returnedTo.contains(insert.id())
                            ? ImmutableMap.of("id", Played.stepId(insert.id()), "sql", step.sql())
                            : Map.of("sql", step.sql()));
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

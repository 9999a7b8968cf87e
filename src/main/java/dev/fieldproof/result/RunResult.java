package dev.fieldproof.result;

import dev.fieldproof.verify.Status;
import java.time.Duration;
import java.util.List;

/** @param kind the target's: {@code local}, {@code containers} or {@code shared} */
public record RunResult(String kind, String trino, List<ScenarioResult> scenarios, Duration time) {
    public RunResult {
        scenarios = List.copyOf(scenarios);
    }

    public long count(Status status) {
        return scenarios.stream()
                .filter(scenario -> scenario.status() == status)
                .count();
    }
}

package dev.fieldproof.result;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.check.Status;
import java.time.Duration;
import java.util.List;

public record RunResult(Endpoint.Kind kind, String trino, List<ScenarioResult> scenarios, Duration time) {
    public RunResult {
        scenarios = List.copyOf(scenarios);
    }

    public long count(Status status) {
        return scenarios.stream()
                .filter(scenario -> scenario.status() == status)
                .count();
    }
}

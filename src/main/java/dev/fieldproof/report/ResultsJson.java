package dev.fieldproof.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.Words;
import dev.fieldproof.result.RunResult;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;

/** {@code results.json}, format 1. Keys may be added, but none is ever removed or given another meaning. */
final class ResultsJson {
    private ResultsJson() {}

    static String render(RunResult run) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("format", 1);
        json.putObject("target").put("kind", Words.key(run.kind())).put("trino", run.trino());
        ArrayNode scenarios = json.putArray("scenarios");
        run.scenarios().forEach(scenario -> scenario(scenarios.addObject(), scenario));
        return Json.pretty(json);
    }

    private static void scenario(ObjectNode json, ScenarioResult result) {
        json.put("name", result.scenario().name())
                .put("file", result.scenario().file().toString());
        result.scenario().matrix().forEach(json.putObject("matrix")::put);
        json.put("status", Words.key(result.status()))
                .put("millis", result.time().toMillis())
                .put("message", result.reason().orElse(null));
        result.notices().forEach(json.putArray("notices")::add);
        ArrayNode steps = json.putArray("steps");
        result.steps().forEach(step -> step(steps.addObject(), step));
    }

    private static void step(ObjectNode json, StepResult result) {
        ArrayNode checks = json.put("id", result.step().id().orElse(null))
                .put("line", result.step().at().line())
                .put("sql", result.sql().isEmpty() ? null : String.join(";\n", result.sql()))
                .put("status", Words.key(result.status()))
                .putArray("checks");
        result.checks()
                .forEach(check -> checks.addObject()
                        .put("kind", check.kind())
                        .put("automatic", check.automatic())
                        .put("status", Words.key(check.status()))
                        .put("expected", check.expected())
                        .put("actual", check.actual())
                        .put("message", check.fullMessage()));
    }
}

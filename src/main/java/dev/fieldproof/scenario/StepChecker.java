package dev.fieldproof.scenario;

import com.google.common.collect.Iterables;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.source.Located;
import dev.fieldproof.source.Position;
import dev.fieldproof.source.Problems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Goes through a scenario's steps as a run would, with placeholders for facts, to find mistakes without a server. */
final class StepChecker {
    private static final String ORDER = "an action can refer to earlier steps; expect, save and note also to their own";

    private final Problems problems;
    private final ScenarioLoader.Options options;
    private final Optional<WriteScope> guard;
    private final Analyzer analyzer;
    private final Map<String, Position> ids = new LinkedHashMap<>();
    private final Placeholders facts = new Placeholders(ids.keySet(), ORDER);

    StepChecker(Problems problems, ScenarioLoader.Options options) {
        this.problems = problems;
        this.options = options;
        this.guard = options.allowOutsideWrites() ? Optional.empty() : Optional.of(Placeholders.SCOPE);
        this.analyzer = options.dialect().analyzer(new Namespace(facts.catalog(), facts.schema()));
    }

    void check(Scenario scenario) {
        problems.attempt(() -> scenario.sessionProperties(Placeholders.NO_STEPS));
        scenario.steps().forEach(this::check);
    }

    private void check(Step step) {
        switch (step.action()) {
            case Step.Action.RunSql(Template script) ->
                problems.attempt(() -> script.statements(facts))
                        .orElse(List.of())
                        .forEach(this::checkStatement);
            case Step.Action.WriteParquet(Template query) ->
                problems.attempt(() -> query.statement(facts)).ifPresent(this::checkQuery);
            case Step.Action.None _ -> {}
        }
        problems.attempt(() -> step.tableIn(analyzer.namespace(), facts));

        step.id().ifPresent(id -> {
            Position first = ids.putIfAbsent(id, step.at());
            // A file that is included twice brings its ids twice, and a reference then means the later step.
            if (first != null && !first.equals(step.at())) {
                problems.add(step.at(), "two steps have the id " + Words.quoted(id), "the first is at " + first);
            }
        });
        Iterables.concat(step.prose(), step.saves().values())
                .forEach(template -> problems.attempt(() -> template.resolve(facts)));
        step.expect()
                .flatMap(expect -> problems.attempt(() -> expect.resolve(facts)))
                .ifPresent(node -> new ExpectReader(problems, options.dialect())
                        .read(node)
                        .forEach((_, expectation) -> check(step, expectation)));
    }

    private void check(Step step, Expectation expectation) {
        expectation.otherQuery().ifPresent(this::checkQuery);
        expectation
                .otherStep()
                .ifPresent(other -> problems.attempt(() -> {
                    facts.require(other.value(), other.at());
                    return other;
                }));
        if (expectation instanceof Expectation.SameFiles same
                && same.step()
                        .map(Located::value)
                        .filter(id -> step.id().equals(Optional.of(id)))
                        .isPresent()) {
            problems.add(
                    same.at(),
                    "a step's files are always the same as its own, so this check cannot fail",
                    "name an earlier step");
        }
        if (expectation instanceof Expectation.AuditFinds finds) {
            finds.findings().stream()
                    .map(Expectation.ExpectedFinding::rule)
                    .filter(rule -> !Rules.ruleIds().contains(rule.value()))
                    .forEach(rule -> problems.add(
                            rule.at(),
                            "unknown rule " + Words.quoted(rule.value()),
                            Words.suggestion(rule.value(), Rules.ruleIds())));
        }
    }

    private void checkStatement(Statement statement) {
        if (statement.text().isKnown()) {
            problems.attempt(() -> statement.admit(analyzer, guard)).ifPresent(analyzer::accepted);
        } else {
            analyzer.assume(statement.sql());
        }
    }

    private void checkQuery(Statement query) {
        if (query.text().isKnown()) {
            problems.attempt(() -> query.admitQuery(analyzer, guard));
        }
    }
}

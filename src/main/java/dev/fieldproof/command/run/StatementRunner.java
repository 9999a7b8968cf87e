package dev.fieldproof.command.run;

import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.scenario.Statement;
import dev.fieldproof.scenario.Step;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Transition;
import dev.fieldproof.workspace.Workspace;
import java.util.Optional;

/** Admits a scenario's statements to its pipeline, and writes down each that is sent. */
final class StatementRunner {
    private final Pipeline pipeline;
    private final Analyzer analyzer;
    private final Optional<WriteScope> guard;
    private final Replay replay;
    private final Runner.Options options;

    StatementRunner(Workspace workspace, Pipeline pipeline, Replay replay, Runner.Options options) {
        this.pipeline = pipeline;
        this.analyzer = workspace.dialect().analyzer(workspace.namespace());
        this.guard = options.allowOutsideWrites() ? Optional.empty() : Optional.of(workspace.scope());
        this.replay = replay;
        this.options = options;
    }

    Namespace namespace() {
        return analyzer.namespace();
    }

    /** @throws InvalidInputException if the statement may not be sent */
    Outcome query(Statement query, Step step) {
        return send(query, query.admitQuery(analyzer, guard), step).outcome();
    }

    /** @throws InvalidInputException if the statement may not be sent */
    Transition execute(Statement statement, Step step) {
        return send(statement, statement.admit(analyzer, guard), step);
    }

    TableState crossChecked(TableState table, Step step) {
        return mode(step) == CrossCheckMode.OFF ? table : pipeline.crossChecked(table);
    }

    private CrossCheckMode mode(Step step) {
        return options.crossCheck() ? step.crossCheck() : CrossCheckMode.OFF;
    }

    private Transition send(Statement statement, ParsedStatement parsed, Step step) {
        replay.statement(statement);
        Transition transition = pipeline.apply(parsed, step.timeout().orElse(Session.DEFAULT_TIMEOUT), mode(step));
        switch (transition.outcome()) {
            case Outcome.Refused refused -> replay.comment("Trino refused that: " + refused.describe());
            case Outcome.Rows _, Outcome.Updated _ -> analyzer.accepted(parsed);
            case Outcome.Stopped _ -> {}
        }
        transition.mismatches().stream().findFirst().ifPresent(replay::mismatch);
        return transition;
    }
}

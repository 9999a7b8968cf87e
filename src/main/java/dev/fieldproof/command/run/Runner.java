package dev.fieldproof.command.run;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.check.Status;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;
import dev.fieldproof.scenario.Facts;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.Step;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Tables;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a scenario in a schema of its own, and cleans up however it ends. Safe to use from several threads. */
public record Runner(Workspaces workspaces, Options options, Secrets secrets) {

    /**
     * @param keep whether schemas are left for a person to look at
     * @param strict whether a step fails for a skipped check or an unknown verdict */
    public record Options(boolean keep, boolean crossCheck, boolean allowOutsideWrites, boolean strict) {
        public static final Options DEFAULT = new Options(false, true, false, false);
    }

    /** After an interrupt the result is an error, and the thread's interrupt flag is set again. */
    public ScenarioResult run(Scenario scenario, Consumer<StepResult> onStep) {
        Engine.ServerInfo server = workspaces.engine().server();
        if (!scenario.trino().contains(server.release())) {
            String reason = "it requires Trino " + scenario.trino().text() + ", and this is " + server.version();
            return ScenarioResult.notRun(scenario, Status.SKIPPED, reason);
        }
        Stopwatch watch = Stopwatch.createStarted();
        List<StepResult> steps = new ArrayList<>();
        Map<String, String> saved = new LinkedHashMap<>();
        Replay replay = new Replay();
        Optional<String> fault = Optional.empty();
        List<String> notices;
        try (Workspace workspace = new Workspace(workspaces)) {
            Tables tables = new Tables(workspace);
            if (options.allowOutsideWrites()) {
                // Without the guard, a statement that is not understood is sent all the same.
                tables.loseTrack();
                workspace.dropGuard();
            }
            try (Session session = workspace.connect()) {
                RunFacts facts = new RunFacts(workspace.namespace().catalog(), workspace.schema(), new HashMap<>());
                begin(scenario, workspace, session, facts, replay);
                Pipeline pipeline = new Pipeline(workspace, session, tables, List.of(session.reader()));
                StatementRunner statements = new StatementRunner(workspace, pipeline, replay, options);
                StepRun.Context context = new StepRun.Context(
                        workspace, tables, statements, facts, saved, secrets, server.release(), options.strict());
                runSteps(scenario, context, replay, onStep.andThen(steps::add));
            } catch (EnvironmentException | Cancelled e) {
                tables.loseTrack();
                fault = Optional.of(secrets.hide(String.valueOf(e.getMessage())));
                if (e instanceof Cancelled) {
                    Thread.currentThread().interrupt();
                }
            }
            notices = options.keep() ? workspace.keep() : workspace.cleanUp(tables.certainMetadataFiles());
        }
        Status status = fault.isPresent() ? Status.ERROR : worst(steps);
        scenario.steps().stream()
                .skip(steps.size())
                .map(StepResult::notReached)
                .toList()
                .forEach(steps::add);
        List<String> hidden = Lists.transform(notices, secrets::hide);
        String script = secrets.hideLong(replay.script());
        return new ScenarioResult(scenario, status, fault, watch.elapsed(), steps, hidden, saved, script);
    }

    private void begin(Scenario scenario, Workspace workspace, Session session, Facts facts, Replay replay) {
        workspace.create();
        replay.comment(scenario.title() + "\nAs sent to Trino "
                + workspaces.engine().server().version() + ". It does not clean up after itself.");
        replay.statement(workspace.createSql());
        Map<String, String> properties = scenario.sessionProperties(facts);
        properties.forEach(session::setProperty);
        workspace
                .dialect()
                .openSession(workspace.namespace(), Maps.transformValues(properties, secrets::hide))
                .forEach(replay::statement);
    }

    private static void runSteps(
            Scenario scenario, StepRun.Context context, Replay replay, Consumer<StepResult> onStep) {
        for (Step step : scenario.steps()) {
            if (!(step.action() instanceof Step.Action.None)) {
                replay.step(step);
            }
            Stopwatch watch = Stopwatch.createStarted();
            StepRun run = new StepRun(step, context);
            Status status = Status.ERROR;
            try {
                status = run.run();
            } finally {
                onStep.accept(run.result(status, watch.elapsed()));
            }
            if (run.endsScenario()) {
                return;
            }
        }
    }

    private static Status worst(List<StepResult> steps) {
        return Stream.of(Status.FAILED, Status.KNOWN_ISSUE)
                .filter(status -> steps.stream().anyMatch(step -> step.status() == status))
                .findFirst()
                .orElse(Status.PASSED);
    }
}

package dev.fieldproof.workspace;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.check.AutomaticChecks;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.command.run.Replay;
import dev.fieldproof.command.run.RunOptions;
import dev.fieldproof.engine.trino.Analysis;
import dev.fieldproof.engine.trino.Analyzer;
import dev.fieldproof.engine.trino.Guard;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.oracle.CannotCheckException;
import dev.fieldproof.scenario.Statement;
import dev.fieldproof.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sends one scenario's statements on its one connection, and observes and checks what each did. */
public final class Pipeline {
    private final TrinoSession session;
    private final Tables tables;
    private final Replay replay;
    private final Analyzer analyzer;
    private final Optional<Guard> guard;
    private final CrossChecker crossChecker;
    private final boolean crossCheck;

    /** @param reasons what the cross-check found against engines that read by id */
    public record Executed(
            Outcome outcome, List<Check> checks, List<Mismatch> mismatches, List<Assessment.Reason> reasons) {
        static Executed of(Outcome outcome, List<Check> checks) {
            return new Executed(outcome, checks, List.of(), List.of());
        }
    }

    public Pipeline(Workspace workspace, TrinoSession session, Tables tables, Replay replay, RunOptions options) {
        this.session = session;
        this.tables = tables;
        this.replay = replay;
        this.analyzer = new Analyzer(workspace.namespace());
        this.guard = options.allowOutsideWrites() ? Optional.empty() : Optional.of(new Guard(workspace.scope()));
        this.crossChecker = new CrossChecker(session, workspace.observer());
        this.crossCheck = options.crossCheck();
    }

    public Namespace namespace() {
        return analyzer.namespace();
    }

    /** @throws InvalidInputException if the statement may not be sent */
    public Outcome query(Statement query, Step step) {
        query.admitQuery(analyzer, guard);
        return send(query, step);
    }

    /** @throws InvalidInputException if the statement may not be sent */
    public Executed execute(Statement statement, Step step) {
        Analysis analysis = statement.admit(analyzer, guard);
        Optional<Observation> before =
                analysis.intent() instanceof Intent.OnTable intent ? tables.get(intent.table()) : Optional.empty();
        Outcome outcome = send(statement, step);
        if (outcome instanceof Outcome.Stopped) {
            tables.loseTrack();
            return Executed.of(outcome, List.of());
        }
        if (!(outcome instanceof Outcome.Refused)) {
            analyzer.accepted(analysis);
        }
        if (!(analysis.intent() instanceof Intent.OnTable intent)) {
            return Executed.of(outcome, List.of());
        }
        try {
            return outcome instanceof Outcome.Refused
                    ? Executed.of(outcome, afterRefusal(intent, before))
                    : afterSuccess(intent, outcome, before, step);
        } catch (CannotCheckException e) {
            if (intent instanceof Intent.OnColumn
                    && before.isPresent()
                    && crossChecks(step)
                    && !(outcome instanceof Outcome.Refused)) {
                CrossChecker.Result lost = crossChecker.checkLost(intent.table());
                if (!lost.mismatches().isEmpty()) {
                    return new Executed(outcome, lost.checks(), lost.mismatches(), List.of());
                }
            }
            return Executed.of(
                    outcome, List.of(Check.automatic("observation").skipped(String.valueOf(e.getMessage()))));
        }
    }

    private boolean crossChecks(Step step) {
        return crossCheck && step.crossCheck() != CrossCheckMode.FALSE;
    }

    private Outcome send(Statement statement, Step step) {
        replay.statement(statement);
        Outcome outcome = session.execute(statement.sql(), step.timeout().orElse(TrinoSession.DEFAULT_TIMEOUT));
        if (outcome instanceof Outcome.Refused refused) {
            replay.comment("Trino refused that: " + refused.describe());
        }
        return outcome;
    }

    private List<Check> afterRefusal(Intent.OnTable intent, Optional<Observation> before) {
        Optional<Observation> after = tables.observe(intent.table());
        after.ifPresent(table -> tables.touch(table.name()));
        return AutomaticChecks.afterRefusal(before, after);
    }

    private Executed afterSuccess(Intent.OnTable intent, Outcome outcome, Optional<Observation> before, Step step) {
        tables.forget(intent.table());
        TableName name = intent instanceof Intent.Rename rename ? rename.to() : intent.table();
        Optional<Observation> found = intent instanceof Intent.Drop ? Optional.empty() : tables.observe(name);
        if (found.isEmpty()) {
            return Executed.of(outcome, List.of());
        }
        tables.touch(name);
        Observation after = intent instanceof Intent.OnColumn ? tables.recheck(found.get()) : found.get();
        List<Check> checks = new ArrayList<>(AutomaticChecks.afterSuccess(intent, before, after));
        if (before.isEmpty() || !crossChecks(step)) {
            return Executed.of(outcome, checks);
        }
        CrossChecker.Result result = CrossChecker.Result.NONE;
        if (intent instanceof Intent.OnColumn change) {
            Set<Integer> named = after.schema().field(change.column()).stream()
                    .map(Field::id)
                    .collect(toSet());
            result = crossChecker.check(before.get(), after, named, step.crossCheck());
        } else if (step.crossCheck() == CrossCheckMode.HISTORY) {
            result = crossChecker.checkAgain(after);
        }
        checks.addAll(result.checks());
        result.mismatches().stream().findFirst().ifPresent(mismatch -> {
            replay.comment(
                    "The cross-check: the files give " + mismatch.expected() + "\nTrino gives " + mismatch.actual());
            replay.statement(mismatch.query());
        });
        List<Change> changes = Change.between(before.get().schema(), after.schema());
        return new Executed(
                outcome,
                checks,
                result.mismatches(),
                result.mismatches().stream()
                        .flatMap(mismatch -> mismatch.toReason(changes).stream())
                        .toList());
    }
}

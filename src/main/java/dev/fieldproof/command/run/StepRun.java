package dev.fieldproof.command.run;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.Status;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Impacts;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.result.Effect;
import dev.fieldproof.result.StepResult;
import dev.fieldproof.scenario.Expectation;
import dev.fieldproof.scenario.KnownIssue;
import dev.fieldproof.scenario.Step;
import dev.fieldproof.scenario.Template;
import dev.fieldproof.scenario.Text;
import dev.fieldproof.scenario.Updater;
import dev.fieldproof.scenario.expect.Expectations;
import dev.fieldproof.scenario.expect.StepEvidence;
import dev.fieldproof.scenario.expect.StepFacts;
import dev.fieldproof.source.InvalidInputException;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Tables;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Nodes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One step's life: its action, then its checks, then its saves. */
final class StepRun {
    /** What the steps of one scenario share. */
    record Context(
            Workspace workspace,
            Tables tables,
            Pipeline executor,
            RunFacts facts,
            Map<String, String> saved,
            Secrets secrets,
            int release) {}

    private final Step step;
    private final Context context;
    private final Tables tables;
    private final List<Check> checks = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    private final List<Updater.Actual> actuals = new ArrayList<>();
    private final ActionRun action;
    private boolean endsScenario;

    StepRun(Step step, Context context) {
        this.step = step;
        this.context = context;
        this.tables = context.tables();
        this.action = new ActionRun(step, context, checks);
    }

    /** After an {@link EnvironmentException} or {@link Cancelled}, {@link #result} still has what was found so far. */
    Status run() {
        try {
            named().ifPresent(tables::get);
            Map<String, Observation> before = tables.byUuid();
            action.perform();
            endsScenario = action.failed();
            if (!endsScenario) {
                verify(before);
                step.saves()
                        .forEach((file, content) -> context.saved()
                                .put(
                                        file.value(),
                                        new SavedContent(context.secrets())
                                                .of(content.resolveWithoutSecrets(context.facts()))));
                Stream.of(step.name(), step.section(), step.note())
                        .flatMap(Optional::stream)
                        .forEach(text -> text.text(context.facts()));
            }
        } catch (InvalidInputException e) {
            e.problems().forEach(problem -> abort(Check.of("step", problem)));
        } catch (DamagedFileException e) {
            tables.loseTrack();
            abort(Check.automatic("observation")
                    .failed("readable metadata", "damaged", String.valueOf(e.getMessage())));
        }
        Optional<KnownIssue> issue =
                step.knownIssue().filter(known -> known.trino().contains(context.release()));
        if (issue.isPresent() && KnownIssues.settle(issue.get(), context.release(), checks)) {
            endsScenario = true;
            return Status.KNOWN_ISSUE;
        }
        return checks.stream().anyMatch(Check::isFailed) ? Status.FAILED : Status.PASSED;
    }

    boolean endsScenario() {
        return endsScenario;
    }

    StepResult result(Status status, Duration time) {
        return new StepResult(
                step,
                new StepResult.Prose(shown(step.name()), shown(step.section()), shown(step.note())),
                Lists.transform(action.sql(), this::shown),
                status,
                time,
                action.outcome().map(this::forResult),
                checks.stream()
                        .map(check -> check.placedAt(step.at()).map(context.secrets()::hide))
                        .toList(),
                effects,
                action.mismatches(),
                actuals);
    }

    /** A result is kept until the run ends, so it holds no error text with a secret, and at most one row. */
    private Outcome forResult(Outcome outcome) {
        Secrets secrets = context.secrets();
        return switch (outcome) {
            case Outcome.Refused(String name, String type, String message, String cause, int offset) ->
                new Outcome.Refused(name, type, secrets.hide(message), secrets.hide(cause), offset);
            case Outcome.Rows rows when rows.only().isEmpty() -> new Outcome.Rows(rows.headings(), List.of());
            case Outcome.Rows _, Outcome.Updated _, Outcome.Stopped _ -> outcome;
        };
    }

    private void verify(Map<String, Observation> before) {
        StepFacts facts = record(before, table());
        List<Expectation> expectations = step.expectations(context.facts());
        if (expectations.stream().anyMatch(StepRun::readsObjects)) {
            facts = record(before, facts.table().map(tables::recheck));
        }
        for (Observation after : facts.after().values()) {
            facts.before(after)
                    .filter(earlier ->
                            !earlier.schema().columns().equals(after.schema().columns())
                                    || !action.engineReasons().isEmpty())
                    .filter(earlier -> !earlier.metadata().equals(after.metadata()))
                    .ifPresent(earlier -> effects.add(new Effect(
                            earlier, after, Impacts.between(earlier, after).with(action.engineReasons()))));
        }
        Map<String, Outcome> queries = new HashMap<>();
        expectations.forEach(expectation -> expectation
                .otherQuery()
                .ifPresent(query -> queries.computeIfAbsent(
                        query.sql(), _ -> context.executor().query(query, step))));
        Optional<Observation> table = facts.table();
        Assessment assessment = effects.stream()
                .filter(effect -> table.filter(effect.after()::isSameTable).isPresent())
                .map(Effect::assessment)
                .findFirst()
                .orElse(Assessment.SAFE);
        StepEvidence evidence = new StepEvidence(
                facts,
                context.facts().steps(),
                queries,
                assessment,
                context.workspace().observer().contents());
        for (Expectation expectation : expectations) {
            checks.add(Expectations.check(expectation, evidence));
            if (expectation instanceof Expectation.OneValue || expectation instanceof Expectation.Rows) {
                noteForUpdate(checks.getLast());
            }
        }
    }

    private static boolean readsObjects(Expectation expectation) {
        return expectation instanceof Expectation.SameFiles
                || expectation instanceof Expectation.FileCounts
                || expectation instanceof Expectation.FooterHas
                || expectation instanceof Expectation.FooterLacks
                || expectation instanceof Expectation.ReadFiles
                || expectation instanceof Expectation.AuditFinds;
    }

    private StepFacts record(Map<String, Observation> before, Optional<Observation> table) {
        StepFacts facts = new StepFacts(action.outcome(), table, before, tables.byUuid(), action.folder());
        step.id().ifPresent(id -> context.facts().steps().put(id, facts));
        return facts;
    }

    /** A step that shows a known defect must go on expecting the right answer. */
    private void noteForUpdate(Check check) {
        if (step.knownIssue().isEmpty()
                && step.expect().orElseThrow().node() instanceof Node.Mapping written
                && action.outcome().orElseThrow() instanceof Outcome.Rows rows) {
            written.entry(check.kind())
                    .ifPresent(entry -> actuals.add(new Updater.Actual(entry, rows.rows(), !check.isFailed())));
        }
    }

    private Optional<Observation> table() {
        return named().map(tables::get).orElseGet(tables::last);
    }

    private Optional<TableName> named() {
        return step.tableIn(context.executor().namespace(), context.facts());
    }

    private void abort(Check check) {
        checks.add(check);
        endsScenario = true;
    }

    private Optional<String> shown(Optional<Template> template) {
        return template.map(text -> {
            try {
                return shown(text.text(context.facts()));
            } catch (InvalidInputException stepEndedEarly) {
                return Nodes.text(text.node(), "text");
            }
        });
    }

    /** A fact such as an error's message can still bring in the schema's name, or a secret. */
    private String shown(Text text) {
        return context.secrets()
                .hideLong(text.shown())
                .replace(context.workspace().location(), "${location}")
                .replace(context.workspace().schema(), "${schema}");
    }
}

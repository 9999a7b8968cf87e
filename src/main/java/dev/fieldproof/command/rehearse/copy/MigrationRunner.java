package dev.fieldproof.command.rehearse.copy;

import com.google.common.collect.Sets;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.CheckKind;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.rehearse.copy.StatementResult.Consequence;
import dev.fieldproof.command.rehearse.plan.CopyOptions;
import dev.fieldproof.command.rehearse.plan.PartitionLimit;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Transition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** Tries a migration's statements on the copy, one at a time, or says why one cannot be tried. */
public final class MigrationRunner {

    private final RehearsalPlan plan;
    private final LocalCopy copy;
    private final SqlConnection session;
    private final Session own;
    private final Syntax syntax;
    private final Pipeline pipeline;
    private final Map<TableName, String> unavailable;
    private final Set<Namespace> missingSchemas;
    private final FilterChoice filters;

    public MigrationRunner(
            RehearsalPlan plan,
            LocalCopy copy,
            CopyAtStart start,
            SqlConnection session,
            Session own,
            Syntax syntax,
            Pipeline pipeline) {
        this.plan = plan;
        this.copy = copy;
        this.session = session;
        this.own = own;
        this.syntax = syntax;
        this.pipeline = pipeline;
        this.unavailable = start.unavailable();
        this.missingSchemas = new HashSet<>(plan.source().missingSchemas());
        this.filters = new FilterChoice(plan.migration());
    }

    /** Whether the engine that runs the migration is the one whose writers have a limit of open partitions. */
    public boolean limitsPartitions() {
        return session instanceof Session;
    }

    /** It asks in the migration's own session if it can, where expressions mean what they do in the migration. */
    public Simulation.Factory simulator() {
        return (session instanceof Session trino ? trino : own).simulator(Session.DEFAULT_TIMEOUT);
    }

    /** @param lineage as the earlier statements left it */
    public StatementResult run(FileStatement statement, Lineage lineage) {
        ParsedStatement parsed = statement.parsed();
        Optional<Attempt> settled = wrongKindOfView(parsed.intent(), lineage)
                .map(Attempt::refused)
                .or(() -> obstacle(parsed, lineage).map(Attempt::notRehearsed))
                .or(() -> withoutSending(parsed.intent(), lineage));
        if (settled.isPresent()
                || parsed.forCopy(copy.home().namespace().catalog()).isEmpty()) {
            return StatementResult.unchanged(statement, settled.orElse(Attempt.APPLIED));
        }
        try {
            return send(statement, copy.localizeForCopy(parsed), lineage);
        } catch (LocalCopy.OutsideException e) {
            return StatementResult.unchanged(statement, Attempt.notRehearsed(copy.inSourceNames(Words.reason(e))));
        }
    }

    /** Why the source would refuse what the copy, with its plain views, takes. dbt looks a view's kind up before it writes SQL. */
    private Optional<String> wrongKindOfView(Intent intent, Lineage lineage) {
        if (plan.dbt().isPresent()
                || !(intent instanceof Intent.OnView change)
                || change.materialized() == lineage.materialized().contains(change.view())) {
            return Optional.empty();
        }
        if (!change.materialized()) {
            return Optional.of(change.view() + " is a materialized view, and the statement is for a plain one");
        }
        return lineage.exists(change.view()) || change instanceof Intent.MaintainView
                ? Optional.of("there is no materialized view " + change.view())
                : Optional.empty();
    }

    private Optional<String> obstacle(ParsedStatement statement, Lineage lineage) {
        if (statement.intent() instanceof Intent.Drop(TableName table)) {
            Optional<TableName> inside = new LocationCheck(plan.source(), lineage).inFolderOf(table);
            if (inside.isPresent()) {
                return Optional.of("dropping " + table + " can delete its whole folder, which also holds the files of "
                        + inside.get());
            }
        }
        if (statement.intent() instanceof Intent.Import) {
            return Optional.of("it brings in files that the copy does not have");
        }
        if (statement.intent() instanceof Intent.MaintainView change
                && change.materialized()
                && statement.asQuery().isEmpty()) {
            return Optional.of("it sets properties of a materialized view, and the copy has a plain view in its place");
        }
        for (Travel travel : statement.travels()) {
            if (!travel.isReproducible() || plan.source().standIns().containsKey(travel.table())) {
                return Optional.of("it needs more of the history of " + travel.table()
                        + " than a snapshot, a tag or a branch that it names with a literal");
            }
        }
        return statement.changed().stream()
                .filter(plan.source().standIns()::containsKey)
                .map(name -> name + " is not an Iceberg table")
                .findFirst()
                .or(() -> statement.named().stream()
                        .map(unavailable::get)
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    /** Empty for a statement that the copy's engine must answer. */
    private Optional<Attempt> withoutSending(Intent intent, Lineage lineage) {
        return switch (intent) {
            case Intent.Use _ -> Optional.of(Attempt.APPLIED);
            case Intent.LimitPartitions(OptionalLong limit) ->
                Optional.of(new PartitionLimit(plan)
                        .refusal(limit)
                        .map(Attempt::refused)
                        .orElse(Attempt.APPLIED));
            case Intent.DefineView define
            when define.ifAbsent() && lineage.exists(define.view()) -> Optional.of(Attempt.APPLIED);
            case Intent.CreateSchema(Namespace schema, boolean ifAbsent) ->
                Optional.of(
                        missingSchemas.remove(schema) || ifAbsent
                                ? Attempt.APPLIED
                                : Attempt.refused("SCHEMA_ALREADY_EXISTS: the source has the schema " + schema.schema()
                                        + " already"));
            case Intent.DropSchema(Namespace schema)
            when plan.source().missingSchemas().contains(schema) && !missingSchemas.contains(schema) ->
                Optional.of(dropNewSchema(schema, lineage));
            case Intent.Rejected rejected -> Optional.of(Attempt.refused(rejected.reason()));
            case Intent.Unreproducible step -> Optional.of(Attempt.skipped(step.reason()));
            case Intent.Permissions _ -> Optional.of(Attempt.skipped("it changes permissions, and the copy has none"));
            default -> Optional.empty();
        };
    }

    private Attempt dropNewSchema(Namespace schema, Lineage lineage) {
        if (Sets.union(lineage.tables().keySet(), lineage.definitions().keySet()).stream()
                .anyMatch(name -> name.namespace().equals(schema))) {
            return Attempt.refused("SCHEMA_NOT_EMPTY: Cannot drop non-empty schema '" + schema.schema() + "'");
        }
        missingSchemas.add(schema);
        return Attempt.APPLIED;
    }

    private StatementResult send(FileStatement statement, ParsedStatement local, Lineage lineage) {
        session.useSchema(local.namespace().schema());
        boolean dropsFiles = !lineage.samples(statement.parsed()).isEmpty()
                && session instanceof Session trino
                && trino.dropsWholeFiles(local);
        Supplier<Transition> attempt = () -> pipeline.apply(
                session,
                local,
                Session.DEFAULT_TIMEOUT,
                CrossCheckMode.EVERY_STATEMENT,
                table -> filters.after(statement, table));
        Transition transition = attempt.get();
        // One machine has fewer writers than a cluster, so this refusal says nothing about the source.
        if (exceedsPartitionLimit(transition)) {
            copy.dialect().useMoreWriters().forEach(session::execute);
            transition = attempt.get();
        }
        if (exceedsPartitionLimit(transition)) {
            return StatementResult.unchanged(
                    statement,
                    Attempt.notRehearsed(
                            "it writes to more partitions than the local Trino can hold open. Rehearse it with a lower --copy-rows and --scan-source"));
        }
        if (transition.outcome() instanceof Outcome.Stopped stopped
                && (stopped.limit() == Outcome.Limit.TIME || !(local.intent() instanceof Intent.Query))) {
            throw new EnvironmentException(
                    "Cannot finish the statement at " + statement.place() + ": " + stopped.reason());
        }
        Optional<TableState> before = local.intent() instanceof Intent.OnTable intent
                ? named(transition.before(), intent.table())
                : Optional.empty();
        Optional<TableState> after = local.intent() instanceof Intent.OnTable intent
                ? named(transition.after(), intent.target())
                : Optional.empty();
        if (transition.outcome() instanceof Outcome.Refused refused) {
            return refused(statement, refused, before, lineage);
        }
        if (local.intent() instanceof Intent.OnTable && isSpared(local.intent(), before, after)) {
            return StatementResult.unchanged(statement, Attempt.APPLIED);
        }
        if (statement.parsed().intent() instanceof Intent.OnTable intent
                && after.isEmpty()
                && !(intent instanceof Intent.Drop)) {
            throw new EnvironmentException(
                    "Cannot load the copy of " + intent.target() + ": it is gone from the local stack");
        }
        List<Gap> gaps = new ArrayList<>(failedChecks(statement, transition));
        if (statement.parsed().intent()
                        instanceof Intent.Create(TableName table, var _, Optional<String> location, var _)
                && location.isPresent()) {
            try {
                Optional<String> refusal = new LocationCheck(plan.source(), lineage).refusal(table, location.get());
                if (refusal.isPresent()) {
                    return StatementResult.unchanged(
                            statement,
                            Attempt.refused(refusal.get())
                                    .withFix(
                                            "Remove the location property, so that Trino chooses a folder, or give an empty folder."));
                }
            } catch (EnvironmentException | UsageException e) {
                gaps.add(new Gap(
                        Gap.Kind.LOCATION_NOT_LISTED,
                        "Trino creates a table only in an empty folder, and the one at " + statement.place()
                                + " cannot be listed (" + e.getMessage() + ")"));
            }
        }
        boolean unloadable =
                after.filter(table -> !table.loadFailures().isEmpty()).isPresent();
        Optional<String> tried = transition.outcome() instanceof Outcome.Updated(long rows)
                        && rows != Outcome.Updated.UNCOUNTED
                        && fillsRows(local.intent())
                ? Optional.of("touches " + Words.count(rows, "row"))
                : Optional.empty();
        return new StatementResult(
                statement,
                new Attempt(Attempt.Status.APPLIED, Optional.empty(), unloadable, tried),
                dropsFiles ? Consequence.DROPPED_FILES : Consequence.CHANGED,
                before,
                after,
                gaps);
    }

    private StatementResult refused(
            FileStatement statement, Outcome.Refused refused, Optional<TableState> table, Lineage lineage) {
        Intent intent = statement.parsed().intent();
        boolean readsNoRows = intent instanceof Intent.OnColumn
                || intent instanceof Intent.Rename
                || intent instanceof Intent.Configure
                || (intent instanceof Intent.OnView
                        && statement.parsed().asQuery().isEmpty())
                || (intent instanceof Intent.Create create && !create.filled());
        String error = copy.inSourceNames(
                plan.options().disclosure().describe(readsNoRows ? refused.from(Outcome.Origin.STATEMENT) : refused));
        Set<TableName> samples = lineage.samples(statement.parsed());
        // Beside another table, a sample lacks the partners of rows, which can bring NULLs that the source would not
        // give.
        boolean lacksPartners = !samples.isEmpty()
                && statement.parsed().named().size() > 1
                && intent instanceof Intent.Write
                && !samples.equals(intent.changed());
        if (!syntax.failsOnValue(refused) || readsNoRows) {
            return StatementResult.unchanged(statement, Attempt.refused(error));
        }
        if (lineage.hasOnlyLiveRows(samples) && !lacksPartners) {
            return StatementResult.unchanged(
                    statement, Attempt.refusedOnValue(error, plan.options().disclosure()));
        }
        boolean generated = plan.options().data() == CopyOptions.Data.GENERATED;
        String why = "fails on " + (generated ? "a generated value" : "a row that the source may not have") + " ("
                + error + ")";
        if (intent instanceof Intent.Create) {
            return StatementResult.unchanged(statement, Attempt.notRehearsed("it " + why));
        }
        Gap gap = new Gap(
                generated ? Gap.Kind.VALUES_GENERATED : Gap.Kind.WRITE_ON_SAMPLE,
                "the statement at " + statement.place() + " " + why);
        return new StatementResult(statement, Attempt.APPLIED, Consequence.DIVERGED, table, table, List.of(gap));
    }

    /** Whether {@code IF EXISTS} or {@code IF NOT EXISTS} made the statement do nothing. */
    private static boolean isSpared(Intent intent, Optional<TableState> before, Optional<TableState> after) {
        return (before.isEmpty() && (after.isEmpty() || intent instanceof Intent.Rename))
                || (intent instanceof Intent.Create
                        && before.map(table -> table.table().metadata().file())
                                .equals(after.map(
                                        table -> table.table().metadata().file())));
    }

    private boolean exceedsPartitionLimit(Transition transition) {
        return transition.outcome() instanceof Outcome.Refused refused
                && copy.dialect().exceedsPartitionLimit(refused);
    }

    private static boolean fillsRows(Intent intent) {
        return (intent instanceof Intent.Create create && create.filled())
                || (intent instanceof Intent.Write write && write.mode() != Intent.WriteMode.TRUNCATE);
    }

    /** What the cross-check found or missed is in the table's state. */
    private static List<Gap> failedChecks(FileStatement statement, Transition transition) {
        return transition.checks().stream()
                .filter(check -> check.status() != Status.PASSED && check.kind() != CheckKind.CROSS_CHECK)
                .map(check -> new Gap(
                        Gap.Kind.NOT_OBSERVED,
                        "after the statement at " + statement.place() + ", the check " + check.kind()
                                + " did not pass: " + check.message()))
                .toList();
    }

    private static Optional<TableState> named(Map<String, TableState> tables, TableName name) {
        return tables.values().stream()
                .filter(table -> table.table().name().equals(name))
                .findFirst();
    }
}

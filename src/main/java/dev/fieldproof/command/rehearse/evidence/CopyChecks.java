package dev.fieldproof.command.rehearse.evidence;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.fieldproof.base.Progress;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.MigrationRunner;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.command.rehearse.plan.SourceTable;
import dev.fieldproof.command.rehearse.values.ValueCheck;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Workloads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Runs a migration on the copy, and makes a record of each check as it goes. It gives no verdicts. */
final class CopyChecks {
    private final RehearsalPlan plan;
    private final RequiredChecks required;
    private final LocalCopy copy;
    private final CopyAtStart start;
    private final Pipeline pipeline;
    private final MigrationRunner runner;
    private final List<TableConsumer> consumers;
    private final WriteChecks writes;
    private final QueryChecks queries;
    private final Workloads workloads;
    private final Map<TableName, TableChecks> tables = new LinkedHashMap<>();
    private final Map<TableName, ValueCheck> values = new HashMap<>();
    private final Map<TableName, HistoryChecks> histories = new HashMap<>();
    private final Map<TableName, RunningWriterChecks> writers = new HashMap<>();
    private final Map<TableName, TableState> states = new HashMap<>();
    private final Map<TableName, ColumnNames> columnNames = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /**
     * One statement's evidence, with what is needed to put its open questions to the source.
     *
     * @param compared the columns of its table that stand for the source's
     * @param spans those that it ends, by table
     */
    record Step(
            StatementEvidence evidence,
            Map<FieldPath, Accessor> compared,
            Map<TableName, ValueCheck.Counted> spans,
            List<QueryChecks.Tried> queries) {}

    CopyChecks(CheckContext context, CopyAtStart start) {
        Participants participants = context.participants();
        this.plan = context.plan();
        this.required = context.required();
        this.copy = context.copy();
        this.start = start;
        this.pipeline = context.pipeline();
        this.runner = context.runner();
        this.consumers = context.consumers();
        this.writes = new WriteChecks(plan);
        this.queries = new QueryChecks(context, start, Collections.unmodifiableMap(values));
        this.workloads = new Workloads(copy.home(), participants.engines(), participants.workloads());
        start.tables().forEach((name, table) -> {
            workloads.remember(table.state());
            tables.put(name, new TableChecks(table, consumers));
            values.put(
                    name, new ValueCheck(table, start.lineage(), plan, copy, pipeline.queries(), runner.simulator()));
            // A table that every run replaces keeps no history and no writer, with or without the change.
            if (!table.isRebuiltAnyway()) {
                histories.put(name, new HistoryChecks(table, copy, pipeline));
                if (table.source().runningJob().isPresent()
                        || participants.named().contains(TableConsumer.RUNNING_WRITER)) {
                    writers.put(name, new RunningWriterChecks(table, copy, pipeline.queries()));
                }
            }
            states.put(name, table.state());
            columnNames.put(name, ColumnNames.of(table.state().table().metadata()));
        });
    }

    /**
     * Up to the statement that ends the rehearsal, if one does.
     *
     * @param beforeEach is told of each statement before it runs
     */
    List<Step> run(BiConsumer<FileStatement, Lineage> beforeEach, Progress progress) {
        List<FileStatement> statements = plan.migration().statements();
        List<Step> steps = new ArrayList<>();
        Lineage lineage = start.lineage();
        for (FileStatement statement : statements) {
            progress.update("Rehearsing", steps.size(), statements.size());
            beforeEach.accept(statement, lineage);
            Map<FieldPath, Accessor> compared = new HashMap<>();
            for (TableName name : touched(statement, lineage)) {
                ValueCheck check = value(name);
                check.prepareFor(statement.parsed());
                compared.putAll(
                        statement.parsed().changed().contains(check.checkpoint().name())
                                ? check.checkpoint().columns()
                                : Map.of());
            }
            StatementResult result = runner.run(statement, lineage);
            steps.add(collect(steps.size(), result, lineage, compared));
            lineage = steps.getLast().evidence().lineage();
            if (result.attempt().ends()) {
                break;
            }
        }
        return steps;
    }

    /** The source's tables that a statement changes: by their own names, under other names, or beneath a view that took their name. */
    private Set<TableName> touched(FileStatement statement, Lineage lineage) {
        Set<TableName> changed = statement.parsed().changed();
        return tables.keySet().stream()
                .filter(name -> !Collections.disjoint(changed, lineage.views().beneath(Set.of(name)))
                        || (!lineage.tables().containsKey(name)
                                && lineage.nameOf(name)
                                        .filter(changed::contains)
                                        .isPresent()))
                .collect(toImmutableSet());
    }

    private Step collect(int index, StatementResult result, Lineage before, Map<FieldPath, Accessor> compared) {
        Lineage lineage = before.after(result);
        Set<TableName> samples = before.samples(result.statement().parsed());
        Map<RequiredCheck, Evidence> records = new HashMap<>(ofStatement(index, result, before));
        Set<RequiredCheck> stale = new HashSet<>();
        Map<TableName, StatementEvidence.Table> current = new HashMap<>();
        Map<TableName, ValueCheck.Counted> spans = new HashMap<>();
        if (result.intent() instanceof Intent.OnTable intent) {
            result.after().ifPresent(table -> states.put(intent.target(), table));
        }
        for (TableName name :
                result.attempt().error().isEmpty() ? touched(result.statement(), before) : Set.<TableName>of()) {
            Optional<TableChecks.Current> now = table(name).find(lineage, this::crossChecked);
            if (!result.attempt().ends()) {
                value(name)
                        .after(index, result, now.map(TableChecks.Current::state), lineage)
                        .ifPresent(counted -> spans.put(name, counted));
            }
            stale.addAll(RequiredCheck.ofTable(name, consumers));
            records.putAll(ofTable(name, now, lineage));
            now.ifPresent(table -> current.put(name, describe(name, table)));
        }
        for (ValueCheck.Counted counted : spans.values()) {
            records.computeIfPresent(
                    required.applied(index), (_, seen) -> seen.and(Evidence.whole(counted.miswritten())));
            // Whether a count is as declared is part of the table's record.
            counted.span()
                    .writes()
                    .forEach(write -> records.put(
                            required.declared(plan.migration().statements().indexOf(write)), Evidence.NO_HARM));
        }
        List<QueryChecks.Tried> tried = tryQueries(index, result, lineage);
        tried.forEach(query -> records.put(query.subject().check(), query.evidence()));
        records.putAll(index == 0 ? queries.untried() : Map.of());
        StatementResult told = samples.isEmpty() || result.attempt().error().isPresent()
                ? result
                : result.tried("tried on " + before.describe(samples)
                        + (plan.scan().isEmpty() ? "; --scan-source asks the source about the rest" : ""));
        return new Step(new StatementEvidence(told, lineage, stale, records, current), compared, spans, tried);
    }

    private Map<RequiredCheck, Evidence> ofStatement(int index, StatementResult result, Lineage before) {
        // The source can still be asked about a statement that failed on a row of the copy's own.
        boolean diverged = result.consequence() == StatementResult.Consequence.DIVERGED;
        return switch (result.attempt().status()) {
            case APPLIED ->
                Map.of(
                        required.applied(index),
                        ofNewTable(result).and(Evidence.except(diverged ? List.of() : result.gaps())),
                        required.onAllRows(index),
                        Evidence.except(diverged ? result.gaps() : onAllRows(index, result, before)));
            case REFUSED -> Map.of(required.applied(index), Evidence.missing(Gap.REFUSAL));
            case NOT_REHEARSED -> Map.of();
        };
    }

    private Map<RequiredCheck, Evidence> ofTable(TableName name, Optional<TableChecks.Current> now, Lineage lineage) {
        TableChecks checks = table(name);
        Map<RequiredCheck, Evidence> records = new HashMap<>(
                now.isPresent() ? checks.ofTable(now.get(), value(name).replacements()) : checks.ofDrop());
        now.ifPresent(table -> records.putAll(checks.ofWorkloads(table, workloads)));
        records.put(new RequiredCheck.Values(name), value(name).ledger().evidence());
        records.put(
                new RequiredCheck.History(name),
                histories.containsKey(name) ? histories.get(name).evidence(now) : Evidence.NO_HARM);
        records.put(
                new RequiredCheck.LateCommit(name),
                writers.containsKey(name) ? writers.get(name).evidence(now) : Evidence.NO_HARM);
        if (lineage.views().contains(name)) {
            records.put(
                    new RequiredCheck.Definition(name),
                    checks.ofView(pipeline.queries().readAsTable(copy.place(name))));
        }
        return records;
    }

    private List<QueryChecks.Tried> tryQueries(int index, StatementResult result, Lineage lineage) {
        required.ofNewView(result.intent()).ifPresent(check -> queries.watchNew(check, check.table()));
        List<QueryChecks.Tried> tried = new ArrayList<>(queries.judge(index, result.intent(), lineage));
        tried.addAll(queries.runJobs(index, result, lineage));
        if (index + 1 == plan.migration().statements().size()
                && !result.attempt().ends()) {
            tried.addAll(queries.atTheEnd(lineage));
        }
        return tried;
    }

    /** What leaves open whether a statement succeeds on the source. */
    List<Gap> onAllRows(int index, StatementResult result, Lineage before) {
        Set<TableName> samples = before.samples(result.statement().parsed());
        if (!samples.isEmpty() && result.consequence() != StatementResult.Consequence.NONE) {
            return List.of(before.gap("the statement at " + result.statement().place(), samples));
        }
        if (!(result.intent() instanceof Intent.WritesFiles write)
                || result.after().isEmpty()
                || !runner.limitsPartitions()) {
            return List.of();
        }
        List<LiveFile> written =
                result.after().get().table().addedSince(result.before().map(TableState::table));
        long partitions = written.stream()
                .map(file -> file.entry().partition())
                .distinct()
                .count();
        if (write instanceof Intent.Compact compact && compact.wholeTable()) {
            for (SourceTable sampled : Maps.filterKeys(start.sources(), before.samples(write.changed())::contains)
                    .values()) {
                partitions = Math.max(partitions, sampled.partitionsToCompact());
            }
        }
        return writes.gaps(index, partitions);
    }

    private StatementEvidence.Table describe(TableName name, TableChecks.Current now) {
        TableChecks checks = table(name);
        Metadata metadata = now.state().table().metadata();
        ColumnNames names = requireNonNull(columnNames.computeIfPresent(
                name, (_, known) -> now.rebuilt() ? known.rebuilt(metadata) : known.altered(metadata)));
        now.state()
                .crossCheck()
                .sampling()
                .forEach(limit -> notes.add("The cross-check did not compare all of the copy's rows of " + now.name()
                        + ": " + limit + "."));
        checks.rebuildNote(now).ifPresent(notes::add);
        return new StatementEvidence.Table(
                now, names, value(name).ledger().totals(), checks.definitionChanges(now), () -> checks.columns(now));
    }

    /** The pipeline leaves a new table unchecked, but one that takes the name of another has consumers at once. */
    private TableState crossChecked(TableName name) {
        return requireNonNull(states.computeIfPresent(
                name, (_, table) -> table.loadFailures().isEmpty() ? pipeline.crossChecked(table) : table));
    }

    /** A table that the migration made has no consumer yet, but one that cannot be loaded is of no use to any. */
    private Evidence ofNewTable(StatementResult result) {
        if (!(result.intent() instanceof Intent.OnTable intent)
                || result.after().isEmpty()
                || tables.containsKey(intent.target())) {
            return Evidence.NO_HARM;
        }
        TableState table = result.after().get();
        if (columnNames.values().stream()
                .noneMatch(names -> names.latest().uuid().equals(table.uuid()))) {
            table.crossCheck()
                    .mismatches()
                    .forEach(mismatch -> notes.add("On the new table " + intent.target() + ", "
                            + mismatch.summary(plan.options().disclosure()) + "."));
        }
        return Evidence.whole(table.loadFailures().stream()
                .flatMap(failure -> Impact.ofUnloadable(intent.target(), failure).stream())
                .toList());
    }

    private TableChecks table(TableName name) {
        return requireNonNull(tables.get(name));
    }

    private ValueCheck value(TableName name) {
        return requireNonNull(values.get(name));
    }

    List<String> notes() {
        return Stream.concat(notes.stream(), queries.notes(plan.options().disclosure()).stream())
                .toList();
    }
}

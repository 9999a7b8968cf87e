package dev.fieldproof.command.rehearse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.fieldproof.base.Progress;
import dev.fieldproof.check.NamedReader;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.CopyBuilder;
import dev.fieldproof.command.rehearse.copy.DbtOnCopy;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.MigrationRunner;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.evidence.CheckContext;
import dev.fieldproof.command.rehearse.evidence.EvidenceCollector;
import dev.fieldproof.command.rehearse.evidence.StatementEvidence;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.plan.PartitionLimit;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.command.rehearse.verdict.Advice;
import dev.fieldproof.command.rehearse.verdict.AdvisedTable;
import dev.fieldproof.command.rehearse.verdict.Advisor;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Reasons;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.command.rehearse.verdict.RehearsalCoverage;
import dev.fieldproof.command.rehearse.verdict.Ruling;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Job;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Tables;
import dev.fieldproof.workspace.Workspaces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One rehearsal: makes the copy, runs each statement on it, collects the evidence, and has it judged. */
public final class Rehearser {
    private final RehearsalPlan plan;
    private final Participants participants;
    private final LocalCopy copy;
    private final List<TableConsumer> consumers;
    private final RequiredChecks checks;
    private final CopyAtStart start;

    private final EvidenceCollector evidence;

    private Rehearser(
            RehearsalPlan outline,
            Participants participants,
            LocalCopy copy,
            SqlConnection migration,
            Session own,
            Progress progress) {
        List<NamedReader> readers = participants.readersAfter(own.reader());
        Pipeline pipeline = new Pipeline(copy.home(), new Tables(copy.home()), readers);

        this.participants = participants;
        this.copy = copy;
        CopyAtStart copied = CopyBuilder.build(outline, copy, own, pipeline, progress);
        Optional<DbtOnCopy> dbt = outline.dbt().map(run -> new DbtOnCopy(run, copy, copied));
        dbt.ifPresent(_ -> progress.update("Running the models", 0, 0));
        this.plan =
                dbt.map(run -> outline.with(run.migration(outline.migration()))).orElse(outline);
        List<TableConsumer> others = new ArrayList<>(Lists.transform(readers, NamedReader::consumer));
        participants.workloads().forEach(workload -> others.add(workload.consumer()));
        if (participants.named().contains(TableConsumer.RUNNING_WRITER)
                || copied.tables().values().stream()
                        .anyMatch(table -> table.source().runningJob().isPresent())) {
            others.add(TableConsumer.RUNNING_WRITER);
        }
        if (!plan.migration().undo().isEmpty()) {
            others.add(TableConsumer.UNDO);
        }
        this.consumers = TableConsumer.rehearsedAnd(others);
        this.checks = new RequiredChecks(
                plan.migration(), plan.source().tables().keySet(), plan.source().views(), consumers);
        MigrationRunner runner =
                new MigrationRunner(plan, copy, copied, migration, own, participants.syntax(), pipeline);
        progress.update("Trying views", 0, 0);
        CheckContext context = new CheckContext(plan, checks, participants, consumers, copy, pipeline, runner);
        Function<CopyAtStart, EvidenceCollector> look = before -> new EvidenceCollector(context, before);
        this.evidence = dbt.map(run -> run.withBaseline(look)).orElseGet(() -> look.apply(copied));
        this.start = evidence.start();
    }

    /** @param local never the source, unless the source is the local stack */
    public static Rehearsal rehearse(
            RehearsalPlan plan, Workspaces local, Participants participants, Progress progress) {
        Namespace first = plan.migration().changed().stream()
                .findFirst()
                .map(TableName::namespace)
                .orElse(Migration.NOWHERE);
        try (LocalCopy copy = new LocalCopy(local, first);
                SqlConnection migration = participants.connect(copy.home());
                // Apart, so that the migration's SET SESSION cannot sway the checks.
                Session own = copy.home().connect()) {
            return new Rehearser(plan, participants, copy, migration, own, progress)
                    .run(local.engine().server().version(), progress);
        } finally {
            progress.clear();
        }
    }

    private Rehearsal run(String trino, Progress progress) {
        List<StatementEvidence> collected = evidence.collect(progress);
        Ruling ruling = new Ruling(
                consumers,
                checks,
                collected,
                new Reasons(
                        copy::inSourceNames,
                        plan.options().disclosure(),
                        table -> plan.dbt().map(dbt -> dbt.exposures(table)).orElse(List.of())));
        Lineage lineage = collected.getLast().lineage();
        List<String> warnings = new ArrayList<>(plan.warnings());
        collected.forEach(step -> refusalOfTheCatalog(step.result()).ifPresent(warnings::add));
        List<String> notes = Stream.of(
                        start.notes(), evidence.notes(), ruling.reasons().notes(), notesOnReaders())
                .flatMap(List::stream)
                .map(copy::inSourceNames)
                .distinct()
                .toList();
        return new Rehearsal(
                plan.title(),
                plan.sourceServer().map(Engine.ServerInfo::version),
                Optional.of(trino),
                participants.engine(),
                participants.versions(),
                ruling.steps(),
                plan.migration().statements().size() - collected.size(),
                ruling.tables(lineage.extents()),
                ImmutableMap.copyOf(Maps.filterKeys(
                        lineage.extents(), name -> !start.tables().containsKey(name))),
                advice(ruling, lineage),
                coverage(ruling, lineage),
                notes,
                warnings);
    }

    private List<String> notesOnReaders() {
        return participants.readers().isEmpty() || !participants.workloads().isEmpty()
                ? List.of()
                : List.of(
                        "A reader's verdict is only about reading. Writers and streams have their own, with --writers and --streams.");
    }

    private RehearsalCoverage coverage(Ruling ruling, Lineage lineage) {
        Set<FileStatement> tried =
                Maps.filterValues(checks.queries(), ruling::covers).keySet();
        List<Job> jobs = plan.migration().jobs();
        long refs =
                Maps.filterKeys(start.tables(), name -> ruling.covers(new RequiredCheck.History(name)))
                        .values()
                        .stream()
                        .flatMap(table -> table.source().metadata().refs().keySet().stream())
                        .filter(ref -> !ref.equals(Metadata.MAIN))
                        .count();
        boolean scanned = plan.options().scanTimeout().isPresent()
                && start.tables().keySet().stream().allMatch(name -> ruling.covers(new RequiredCheck.Values(name)));
        List<String> notChecked = new ArrayList<>();
        if (plan.options().scanTimeout().isEmpty()
                && !lineage.extents().values().stream().allMatch(CopyExtent::isWhole)) {
            notChecked.add("the rows that were not copied (--scan-source)");
        }
        for (EngineName engine : participants.otherWriters()) {
            Maps.filterValues(start.tables(), table -> table.source().isWrittenBy(engine))
                    .keySet()
                    .forEach(table -> notChecked.add(
                            engine.title() + ", which writes to " + table + " (--writers " + engine + ")"));
        }
        notChecked.addAll(participants.notAskedFor());
        return new RehearsalCoverage(
                checks.views().values().stream().filter(ruling::covers).count(),
                tried.stream()
                        .filter(query ->
                                jobs.stream().noneMatch(job -> job.statements().contains(query)))
                        .count(),
                jobs.stream()
                        .filter(job -> !Collections.disjoint(job.statements(), tried))
                        .count(),
                refs,
                scanned,
                notChecked);
    }

    private Optional<String> refusalOfTheCatalog(StatementResult result) {
        if (result.before().isEmpty() || result.after().isEmpty()) {
            return Optional.empty();
        }
        return plan.catalogRefusal()
                .apply(
                        result.before().get().table().schema(),
                        result.after().get().table().schema())
                .map(why -> "At " + result.statement().place() + ": " + why + ".");
    }

    private Map<Reason, Advice> advice(Ruling ruling, Lineage lineage) {
        Map<Reason, Advice> advice = new HashMap<>();
        PartitionLimit limit = new PartitionLimit(plan);
        Multimaps.asMap(Multimaps.index(ruling.reasons().all(), Reason::table)).forEach((name, reasons) -> {
            List<Reason> harms =
                    reasons.stream().filter(reason -> reason.verdict().isHarm()).toList();
            if (harms.isEmpty()) {
                return;
            }
            Advisor advisor = new Advisor(
                    name,
                    Optional.ofNullable(start.tables().get(name))
                            .map(table -> AdvisedTable.of(
                                    table,
                                    ruling.table(name)
                                            .map(last -> last.current().state()),
                                    limit)),
                    Maps.filterKeys(
                                    plan.source().views().redefinitions(),
                                    view -> lineage.views()
                                            .beneath(Set.of(view))
                                            .contains(name))
                            .values(),
                    reasons,
                    plan.migration(),
                    participants.syntax(),
                    plan.dbt().isPresent() ? Advisor.Author.DBT : Advisor.Author.PERSON);
            harms.forEach(reason -> advice.put(reason, advisor.advise(reason)));
        });
        return advice;
    }
}

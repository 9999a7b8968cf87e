package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.command.rehearse.values.Count;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** With {@code --scan-source}, closes the gaps of the copy's records by asking the source about all of its rows. */
final class SourceChecks {
    private static final Count NOT_COUNTED =
            Count.unknown(new Gap(Gap.Kind.WRITE_ON_SAMPLE, "the rows were not compared"));

    private final RehearsalPlan plan;
    private final RequiredChecks required;

    private final CopyAtStart start;
    private final List<CopyChecks.Step> steps;
    private final SourceQuestions source;
    private final WriteChecks writes;
    private final Map<TableName, ValueLedger> ledgers;
    /** For each table on whose sample a write left no delete file: whether the writes leave one on the source. */
    private final Map<TableName, Optional<Boolean>> leavesDeletes = new HashMap<>();

    private SourceChecks(CheckContext context, CopyAtStart start, List<CopyChecks.Step> steps, SourceQuestions source) {
        this.plan = context.plan();
        this.required = context.required();
        this.start = start;
        this.steps = steps;
        this.source = source;
        this.writes = new WriteChecks(plan);
        this.ledgers = ImmutableMap.copyOf(Maps.transformValues(
                start.tables(),
                table -> new ValueLedger(table.name(), table.state().table().schema())));
    }

    /** Up to the first statement that fails on a row of the source, if one does. */
    static List<StatementEvidence> complete(
            CheckContext context, CopyAtStart start, List<CopyChecks.Step> steps, SourceQuestions source) {
        SourceChecks checks = new SourceChecks(context, start, steps, source);
        List<StatementEvidence> completed = new ArrayList<>();
        do {
            completed.add(checks.complete(completed.size()));
        } while (completed.size() < steps.size()
                && !completed.getLast().result().attempt().ends());
        return completed;
    }

    private StatementEvidence complete(int index) {
        CopyChecks.Step step = steps.get(index);
        StatementEvidence seen = step.evidence();
        Map<RequiredCheck, Evidence> records = new HashMap<>(seen.records());
        RequiredCheck onAllRows = required.onAllRows(index);
        Optional<Simulation.Written> written = Optional.empty();
        try {
            if (isSampled(records.get(onAllRows))) {
                written = source.run(index, seen.result().statement());
                records.put(
                        onAllRows,
                        Evidence.except(writes.gaps(
                                index,
                                written.map(Simulation.Written::partitions).orElse(0L))));
            }
        } catch (NoAnswerException e) {
            if (e.failure().isPresent()) {
                return refused(index, e.failure().get());
            }
            records.computeIfPresent(onAllRows, (_, ofCopy) -> SourceQuestions.unanswered(ofCopy, e));
        }
        step.spans()
                .forEach((name, counted) -> ledger(name)
                        .add(
                                counted.span(),
                                source.count(counted.span(), counted.count()),
                                net -> source.count(net, NOT_COUNTED)));
        for (TableName name : ledgers.keySet()) {
            Evidence files = records.get(new RequiredCheck.Files(name));
            if (files != null) {
                records.put(new RequiredCheck.Files(name), withDeletes(name, files, seen.result(), written));
                records.put(new RequiredCheck.Values(name), ledger(name).evidence());
            }
        }
        for (QueryChecks.Tried query : step.queries()) {
            if (!query.evidence().gaps().isEmpty() && isLastTry(query, index)) {
                records.put(query.subject().check(), source.query(query, index + 1, ledgers));
            }
        }
        StatementResult result = written.map(rows -> seen.result()
                        .tried("touches "
                                + Words.count(rows.matched() + rows.changes().added(), "row")
                                + " of the source, and fails on none"))
                .orElse(seen.result());
        return new StatementEvidence(
                result,
                seen.lineage(),
                seen.stale(),
                records,
                Map.copyOf(Maps.transformEntries(
                        seen.tables(), (name, table) -> table.with(ledger(name).totals()))));
    }

    private static boolean isSampled(@Nullable Evidence record) {
        return record != null && record.gaps().stream().anyMatch(Gap::isOfSample);
    }

    private StatementEvidence refused(int index, Outcome.Refused error) {
        StatementResult result = StatementResult.unchanged(
                plan.migration().statements().get(index),
                Attempt.refusedOnValue(
                        "on a row of the source, " + plan.options().disclosure().describe(error),
                        plan.options().disclosure()));
        return new StatementEvidence(
                result,
                index == 0 ? start.lineage() : steps.get(index - 1).evidence().lineage(),
                Set.of(),
                Map.of(required.applied(index), Evidence.missing(Gap.REFUSAL)),
                Map.of());
    }

    /** A write that matches a row of the source leaves a delete file there. */
    private Evidence withDeletes(
            TableName name, Evidence files, StatementResult result, Optional<Simulation.Written> written) {
        if (files.gaps().stream().noneMatch(gap -> gap.kind() == Gap.Kind.WRITE_NOT_TRIED)) {
            leavesDeletes.remove(name);
            return files;
        }
        if (result.intent() instanceof Intent.Write write
                && write.mode() != Intent.WriteMode.APPEND
                && result.consequence() != StatementResult.Consequence.DROPPED_FILES) {
            leavesDeletes.merge(
                    name,
                    written.map(answer -> answer.matched() > 0),
                    (earlier, now) -> earlier.equals(Optional.of(false)) ? now : earlier);
        }
        return leavesDeletes
                .getOrDefault(name, Optional.empty())
                .map(leaves -> new Evidence(
                                files.impacts(),
                                files.gaps().stream()
                                        .filter(gap -> gap.kind() != Gap.Kind.WRITE_NOT_TRIED)
                                        .toList())
                        .and(Evidence.whole(leaves ? Impact.ofFirstDeletes(name) : List.of())))
                .orElse(files);
    }

    /** A query is put to the source only once, after the last statement that changes what it reads. */
    private boolean isLastTry(QueryChecks.Tried query, int index) {
        return steps.subList(index + 1, steps.size()).stream()
                .flatMap(later -> later.queries().stream())
                .noneMatch(later -> later.subject().equals(query.subject()));
    }

    private ValueLedger ledger(TableName name) {
        return requireNonNull(ledgers.get(name));
    }
}

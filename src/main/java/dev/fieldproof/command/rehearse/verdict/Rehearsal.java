package dev.fieldproof.command.rehearse.verdict;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.impact.DefinitionChange;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.Deployment;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.ReaderVersion;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a migration did to the copy.
 *
 * @param title what was rehearsed, as the user called it
 * @param trino empty if there was nothing to rehearse
 * @param engine the one that ran the migration
 * @param engines those that took part besides the local Trino
 * @param notTried how many statements came after the one that ended the rehearsal
 * @param tables those of the source that the migration changes, and the views that it hurts
 * @param read how much the copy has of each table that is only read
 * @param advice for each reason that is harm
 * @param notes what could not be tried, and why
 */
public record Rehearsal(
        String title,
        Optional<String> sourceTrino,
        Optional<String> trino,
        EngineName engine,
        List<ReaderVersion> engines,
        List<Step> steps,
        int notTried,
        List<Table> tables,
        Map<TableName, CopyExtent> read,
        Map<Reason, Advice> advice,
        RehearsalCoverage coverage,
        List<String> notes,
        List<String> warnings) {

    /**
     * @param verdicts of all statements so far, on all tables
     * @param reasons those so far on the tables that it changes; for the last statement, on all
     */
    public record Step(
            FileStatement statement, Attempt attempt, Map<TableConsumer, Verdict> verdicts, List<Reason> reasons) {
        public Optional<TableName> table() {
            return statement.parsed().changed().stream().findFirst();
        }
    }

    /**
     * @param extent empty for a view
     * @param totals empty if they are not known
     */
    public record Table(
            TableName name,
            Map<TableConsumer, Verdict> verdicts,
            Optional<CopyExtent> extent,
            List<ColumnHistory> columns,
            Optional<ValueLedger.Totals> totals,
            List<DefinitionChange> definition) {}

    /** For a pull request that adds no migration. */
    public static Rehearsal ofNothing(String title, String why, List<String> warnings) {
        return notRun(title, List.of(), List.of(why), warnings);
    }

    /** For a migration that no tool would deploy. */
    public static Rehearsal ofConflicts(List<Deployment.Conflict> conflicts, String title, List<String> warnings) {
        List<Step> steps = conflicts.stream()
                .map(conflict -> new Step(
                        conflict.statement(),
                        Attempt.notRehearsed(conflict.why()),
                        Maps.toMap(TableConsumer.rehearsedAnd(List.of()), _ -> Verdict.UNKNOWN),
                        List.of()))
                .toList();
        return notRun(title, steps, List.of(), warnings);
    }

    private static Rehearsal notRun(String title, List<Step> steps, List<String> notes, List<String> warnings) {
        return new Rehearsal(
                title,
                Optional.empty(),
                Optional.empty(),
                EngineName.TRINO,
                List.of(),
                steps,
                0,
                List.of(),
                Map.of(),
                Map.of(),
                RehearsalCoverage.NONE,
                notes,
                warnings);
    }

    public Map<TableConsumer, Verdict> verdicts() {
        return steps.isEmpty()
                ? Maps.toMap(TableConsumer.rehearsedAnd(List.of()), _ -> Verdict.SAFE)
                : steps.getLast().verdicts();
    }

    /** As they stand after the last statement, the worst first. */
    public List<Reason> reasons() {
        return steps.isEmpty() ? List.of() : steps.getLast().reasons();
    }

    /** The statement past which the rehearsal could not go. */
    public Optional<Step> stop() {
        return Streams.findLast(steps.stream()).filter(step -> step.attempt().ends());
    }
}

package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.fieldproof.base.Progress;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.MigrationRunner;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.command.rehearse.values.Count;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.DigestedRows;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RowComparison;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.ViewGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Runs the undo on the copy, the last changeset first, and compares the end with the start. */
final class UndoChecks {
    private final Migration migration;
    private final RequiredChecks required;
    private final CopyAtStart start;
    private final RelationState.Reader relations;
    private final MigrationRunner runner;
    private final CopyChecks onCopy;
    private final WriteChecks writes;
    private final Map<TableName, RelationState> atStart = new LinkedHashMap<>();
    private final Map<Migration.Undo, Map<TableName, RelationState>> beforeEach = new HashMap<>();
    /** For each relation, the first undo that did not bring it back to where its changeset had found it. */
    private final Map<TableName, Migration.Undo> firstMiss = new HashMap<>();

    private final List<Tried> tried = new ArrayList<>();
    private final Map<TableName, RelationState> atEnd = new HashMap<>();
    private Lineage lineage;

    /** @param gaps what leaves open whether the source would take the statement */
    private record Tried(Migration.Undo undo, StatementResult result, List<Gap> gaps) {}

    UndoChecks(CheckContext context, CopyAtStart start, CopyChecks onCopy) {
        this.migration = context.plan().migration();
        this.required = context.required();
        this.start = start;
        this.relations =
                new RelationState.Reader(context.copy(), context.pipeline().queries());
        this.runner = context.runner();
        this.onCopy = onCopy;
        this.writes = new WriteChecks(context.plan());
        this.lineage = start.lineage();
        for (Migration.Undo undo : migration.undo()) {
            for (TableName name : affected(undo)) {
                atStart.computeIfAbsent(name, _ -> relations.read(name, lineage));
            }
        }
    }

    /** What a changeset and its undo change, and the source's views on that. */
    private Set<TableName> affected(Migration.Undo undo) {
        ViewGraph views = start.lineage().views();
        Set<TableName> changed = undo.changed();
        return Sets.union(
                changed,
                Sets.filter(
                        views.reads().keySet(), view -> !Collections.disjoint(views.beneath(Set.of(view)), changed)));
    }

    /** For each statement of the migration, before it runs. */
    void before(FileStatement statement, Lineage now) {
        for (Migration.Undo undo : migration.undo()) {
            if (undo.forward().getFirst().equals(statement)) {
                beforeEach.put(
                        undo,
                        Maps.toMap(
                                affected(undo),
                                name -> relations.read(name, now).withoutRows()));
            }
        }
    }

    /** Up to the statement that ends the undo, if one does. */
    List<StatementResult> run(Lineage migrated, Progress progress) {
        lineage = migrated;
        for (Migration.Undo undo : migration.undo()) {
            progress.update(
                    "Undoing", migration.undo().indexOf(undo), migration.undo().size());
            for (FileStatement statement : undo.statements()) {
                StatementResult result = runner.run(statement, lineage);
                int index = migration.statements().size() + tried.size();
                tried.add(new Tried(
                        undo,
                        result,
                        result.gaps().isEmpty() ? onCopy.onAllRows(index, result, lineage) : result.gaps()));
                if (result.attempt().ends()) {
                    return Lists.transform(tried, Tried::result);
                }
                lineage = lineage.after(result);
            }
            requireNonNull(beforeEach.get(undo)).forEach((name, before) -> {
                RelationState now = relations.read(name, lineage);
                atEnd.put(name, now);
                if (before.isLike(now)) {
                    firstMiss.remove(name);
                } else {
                    firstMiss.putIfAbsent(name, undo);
                }
            });
        }
        return Lists.transform(tried, Tried::result);
    }

    /** Gives each statement the record of its undo. */
    List<StatementEvidence> addTo(List<StatementEvidence> forward, Optional<SourceQuestions> source) {
        if (migration.undo().isEmpty()) {
            return forward;
        }
        Map<FileStatement, Evidence> records = new HashMap<>();
        BiConsumer<FileStatement, Evidence> blame =
                (statement, found) -> records.merge(statement, found, Evidence::and);
        if (checkStatements(source, blame)) {
            atStart.forEach((name, before) -> compare(name, before, source, blame));
        } else {
            Gap gap = new Gap(
                    Gap.Kind.UNDO_NOT_REHEARSED,
                    "the undo did not run to its end, so nothing was compared with the start");
            migration.undo().stream()
                    .filter(undo -> undo.forward().stream()
                            .map(records::get)
                            .allMatch(found -> found == null || found.equals(Evidence.NO_HARM)))
                    .forEach(undo -> blame.accept(undo.forward().getFirst(), Evidence.missing(gap)));
        }
        List<StatementEvidence> steps = new ArrayList<>();
        for (StatementEvidence step : forward) {
            steps.add(step.with(
                    required.undone(steps.size()),
                    records.getOrDefault(step.result().statement(), Evidence.NO_HARM)));
        }
        return steps;
    }

    /** Whether the undo ran to its end. */
    private boolean checkStatements(Optional<SourceQuestions> source, BiConsumer<FileStatement, Evidence> blame) {
        int index = migration.statements().size();
        for (Tried step : tried) {
            FileStatement statement = step.result().statement();
            TableName table = Iterables.getFirst(
                    Iterables.concat(statement.parsed().changed(), step.undo().changed()),
                    required.undone(0).table());
            FileStatement forward = UndoBlame.among(step.undo().forward(), table, Optional.empty());
            Attempt attempt = step.result().attempt();
            Optional<String> error = attempt.error();
            if (attempt.status() == Attempt.Status.NOT_REHEARSED) {
                Gap gap = new Gap(
                        Gap.Kind.UNDO_NOT_REHEARSED,
                        "the undo at " + statement.place() + " was not tried (" + error.orElse("") + ")");
                blame.accept(forward, Evidence.missing(gap));
            } else if (attempt.ends()) {
                blame.accept(
                        forward,
                        breaks(
                                table,
                                new Cause.UndoFails(
                                        statement.place(), error.orElse("a table that Trino cannot load"))));
            } else {
                Evidence onAllRows = onAllRows(index, step, table, source);
                blame.accept(forward, onAllRows);
                if (!onAllRows.impacts().isEmpty()) {
                    return false;
                }
            }
            if (attempt.ends()) {
                return false;
            }
            index++;
        }
        return true;
    }

    private Evidence onAllRows(int index, Tried step, TableName table, Optional<SourceQuestions> source) {
        Evidence ofCopy = Evidence.except(step.gaps());
        if (source.isEmpty() || step.gaps().stream().noneMatch(Gap::isOfSample)) {
            return ofCopy;
        }
        FileStatement statement = step.result().statement();
        try {
            return Evidence.except(writes.gaps(
                    index,
                    source.get()
                            .run(index, statement)
                            .map(Simulation.Written::partitions)
                            .orElse(0L)));
        } catch (NoAnswerException e) {
            return e.failure()
                    .map(error -> breaks(
                            table,
                            new Cause.UndoFails(
                                    statement.place(), Disclosure.HIDDEN.describe(error) + ", on a row of the source")))
                    .orElseGet(() -> SourceQuestions.unanswered(ofCopy, e));
        }
    }

    private void compare(
            TableName name,
            RelationState before,
            Optional<SourceQuestions> source,
            BiConsumer<FileStatement, Evidence> blame) {
        RelationState after = requireNonNull(atEnd.get(name));
        Migration.Undo undo = firstMiss.containsKey(name)
                ? firstMiss.get(name)
                : Iterables.find(migration.undo(), each -> affected(each).contains(name));
        List<Difference> differences = new ArrayList<>(before.definitionChanges(after));
        if (before instanceof RelationState.Table was && after instanceof RelationState.Table is) {
            Count rows = rows(name, was, is, source);
            rows.changes().ifPresent(changes -> differences.addAll(Difference.of(changes)));
            blame.accept(
                    UndoBlame.among(undo.forward(), name, Optional.empty()),
                    Evidence.except(rows.gaps()).and(newMisreads(name)));
        }
        for (Difference difference : differences) {
            Optional<String> place = undo.statements().isEmpty()
                    ? Optional.empty()
                    : Optional.of(UndoBlame.among(undo.statements(), name, Optional.of(difference))
                            .place());
            blame.accept(
                    UndoBlame.among(undo.forward(), name, Optional.of(difference)),
                    breaks(name, new Cause.NotUndone(place, difference)));
        }
        if (!differences.isEmpty()) {
            doubtEarlier(undo, name, blame);
        }
    }

    /** A difference that is accepted for one changeset may hide another that an earlier changeset has left. */
    private void doubtEarlier(Migration.Undo missed, TableName name, BiConsumer<FileStatement, Evidence> blame) {
        if (missed.forward().stream()
                .flatMap(statement -> statement.directives().acceptances().stream())
                .noneMatch(acceptance -> acceptance.consumer().equals(TableConsumer.UNDO))) {
            return;
        }
        Gap gap = new Gap(
                Gap.Kind.UNDO_NOT_REHEARSED,
                "a later change of " + name.table() + " cannot be undone, so it is not known whether this one can");
        for (Migration.Undo earlier :
                Iterables.skip(migration.undo(), migration.undo().indexOf(missed) + 1)) {
            if (earlier.changed().contains(name)) {
                blame.accept(UndoBlame.among(earlier.forward(), name, Optional.empty()), Evidence.missing(gap));
            }
        }
    }

    private Count rows(
            TableName name, RelationState.Table was, RelationState.Table is, Optional<SourceQuestions> source) {
        Optional<RowChanges> seen = was.rows()
                .flatMap(before ->
                        is.rows().map(after -> RowComparison.ofValues(DigestedRows.byName(before, after), Set.of())));
        Set<TableName> samples = Sets.union(start.lineage().samples(Set.of(name)), lineage.samples(Set.of(name)));
        QueryTrial.Basis basis = lineage.basis(Set.of(name));
        // With the same field ids and no write, the rows that were not copied need no comparison.
        boolean sameValues = lineage.isUnchangedSince(start.lineage(), Set.of(name))
                && Change.between(was.metadata().schema(), is.metadata().schema()).stream()
                        .noneMatch(change -> change instanceof Change.Dropped);
        if (seen.isPresent() && (samples.isEmpty() ? basis == QueryTrial.Basis.ALL_ROWS : sameValues)) {
            return Count.exact(seen.get());
        }
        Gap gap = samples.isEmpty()
                ? new Gap(
                        Gap.Kind.UNDO_NOT_REHEARSED,
                        "the rows of " + name.table() + " could not be compared after the undo")
                : lineage.gap("the undo", samples);
        // Another snapshot has another sample.
        boolean real = basis == QueryTrial.Basis.SAMPLE
                && migration.forwardAndBack().stream()
                        .allMatch(statement -> statement.parsed().travels().isEmpty());
        Count ofCopy = new Count(real ? seen : Optional.empty(), List.of(gap), List.of());
        try {
            return source.isPresent()
                    ? Count.exact(
                            source.get().sinceStart(name, migration.statements().size() + tried.size()))
                    : ofCopy;
        } catch (NoAnswerException e) {
            return ofCopy.with(SourceQuestions.unanswered(gap, e));
        }
    }

    /** A table can be as it was in every other way, and yet be misread, as after a column's drop and return. */
    private Evidence newMisreads(TableName name) {
        List<Mismatch> old = Optional.ofNullable(start.tables().get(name))
                .map(table -> table.state().crossCheck().mismatches())
                .orElse(List.of());
        return Evidence.whole(Streams.findLast(tried.stream()
                        .map(Tried::result)
                        .filter(result -> result.intent() instanceof Intent.OnTable intent
                                && intent.target().equals(name))
                        .flatMap(result -> result.after().stream()))
                .stream()
                .flatMap(table -> table.crossCheck().mismatches().stream())
                .filter(mismatch -> !mismatch.travels() && old.stream().noneMatch(mismatch::repeats))
                .limit(1)
                .map(mismatch -> new Impact(
                        name,
                        TableConsumer.UNDO,
                        mismatch.field(),
                        Verdict.BREAKS,
                        new Cause.Misread(mismatch, Optional.empty())))
                .toList());
    }

    private static Evidence breaks(TableName table, Cause cause) {
        return Evidence.of(new Impact(table, TableConsumer.UNDO, Optional.empty(), Verdict.BREAKS, cause));
    }
}

package dev.fieldproof.workspace;

import dev.fieldproof.check.AutomaticChecks;
import dev.fieldproof.check.ChangedTable;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CheckKind;
import dev.fieldproof.check.ComparedRead;
import dev.fieldproof.check.CrossCheck;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.check.NamedReader;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Sends statements, and observes and checks what each did. Only those on a {@link ThrowawayState} do not come this way. */
public final class Pipeline {

    private final Tables tables;
    private final CrossChecker crossChecker;
    private final ConsumerQueries queries;

    public Pipeline(Workspace workspace, Tables tables, List<NamedReader> readers) {

        this.tables = tables;
        this.crossChecker = new CrossChecker(
                readers, workspace.observer()::files, workspace.observer().contents());
        this.queries = new ConsumerQueries(workspace, tables);
    }

    /** What is tried again after each statement. Views that pass through here are added by themselves. */
    public ConsumerQueries queries() {
        return queries;
    }

    /** Finds what readers get wrong on these fields already, so that no later statement is blamed for it. */
    public CrossChecker.Result baseline(Observation table, Set<Integer> fields) {
        CrossChecker.Result result = crossChecker.afterWrite(table, CrossCheck.pending(fields));
        tables.put(TableState.of(table).with(result.state()));
        tables.touch(table.name());
        return result;
    }

    /**
     * @param filters chooses the changed fields that the cross-check filters on, if the statement changes no column
     * @throws DamagedFileException if the statement's table can no longer be read from the store
     */
    public Transition apply(
            SqlConnection connection,
            ParsedStatement statement,
            Duration timeout,
            CrossCheckMode mode,
            Function<TableState, Set<Integer>> filters) {
        return new Application(connection, statement, timeout, mode, filters).run();
    }

    /** For a verdict on a table whose last statement was not cross-checked. What this finds fails no check. */
    public TableState crossChecked(TableState table) {
        Optional<TableState> live =
                tables.seen(table.table().name()).filter(seen -> seen.uuid().equals(table.uuid()));
        if (table.isCrossChecked() || live.isEmpty()) {
            return table;
        }
        return tables.put(live.get()
                .with(crossChecker
                        .afterWrite(live.get().table(), table.crossCheck())
                        .state()));
    }

    /** Compares each reader with the oracle, on a table whose statements were not cross-checked one by one. It fails no check. */
    public List<ComparedRead> compare(ChangedTable change) {
        return crossChecker.compare(change);
    }

    /** What the readers get wrong when they travel to a snapshot and filter on these fields. It fails no check. */
    public List<Mismatch> travel(Observation table, Metadata.Snapshot snapshot, Set<Integer> fields) {
        return crossChecker.atSnapshot(table, snapshot, fields);
    }

    private final class Application {
        private final SqlConnection connection;
        private final ParsedStatement statement;
        private final Duration timeout;
        private final CrossCheckMode mode;
        private final Function<TableState, Set<Integer>> filters;
        private final Optional<TableState> before;
        private final Map<String, TableState> allBefore;
        private final List<Check> checks = new ArrayList<>();
        private List<Mismatch> mismatches = List.of();
        private Optional<TableState> unloadable = Optional.empty();

        Application(
                SqlConnection connection,
                ParsedStatement statement,
                Duration timeout,
                CrossCheckMode mode,
                Function<TableState, Set<Integer>> filters) {
            this.connection = connection;
            this.filters = filters;
            this.statement = statement;
            this.timeout = timeout;
            this.mode = mode;
            this.before =
                    statement.intent() instanceof Intent.OnTable intent ? tables.get(intent.table()) : Optional.empty();
            this.allBefore = tables.byUuid();
        }

        Transition run() {
            Map<String, QueryTrial> queriesBefore = queries.trials();
            Outcome outcome = connection.execute(statement.sql(), timeout);
            try {
                switch (outcome) {
                    case Outcome.Stopped _ -> tables.loseTrack();
                    case Outcome.Refused _ -> afterRefusal();
                    case Outcome.Rows _, Outcome.Updated _ -> afterSuccess();
                }
            } catch (CannotCheckException e) {
                checks.add(Check.automatic(CheckKind.OBSERVATION).skipped(String.valueOf(e.getMessage())));
            }
            Map<String, TableState> allAfter = tables.byUuid();
            unloadable.ifPresent(table -> allAfter.put(table.uuid(), table));
            return new Transition(
                    statement, outcome, allBefore, allAfter, queriesBefore, queries.trials(), checks, mismatches);
        }

        private void afterRefusal() {
            if (statement.intent() instanceof Intent.OnTable intent) {
                Optional<Observation> after =
                        tables.observe(intent.table(), before).map(TableState::table);
                after.ifPresent(table -> tables.touch(table.name()));
                checks.addAll(AutomaticChecks.afterRefusal(before.map(TableState::table), after));
            }
        }

        private void afterSuccess() {
            if (statement.intent() instanceof Intent.Query) {
                return;
            }
            Optional<TableState> after = Optional.empty();
            if (statement.intent() instanceof Intent.OnTable intent) {
                after = observe(intent).map(table -> check(intent, table));
            } else {
                tables.observeAllIfUnsure();
            }
            if (unloadable.isEmpty()) {
                Optional<Field> changed =
                        after.flatMap(is -> before.filter(_ -> statement.intent() instanceof Intent.OnColumn)
                                .flatMap(was -> Change.firstField(
                                        was.table().schema(), is.table().schema())));
                queries.after(statement, changed, timeout, mode);
            }
        }

        private Optional<TableState> observe(Intent.OnTable intent) {
            tables.forget(intent.table());
            TableName name = intent.target();
            try {
                return intent instanceof Intent.Drop ? Optional.empty() : tables.observe(name, before);
            } catch (CannotCheckException | DamagedFileException e) {
                mismatches = before.isPresent() && crossChecks(intent) ? crossChecker.failuresToLoad(name) : List.of();
                if (mismatches.isEmpty()) {
                    throw e;
                }
                tables.loseTrack();
                mismatches.forEach(failure -> checks.add(failure.toCheck(List.of())));
                unloadable = before.map(table -> table.withLoadFailures(mismatches));
                return Optional.empty();
            }
        }

        private TableState check(Intent.OnTable intent, TableState found) {
            tables.touch(found.table().name());
            Observation after = intent instanceof Intent.OnColumn ? tables.recheck(found.table()) : found.table();
            checks.addAll(AutomaticChecks.afterSuccess(intent, before.map(TableState::table), after));
            CrossCheck known = found.crossCheck();
            if ((before.isPresent() || crossesEngines()) && crossChecks(intent)) {
                CrossChecker.Result result = before.isPresent() && intent instanceof Intent.OnColumn change
                        ? crossChecker.afterChange(before.get().table().schema(), after, change.column(), known, mode)
                        : crossChecker.afterWrite(after, known.withChanged(filters.apply(found)));
                allBefore.computeIfPresent(
                        found.uuid(),
                        (_, was) ->
                                was.with(crossChecker.inHindsight(was.table(), was.crossCheck(), result.mismatches())));
                checks.addAll(result.checks());
                mismatches = result.mismatches();
                known = result.state();
            } else if (mode != CrossCheckMode.OFF && !known.mismatches().isEmpty()) {
                // A write can fix a defect, and a later change that brings it back must be blamed for it.
                known = crossChecker.afterWrite(after, known).state();
            }
            return tables.put(found.with(after).with(known));
        }

        /** What one engine wrote, another may fail to read with no change of a column. */
        private boolean crossesEngines() {
            return crossChecker.readers().size() > 1 || !(connection instanceof Session);
        }

        private boolean crossChecks(Intent intent) {
            return switch (mode) {
                case OFF -> false;
                case CHANGES -> intent instanceof Intent.OnColumn || crossesEngines();
                case EVERY_STATEMENT, HISTORY -> true;
            };
        }
    }
}

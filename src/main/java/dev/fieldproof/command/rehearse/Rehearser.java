package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.ServerInfo;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.workspace.ConsumerQueries;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One rehearsal: makes the copy, runs the statements on it, and judges it after each. */
public final class Rehearser {
    private final SourceTable original;
    private final LocalCopy stage;
    private final Workspace workspace;
    private final Set<String> notes = new LinkedHashSet<>();
    /** The table's name as the source would have it after the statements so far. */
    private TableName name;

    private Rehearser(SourceTable original, LocalCopy stage) {
        this.original = original;
        this.stage = stage;
        this.name = original.name();
        this.workspace = stage.workspace(Migration.beside(name));
    }

    /** @param local never the source, unless the source is the local stack */
    public static Rehearsal rehearse(SourceTable original, Migration plan, Workspaces local, Progress progress) {
        try (LocalCopy stage = new LocalCopy(local)) {
            Rehearser rehearser = new Rehearser(original, stage);
            // Apart, so that the migration's SET SESSION cannot sway the checks.
            try (TrinoSession migration = rehearser.workspace.connect();
                    TrinoSession checks = rehearser.workspace.connect()) {
                rehearser.copy(plan, local.store(), checks);
                return rehearser.run(plan, local.server(), migration, checks, progress);
            }
        } catch (UnloadableException e) {
            throw new EnvironmentException("Cannot load the copy of " + original.name() + ": " + e.getMessage(), e);
        } finally {
            progress.clear();
        }
    }

    private void copy(Migration plan, ObjectStore local, TrinoSession session) {
        String location = workspace.location() + "/table";
        String metadataFile = original.copyTo(local, location, plan.data());
        session.require(Stream.of(
                        workspace.schema(),
                        name.table(),
                        location,
                        metadataFile.substring(metadataFile.lastIndexOf('/') + 1))
                .map(Sql::string)
                .collect(joining(", ", "CALL system.register_table(", ")")));
        notes.addAll(original.notes(plan.data()));
    }

    private Rehearsal run(
            Migration plan, ServerInfo local, TrinoSession migration, TrinoSession checks, Progress progress)
            throws UnloadableException {
        List<ReferencedTables> statements = plan.migration().statements(Migration.beside(name));
        Observation start = observe();
        ConsumerQueries trials = new ConsumerQueries(stage, checks, notes::add);
        trials.addViews(original.surroundings());
        plan.queries().forEach(file -> trials.addQueries(file, name));
        EngineCheck engine = new EngineCheck(
                checks,
                workspace.observer(),
                start,
                changedColumns(statements),
                note -> notes.add(stage.inSourceNames(note)));
        Harms harms = new Harms(start.metadata(), original.footerCounts());

        List<Rehearsal.Step> steps = new ArrayList<>();
        Observation now = start;
        FooterCounts files = original.footerCounts();
        List<Harm> soFar = List.of();
        for (ReferencedTables statement : statements) {
            progress.update("Rehearsing", steps.size(), statements.size());
            Optional<String> error = refusal(statement).or(() -> apply(statement, migration));
            if (error.isPresent()) {
                steps.add(new Rehearsal.Step(statement.sql(), error, soFar));
                break;
            }
            Observation before = now;
            try {
                now = observe();
            } catch (UnloadableException e) {
                List<Failure> lost = List.of(new Failure(
                        Optional.empty(),
                        "Trino accepts the statement, and then cannot load the table: " + e.getMessage()));
                steps.add(new Rehearsal.Step(statement.sql(), error, harms.of(now.metadata(), files, lost, lost)));
                break;
            }
            files = harms.files(now.addedSince(Optional.of(start)));
            soFar = harms.of(
                    now.metadata(), files, inSourceNames(engine.failures(now)), sqlFailures(trials, before, now));
            steps.add(new Rehearsal.Step(statement.sql(), error, soFar));
        }
        return new Rehearsal(
                original.title(),
                original.trino().map(ServerInfo::version),
                local.version(),
                steps,
                statements.size() - steps.size(),
                ColumnHistory.of(now.metadata(), files),
                List.copyOf(notes));
    }

    private List<Failure> sqlFailures(ConsumerQueries trials, Observation before, Observation now) {
        List<Failure> failures = new ArrayList<>(trials.failures(Change.between(before.schema(), now.schema()).stream()
                .map(Change::field)
                .findFirst()));
        if (!name.equals(original.name())) {
            failures.add(
                    new Failure(Optional.empty(), "SQL that names the table fails: it is renamed to " + name.table()));
        }
        return failures;
    }

    private List<Failure> inSourceNames(List<Failure> failures) {
        return failures.stream()
                .map(failure -> failure.map(stage::inSourceNames))
                .toList();
    }

    private Optional<String> refusal(ReferencedTables statement) {
        return Optional.ofNullable(
                        switch (statement.intent()) {
                            case Intent.OnTable other
                            when !other.table().equals(name) ->
                                "it acts on another table, " + other.table() + ", and only " + name + " is rehearsed";
                            case Intent.Create _, Intent.Drop _ ->
                                "it drops or replaces the table, which leaves nothing to compare";
                            case Intent.Import _ -> "it brings in files that the copy does not have";
                            case Intent.Rename rename
                            when !Migration.beside(rename.to()).equals(Migration.beside(name)) ->
                                "it moves the table to another schema";
                            case Intent.OnTable _, Intent.None _ -> null;
                        })
                .map("Cannot rehearse this statement: "::concat);
    }

    /** Gives Trino's error, if there is one. */
    private Optional<String> apply(ReferencedTables statement, TrinoSession session) {
        if (statement.isUse()) {
            // Each later statement knows its namespace already.
            return Optional.empty();
        }
        TableName next = statement.intent() instanceof Intent.Rename rename ? rename.to() : name;
        stage.place(next);
        Outcome outcome = stage.run(session, statement);
        if (outcome instanceof Outcome.Refused refused) {
            return Optional.of(stage.inSourceNames(refused.describe()));
        }
        if (outcome instanceof Outcome.Stopped(String reason) && !statement.isQuery()) {
            throw new EnvironmentException("Cannot finish " + statement.sql() + ": " + reason);
        }
        name = next;
        return Optional.empty();
    }

    private Observation observe() throws UnloadableException {
        TableName copy = stage.place(name);
        return switch (workspace.locate(copy)) {
            case Catalog.Found(String metadataFile) -> workspace.observer().observe(copy, metadataFile);
            case Catalog.Failed(String reason) -> throw new UnloadableException(stage.inSourceNames(reason));
            case Catalog.Absent _ ->
                throw new EnvironmentException("Cannot load the copy of " + name + ": it is gone from the local stack");
        };
    }

    private static final class UnloadableException extends Exception {
        UnloadableException(String reason) {
            super(reason);
        }
    }

    private static List<FieldPath> changedColumns(List<ReferencedTables> statements) {
        return statements.stream()
                .flatMap(statement -> statement.intent() instanceof Intent.OnColumn change
                        ? Stream.of(change.column())
                        : Stream.empty())
                .toList();
    }
}

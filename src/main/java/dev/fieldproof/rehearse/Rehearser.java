package dev.fieldproof.rehearse;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.run.Bench;
import dev.fieldproof.run.Sandbox;
import dev.fieldproof.sql.Intent;
import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.table.Census;
import dev.fieldproof.table.Change;
import dev.fieldproof.table.ColumnLife;
import dev.fieldproof.table.FieldPath;
import dev.fieldproof.table.Observation;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Catalog;
import dev.fieldproof.trino.Outcome;
import dev.fieldproof.trino.Server;
import dev.fieldproof.trino.TrinoSession;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One rehearsal: makes the copy, runs the statements on it, and judges it after each. */
public final class Rehearser {
    private final Original original;
    private final Stage stage;
    private final Sandbox sandbox;
    private final Set<String> notes = new LinkedHashSet<>();
    /** The table's name as the source would have it after the statements so far. */
    private TableName name;

    private Rehearser(Original original, Stage stage) {
        this.original = original;
        this.stage = stage;
        this.name = original.name();
        this.sandbox = stage.sandbox(Plan.beside(name));
    }

    /** @param local never the source, unless the source is the local stack */
    public static Rehearsal rehearse(Original original, Plan plan, Bench local, Progress progress) {
        try (Stage stage = new Stage(local)) {
            Rehearser rehearser = new Rehearser(original, stage);
            // Apart, so that the migration's SET SESSION cannot sway the checks.
            try (TrinoSession migration = rehearser.sandbox.connect();
                    TrinoSession checks = rehearser.sandbox.connect()) {
                rehearser.copy(plan, local.store(), checks);
                return rehearser.run(plan, local.server(), migration, checks, progress);
            }
        } catch (UnloadableException e) {
            throw new EnvironmentException("Cannot load the copy of " + original.name() + ": " + e.getMessage(), e);
        } finally {
            progress.clear();
        }
    }

    private void copy(Plan plan, ObjectStore local, TrinoSession session) {
        String location = sandbox.location() + "/table";
        String metadataFile = original.copyTo(local, location, plan.data());
        session.require(Stream.of(
                        sandbox.schema(),
                        name.table(),
                        location,
                        metadataFile.substring(metadataFile.lastIndexOf('/') + 1))
                .map(Sql::string)
                .collect(joining(", ", "CALL system.register_table(", ")")));
        notes.addAll(original.notes(plan.data()));
    }

    private Rehearsal run(Plan plan, Server local, TrinoSession migration, TrinoSession checks, Progress progress)
            throws UnloadableException {
        List<Mentions> statements = plan.migration().statements(Plan.beside(name));
        Observation start = observe();
        Trials trials = new Trials(stage, checks, notes::add);
        trials.addViews(original.surroundings());
        plan.queries().forEach(file -> trials.addQueries(file, name));
        EngineCheck engine = new EngineCheck(
                checks,
                sandbox.observer(),
                start,
                changedColumns(statements),
                note -> notes.add(stage.inSourceNames(note)));
        Harms harms = new Harms(start.metadata(), original.census());

        List<Rehearsal.Step> steps = new ArrayList<>();
        Observation now = start;
        Census files = original.census();
        List<Harm> soFar = List.of();
        for (Mentions statement : statements) {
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
                original.trino().map(Server::version),
                local.version(),
                steps,
                statements.size() - steps.size(),
                ColumnLife.of(now.metadata(), files),
                List.copyOf(notes));
    }

    private List<Failure> sqlFailures(Trials trials, Observation before, Observation now) {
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

    private Optional<String> refusal(Mentions statement) {
        return Optional.ofNullable(
                        switch (statement.intent()) {
                            case Intent.OnTable other
                            when !other.table().equals(name) ->
                                "it acts on another table, " + other.table() + ", and only " + name + " is rehearsed";
                            case Intent.Create _, Intent.Drop _ ->
                                "it drops or replaces the table, which leaves nothing to compare";
                            case Intent.Import _ -> "it brings in files that the copy does not have";
                            case Intent.Rename rename
                            when !Plan.beside(rename.to()).equals(Plan.beside(name)) ->
                                "it moves the table to another schema";
                            case Intent.OnTable _, Intent.None _ -> null;
                        })
                .map("Cannot rehearse this statement: "::concat);
    }

    /** Gives Trino's error, if there is one. */
    private Optional<String> apply(Mentions statement, TrinoSession session) {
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
        return switch (sandbox.locate(copy)) {
            case Catalog.Found(String metadataFile) -> sandbox.observer().observe(copy, metadataFile);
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

    private static List<FieldPath> changedColumns(List<Mentions> statements) {
        return statements.stream()
                .flatMap(statement -> statement.intent() instanceof Intent.OnColumn change
                        ? Stream.of(change.column())
                        : Stream.empty())
                .toList();
    }
}

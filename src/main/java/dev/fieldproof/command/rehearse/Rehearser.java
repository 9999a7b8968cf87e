package dev.fieldproof.command.rehearse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.CrossCheck;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.NamedReader;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.TableCopy;
import dev.fieldproof.workspace.Pipeline;
import dev.fieldproof.workspace.Tables;
import dev.fieldproof.workspace.Transition;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One rehearsal: makes the copy, runs the statements on it, and judges it after each. */
public final class Rehearser {
    private final SourceTable source;
    private final LocalCopy copy;
    private final Workspace workspace;
    private final Session session;
    private final Tables tables;
    private final Pipeline pipeline;
    private final Set<String> notes = new LinkedHashSet<>();
    private final SetMultimap<Integer, String> paths = HashMultimap.create();

    /** The table's name as the source would have it after the statements so far. */
    private TableName name;

    private Rehearser(SourceTable source, LocalCopy copy, Session session, List<NamedReader> readers) {
        this.source = source;
        this.copy = copy;
        this.name = source.name();
        this.workspace = copy.workspace(name.namespace());
        this.session = session;
        this.tables = new Tables(workspace);
        this.pipeline = new Pipeline(workspace, session, tables, readers);
    }

    /** @param local never the source, unless the source is the local stack */
    public static Rehearsal rehearse(SourceTable source, Migration plan, Workspaces local, Progress progress) {
        try (LocalCopy copy = new LocalCopy(local);
                Session migration = copy.workspace(source.name().namespace()).connect();
                // Apart, so that the migration's SET SESSION cannot sway the checks.
                Session checks = copy.workspace(source.name().namespace()).connect()) {
            return new Rehearser(source, copy, migration, List.of(checks.reader())).run(plan, local, progress);
        } finally {
            progress.clear();
        }
    }

    private Rehearsal run(Migration plan, Workspaces local, Progress progress) {
        List<ParsedStatement> statements = plan.migration().statements(name.namespace());
        CopyEvidence evidence = prepare(plan, statements, local.store());
        List<Rehearsal.Step> steps = new ArrayList<>();
        for (ParsedStatement statement : statements) {
            progress.update("Rehearsing", steps.size(), statements.size());

            // After a USE, each later statement knows its namespace already.

            Optional<String> error = refusal(statement)
                    .or(() -> statement.isUse()
                            ? Optional.empty()
                            : attempt(statement, steps.size() + 1, plan.data(), evidence));
            error.ifPresent(_ -> evidence.add(Gap.REFUSAL));
            learnPaths(evidence.now().table());
            steps.add(new Rehearsal.Step(statement.sql(), error, evidence.assessment()));
            if (error.isPresent() || !evidence.now().loadFailures().isEmpty()) {
                break;
            }
        }
        LocalCopy.SourceNames names = copy.sourceNames();
        return new Rehearsal(
                source.title(),
                source.trino().map(Engine.ServerInfo::version),
                local.engine().server().version(),
                steps,
                statements.size() - steps.size(),
                ColumnHistory.of(evidence.now().table().metadata(), evidence.footerCounts()),
                paths,
                names,
                notes.stream().map(names::in).toList());
    }

    private CopyEvidence prepare(Migration plan, List<ParsedStatement> statements, ObjectStore local) {
        String location = workspace.location() + "/table";
        TableCopy.Result copied = source.copyTo(local, location, plan.data());
        session.require(workspace.dialect().register(copy.place(name), location, copied.metadataFile()));
        notes.addAll(source.notes(copied, plan.data()));
        baseline(workspace.observer().observe(copy.place(name), copied.metadataFile()), statements);
        CopyEvidence evidence = new CopyEvidence(source, tables.last().orElseThrow(), source.isAllIn(copied));
        source.gaps(copied).forEach(evidence::add);
        new SourceConsumers(copy, session, workspace.dialect(), pipeline.queries(), plan, evidence::add)
                .watch(source, notes::add);
        return evidence;
    }

    /** Today's defects of the columns that the migration will change are not its doing. */
    private void baseline(Observation start, List<ParsedStatement> statements) {
        learnPaths(start);
        Set<Integer> named = new HashSet<>();
        for (ParsedStatement statement : statements) {
            if (statement.intent() instanceof Intent.OnColumn change) {
                start.schema().field(change.column()).ifPresent(field -> named.add(field.id()));
            }
        }
        CrossChecker.Result result = pipeline.baseline(start, named);
        result.mismatches().forEach(mismatch -> notes.add("Before the migration already: " + mismatch.summary() + "."));
        noteLimits(result.state());
    }

    private Optional<String> refusal(ParsedStatement statement) {
        return Optional.ofNullable(
                        switch (statement.intent()) {
                            case Intent.OnTable other
                            when !other.table().equals(name) ->
                                "it acts on another table, " + other.table() + ", and only " + name + " is rehearsed";
                            case Intent.Create _, Intent.Drop _ ->
                                "it drops or replaces the table, which leaves nothing to compare";
                            case Intent.Import _ -> "it brings in files that the copy does not have";
                            case Intent.Rename rename
                            when !rename.to().namespace().equals(name.namespace()) ->
                                "it moves the table to another schema";
                            case Intent.OnTable _, Intent.CreateView _, Intent.None _ -> null;
                        })
                .map("Cannot rehearse this statement: "::concat);
    }

    /** Gives the reason if the statement was refused. */
    private Optional<String> attempt(
            ParsedStatement statement, int number, Migration.Data data, CopyEvidence evidence) {
        try {
            Transition transition = apply(statement);
            evidence.add(number, transition);
            if (!(transition.outcome() instanceof Outcome.Refused refused)) {
                return Optional.empty();
            }
            boolean readsRows = statement.mayDeleteRows() || !statement.read().isEmpty();
            if (data != Migration.Data.NONE
                    || !readsRows
                    || !workspace.dialect().failsOnValue(refused)) {
                return Optional.of(copy.sourceNames().in(refused.describe()));
            }
            if (!statement.isQuery()) {
                evidence.add(new Gap(
                        Gap.Kind.NEEDS_REAL_ROWS,
                        "statement " + number + " fails on a generated value (" + refused.describe() + ")"));
            }
            return Optional.empty();
        } catch (LocalCopy.OutsideException e) {
            return Optional.of(copy.sourceNames().in(Words.reason(e)));
        }
    }

    private Transition apply(ParsedStatement statement) throws LocalCopy.OutsideException {
        TableName next = statement.intent() instanceof Intent.Rename rename ? rename.to() : name;
        copy.place(next);
        ParsedStatement local = copy.localize(statement, sql -> sql);
        session.useSchema(local.namespace().schema());
        Transition transition = pipeline.apply(local, Session.DEFAULT_TIMEOUT, CrossCheckMode.EVERY_STATEMENT);
        if (transition.outcome() instanceof Outcome.Stopped stopped && !statement.isQuery()) {
            throw new EnvironmentException("Cannot finish " + statement.sql() + ": " + stopped.reason());
        }
        transition.after().values().forEach(table -> noteLimits(table.crossCheck()));
        name = next;
        return transition;
    }

    private void noteLimits(CrossCheck crossCheck) {
        crossCheck
                .sampling()
                .forEach(limit -> notes.add("The cross-check did not compare all of the copy's rows: " + limit + "."));
    }

    private void learnPaths(Observation table) {
        table.schema()
                .fields()
                .forEach(field -> paths.put(field.id(), field.path().toString()));
    }
}

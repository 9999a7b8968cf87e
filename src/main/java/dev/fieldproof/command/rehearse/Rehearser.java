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
import dev.fieldproof.impact.Impacts;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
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
import java.util.stream.Stream;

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
        baseline(register(plan, local.store()), statements);
        new SourceConsumers(copy, session, workspace.dialect(), pipeline.queries(), notes::add)
                .watch(source, plan.queries());
        TableState start = tables.last().orElseThrow();
        TableState now = start;
        List<Rehearsal.Step> steps = new ArrayList<>();
        for (ParsedStatement statement : statements) {
            progress.update("Rehearsing", steps.size(), statements.size());
            Optional<String> error = refusal(statement);
            // After a USE, each later statement knows its namespace already.
            if (error.isEmpty() && !statement.isUse()) {
                try {
                    Transition transition = apply(statement);
                    error = transition.outcome() instanceof Outcome.Refused refused
                            ? Optional.of(copy.sourceNames().in(refused.describe()))
                            : Optional.empty();
                    now = Optional.ofNullable(transition.after().get(start.uuid()))
                            .orElseThrow(() -> new EnvironmentException(
                                    "Cannot load the copy of " + name + ": it is gone from the local stack"));
                } catch (LocalCopy.OutsideException e) {
                    error = Optional.of(copy.sourceNames().in(Words.reason(e)));
                }
            }
            learnPaths(now.table());
            List<LiveFile> files = Stream.concat(source.oneOfEachSchema().stream(), written(start, now).stream())
                    .toList();
            steps.add(new Rehearsal.Step(statement.sql(), error, Impacts.between(start, now, files)));
            if (error.isPresent() || !now.loadFailures().isEmpty()) {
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
                ColumnHistory.of(
                        now.table().metadata(), source.footerCounts().plus(FooterCounts.of(written(start, now)))),
                paths,
                names,
                notes.stream().map(names::in).toList());
    }

    /** The source's files stay, whatever the migration did to their few copies. These are what it adds to them. */
    private static List<LiveFile> written(TableState start, TableState now) {
        return now.table().addedSince(Optional.of(start.table()));
    }

    private Observation register(Migration plan, ObjectStore local) {
        String location = workspace.location() + "/table";
        String metadataFile = source.copyTo(local, location, plan.data());
        session.require(workspace.dialect().register(copy.place(name), location, metadataFile));
        notes.addAll(source.notes(plan.data()));
        return workspace.observer().observe(copy.place(name), metadataFile);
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
                .limits()
                .forEach(limit -> notes.add("The cross-check did not compare all of the copy's rows: " + limit + "."));
    }

    private void learnPaths(Observation table) {
        table.schema()
                .fields()
                .forEach(field -> paths.put(field.id(), field.path().toString()));
    }
}

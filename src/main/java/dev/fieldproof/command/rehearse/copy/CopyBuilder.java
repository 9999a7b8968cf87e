package dev.fieldproof.command.rehearse.copy;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.command.rehearse.plan.NeededHistory;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.SourceLake;
import dev.fieldproof.command.rehearse.plan.SourceTable;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.ViewGraph;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.workspace.Pipeline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Puts the source's tables and views on the local stack. */
public final class CopyBuilder {
    private final RehearsalPlan plan;
    private final LocalCopy copy;
    private final Session session;
    private final Pipeline pipeline;
    private final Map<TableName, CopyExtent> extents = new LinkedHashMap<>();
    private final Map<TableName, TableHistory> histories = new HashMap<>();
    private final Map<TableName, CopyAtStart.Table> changed = new LinkedHashMap<>();
    private final Map<TableName, Set<TableName>> reads = new HashMap<>();
    private final Map<TableName, String> definitions = new HashMap<>();
    private final Map<TableName, SourceTable> sources = new HashMap<>();
    private final Map<TableName, String> unavailable;
    private final List<String> notes;

    private CopyBuilder(RehearsalPlan plan, LocalCopy copy, Session session, Pipeline pipeline) {
        this.plan = plan;
        this.copy = copy;
        this.session = session;
        this.pipeline = pipeline;
        this.unavailable = new HashMap<>(plan.source().unavailable());
        this.notes = new ArrayList<>(plan.source().views().notes());
    }

    public static CopyAtStart build(
            RehearsalPlan plan, LocalCopy copy, Session session, Pipeline pipeline, Progress progress) {
        return new CopyBuilder(plan, copy, session, pipeline).build(progress);
    }

    private CopyAtStart build(Progress progress) {
        SourceLake source = plan.source();
        plan.migration().named().forEach(copy::place);
        source.tables().forEach((name, table) -> {
            progress.update("Copying tables", extents.size(), source.tables().size());
            copyTable(name, table);
        });
        source.standIns().forEach(this::standIn);
        source.views().broken().forEach((view, error) -> {
            notes.add("The view " + view + " was not tried, because it fails on the source already: " + error);
            // The migration may be the one that fixes or drops it.
            if (plan.migration().changed().contains(view)) {
                copyView(view, copy.parse("SELECT 1 AS broken", view.namespace()));
            }
        });
        source.views().queries().forEach(this::copyView);
        return new CopyAtStart(
                new Lineage(
                        ImmutableMap.copyOf(extents),
                        Map.copyOf(histories),
                        new ViewGraph(Map.copyOf(reads)),
                        Map.copyOf(definitions),
                        source.views().materialized()),
                ImmutableMap.copyOf(changed),
                Map.copyOf(sources),
                Map.copyOf(unavailable),
                DbtBaseline.NONE,
                List.copyOf(notes));
    }

    private void copyTable(TableName name, SourceTable table) {
        SourceTable.Copied copied = table.copyTo(
                copy.store(),
                copy.workspace(name.namespace()).location() + "/table" + extents.size(),
                plan.options(),
                NeededHistory.of(name, plan, this::time));
        Observer observer = copy.home().observer();
        session.require(copy.dialect()
                .register(
                        copy.place(name),
                        observer.metadata(copied.metadataFile()).location(),
                        copied.metadataFile()));
        extents.put(name, copied.extent());
        sources.put(name, copied.source());
        histories.put(
                name,
                TableHistory.ofSource(
                        name, Optional.of(copied.source().metadata().location()), copied.extent()));
        notes.addAll(copied.notes());
        if (plan.migration().changed().contains(name)) {
            notes.addAll(copied.source().auditNotes());
            changed.put(
                    name,
                    new CopyAtStart.Table(
                            name,
                            copied.source(),
                            crossChecked(name, observer.observe(copy.place(name), copied.metadataFile())),
                            copied.extent(),
                            copied.gaps(),
                            copied.refs(),
                            Optional.empty()));
        } else if (plan.migration().undo().stream()
                .anyMatch(undo -> undo.changed().contains(name))) {
            crossChecked(name, observer.observe(copy.place(name), copied.metadataFile()));
        }
    }

    /** Empty if the expression fails, as the statement that has it then will. */
    private Optional<Instant> time(String expression) {
        ParsedStatement query =
                copy.parse(copy.dialect().epochMillis(expression), copy.home().namespace());
        if (query.objection(copy.home().scope()).isEmpty()
                && session.execute(query.sql()) instanceof Outcome.Rows rows) {
            return rows.only()
                    .filter(value -> !value.isNull())
                    .map(value -> Instant.ofEpochMilli(Long.parseLong(value.text())));
        }
        return Optional.empty();
    }

    /** Today's defects of the columns that the migration will change are not its doing. */
    private TableState crossChecked(TableName name, Observation start) {
        Set<Integer> named = new HashSet<>();
        for (FileStatement statement : plan.migration().statements()) {
            for (Intent part : statement.parsed().intent().parts()) {
                if (part instanceof Intent.OnColumn change && change.table().equals(name)) {
                    start.schema().field(change.column()).ifPresent(field -> named.add(field.id()));
                }
            }
        }
        CrossChecker.Result result = pipeline.baseline(start, named);
        result.mismatches()
                .forEach(mismatch -> notes.add("Before the migration already, on " + name + ": "
                        + mismatch.summary(plan.options().disclosure()) + "."));
        return TableState.of(start).with(result.state());
    }

    private void standIn(TableName name, SourceSession.StandIn standIn) {
        Optional<String> error = createView(name, standIn.query());
        if (error.isPresent()) {
            unavailable.put(name, "nothing can stand in for " + name + " (" + error.get() + ")");
            return;
        }
        CopyExtent extent = standIn.whole()
                ? CopyExtent.whole(standIn.rows())
                : new CopyExtent(CopyExtent.Kind.SAMPLE, standIn.rows(), OptionalLong.empty());
        extents.put(name, extent);
        histories.put(name, TableHistory.ofSource(name, Optional.empty(), extent));
    }

    private void copyView(TableName view, ParsedStatement query) {
        query.read().forEach(copy::place);
        reads.put(view, query.read());
        if (copy.parse(copy.dialect().createView(view, query.sql()), query.namespace())
                        .intent()
                instanceof Intent.DefineView define) {
            definitions.put(view, define.query());
        }
        createView(view, query)
                .ifPresent(error ->
                        unavailable.put(view, "the view " + view + " cannot be made on the copy (" + error + ")"));
    }

    /** Gives the error, if there is one. */
    private Optional<String> createView(TableName name, ParsedStatement query) {
        try {
            TableName view = copy.place(name);
            ParsedStatement create = copy.localize(query, sql -> copy.dialect().createView(view, sql));
            session.useSchema(create.namespace().schema());
            return session.execute(create.sql()) instanceof Outcome.Refused refused
                    ? Optional.of(plan.options().disclosure().describe(refused))
                    : Optional.empty();
        } catch (LocalCopy.OutsideException e) {
            return Optional.of(Words.reason(e));
        }
    }
}

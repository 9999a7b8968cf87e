package dev.fieldproof.workspace;

import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Words;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.Uncheck;

/**
 * Lets statements change some of a copy's tables and views, and puts those back when it is closed. That works because
 * Iceberg never changes a file, and the statements that delete files are not sent.
 */
public final class ThrowawayState implements AutoCloseable {
    /** One state may be opened inside another. */
    private static final AtomicLong ASIDE = new AtomicLong();

    private final Workspace workspace;
    private final Dialect dialect;
    private final StoredRows stored;
    private final Set<TableName> changed;
    private final Map<TableName, Kept> tables = new HashMap<>();
    private final Map<TableName, TableName> views = new HashMap<>();

    /** A table may be set to delete its old metadata files. */
    private record Kept(Metadata metadata, ByteSource json) {}

    /** @param createViews for each of the changed names that is a view, the statement that makes it again */
    public ThrowawayState(Workspace workspace, Set<TableName> changed, Map<TableName, String> createViews) {
        this.workspace = workspace;
        this.dialect = workspace.dialect();
        this.stored = new StoredRows(workspace);
        this.changed = changed;
        for (TableName name : changed) {
            stored.metadataFile(name)
                    .ifPresent(file -> tables.put(
                            name,
                            new Kept(
                                    workspace.observer().metadata(file),
                                    ByteSource.wrap(workspace
                                            .store()
                                            .read(file)
                                            .orElseThrow(() -> new EnvironmentException("Cannot read " + file))))));
        }
        // A view that was made again could have other columns, so the original is set aside.
        createViews.forEach((view, create) -> {
            TableName aside = view.namespace().relation("fieldproof_aside_" + ASIDE.incrementAndGet());
            if (!(workspace.admin().execute(dialect.renameView(view, aside)) instanceof Outcome.Refused)) {
                views.put(view, aside);
                workspace.admin().execute(create);
            }
        });
    }

    /** Sends a statement, or has its effect on the catalog without deleting a file. */
    public Outcome execute(SqlConnection connection, ParsedStatement statement) {
        Intent intent = statement.intent();
        if ((intent instanceof Intent.Drop || intent instanceof Intent.Expire)
                && intent instanceof Intent.OnTable onTable
                && stored.metadataFile(onTable.table()).isPresent()) {
            if (intent instanceof Intent.Drop) {
                workspace.admin().require(dialect.unregister(onTable.table()));
            }
            return new Outcome.Updated(0);
        }
        connection.useSchema(statement.namespace().schema());
        return connection.execute(statement.sql());
    }

    /** Gives the rows of a query, the rows that an append added, or all rows that another write left in its table. */
    public QueryResult run(SqlConnection connection, Syntax syntax, ParsedStatement statement) {
        Intent intent = statement.intent();
        Optional<Observation> before =
                intent instanceof Intent.OnTable onTable ? stored.observe(onTable.table()) : Optional.empty();
        try {
            return switch (execute(connection, statement)) {
                case Outcome.Refused refused -> new QueryResult.Fails(refused, syntax.failsOnValue(refused));
                case Outcome.Stopped stopped -> notTried(Gap.Kind.QUERY_TIMED_OUT, stopped.reason());
                case Outcome.Rows rows
                when intent instanceof Intent.Query -> {
                    RowDigest.Builder digest =
                            RowDigest.ofQuery(Lists.transform(rows.headings(), Outcome.Heading::column));
                    rows.rows().forEach(digest::add);
                    yield new QueryResult.Rows(digest.build());
                }
                case Outcome.Rows _, Outcome.Updated _ -> written(intent, before);
            };
        } catch (CannotCheckException e) {
            return notTried(Gap.Kind.VALUES_NOT_COMPARED, Words.reason(e));
        }
    }

    private static QueryResult notTried(Gap.Kind kind, String why) {
        return new QueryResult.NotTried(
                new Gap(kind, "the result of a job's statement was not compared (" + why + ")"));
    }

    private QueryResult written(Intent intent, Optional<Observation> before) {
        Optional<Observation> after = intent instanceof Intent.WritesFiles write && !(write instanceof Intent.Compact)
                ? stored.observe(write.table())
                : Optional.empty();
        if (after.isEmpty()) {
            return new QueryResult.Works();
        }
        Observation table = after.get();
        boolean appends = intent instanceof Intent.Write write && write.mode() == Intent.WriteMode.APPEND;
        return new QueryResult.Rows(
                stored.digest(table, appends ? table.addedSince(before) : table.dataFiles(), RowDigest::ofQuery));
    }

    @Override
    public void close() {
        Session admin = workspace.admin();
        for (TableName name : changed) {
            admin.require(
                    stored.metadataFile(name).isPresent()
                            ? dialect.unregister(name)
                            : dialect.drop(new ListingCatalog.Relation(name, ListingCatalog.Kind.VIEW)));
        }
        tables.forEach((name, kept) -> {
            workspace.store().write(kept.metadata().file(), Uncheck.get(kept.json()::read));
            admin.require(dialect.register(
                    name, kept.metadata().location(), kept.metadata().file()));
        });
        views.forEach((view, aside) -> admin.require(dialect.renameView(aside, view)));
    }
}

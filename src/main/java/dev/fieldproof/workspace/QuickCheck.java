package dev.fieldproof.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Durations;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.ServerInfo;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** Writes one row through Trino and reads it back from the store, so that a wrong setting shows before any scenario. */
record QuickCheck(Endpoint endpoint, ServerInfo server, ObjectStore store) {
    /** Gives the folder that the catalog chooses for a schema of any name. */
    UnaryOperator<String> run() {
        WorkspaceName mark = WorkspaceName.fresh(server.user(), Instant.now());
        TableName table = new TableName(endpoint.catalog(), mark.schema(), "quick_check");
        try (TrinoSession session = TrinoSession.open(endpoint, "check")) {
            require(
                    session,
                    Workspace.createSql(endpoint, mark),
                    "make a schema",
                    "check that --user may create schemas in --catalog, and --warehouse");
            try {
                require(
                        session,
                        "CREATE TABLE " + Sql.name(table) + " AS SELECT 1 AS n",
                        "write a table",
                        "set --warehouse to a folder that Trino can write to");
                if (!(new Catalog(session).locate(table) instanceof Catalog.Found(String metadataFile))) {
                    throw new EnvironmentException(
                            "Cannot find a table's metadata file: check that --user may read \"TABLE$metadata_log_entries\"");
                }
                String folder = mark.folderIn(metadataFile)
                        .orElseThrow(() -> new EnvironmentException(
                                "Cannot tell which folder is a scenario's own: the catalog put a table at "
                                        + metadataFile + "; set --warehouse"));
                readBack(table, metadataFile);
                return schema -> folder.replace(mark.schema(), schema);
            } finally {
                // No one else's file can be in this table, so it needs none of clean-up's care.
                Cancelled.deferring(() -> {
                    session.execute("DROP TABLE IF EXISTS " + Sql.name(table), endpoint.checkTimeout());
                    return session.execute(
                            "DROP SCHEMA IF EXISTS " + Workspace.sqlName(endpoint, mark), endpoint.checkTimeout());
                });
            }
        }
    }

    private void require(TrinoSession session, String sql, String action, String advice) {
        Outcome outcome;
        try {
            outcome = session.execute(sql, endpoint.checkTimeout());
        } catch (EnvironmentException e) {
            throw new EnvironmentException("Cannot " + action + ": " + e.getMessage() + "; " + advice, e);
        }
        if (outcome instanceof Outcome.Refused refused) {
            throw new EnvironmentException("Cannot " + action + ": " + refused.describe() + "; " + advice);
        }
        if (outcome instanceof Outcome.Stopped) {
            throw new EnvironmentException("Cannot " + action + " within " + Durations.format(endpoint.checkTimeout())
                    + "; " + advice + ", or raise --check-timeout");
        }
    }

    private void readBack(TableName table, String metadataFile) {
        String failure = "Cannot read what Trino wrote";
        String advice = "; check --s3-endpoint, which must lead to the store that Trino uses";
        FutureTask<Observation> reading = new FutureTask<>(() -> new Observer(store).observe(table, metadataFile));
        Thread.ofPlatform().daemon().name("quick-check").start(reading);
        try {
            if (reading.get(endpoint.checkTimeout().toMillis(), TimeUnit.MILLISECONDS).files().stream()
                    .anyMatch(file -> file.inspection() instanceof Inspection.Missing)) {
                throw new EnvironmentException(failure + ": its data file is not there" + advice);
            }
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new EnvironmentException(
                    failure + ". " + cause.getMessage() + (cause instanceof EnvironmentException ? "" : advice), e);
        } catch (TimeoutException e) {
            throw new EnvironmentException(
                    failure + " within " + Durations.format(endpoint.checkTimeout()) + advice, e);
        } catch (InterruptedException e) {
            throw new Cancelled();
        }
    }
}

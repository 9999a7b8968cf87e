package dev.fieldproof.workspace;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.Observer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fresh schema with a folder of its own, and the connection on which Fieldproof looks after it. */
public final class Workspace implements AutoCloseable {
    private final Workspaces workspaces;
    private final WorkspaceName mark;
    private final Lease lease;
    private final TrinoSession admin;
    private final Observer observer;
    private final List<String> writtenFiles = new ArrayList<>();
    private boolean finished;

    /** Nothing exists on the server until {@link #create}, so that a failure there is cleaned up like any other. */
    public Workspace(Workspaces workspaces) {
        this.workspaces = workspaces;
        this.mark = WorkspaceName.fresh(workspaces.server().user(), Instant.now());
        this.admin = workspaces.open(mark);
        this.lease = Lease.take(workspaces.home(), mark);
        this.observer = new Observer(workspaces.store());
    }

    public static Workspace open(Workspaces workspaces) {
        Workspace workspace = new Workspace(workspaces);
        try {
            workspace.create();
            return workspace;
        } catch (RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    public void create() {
        admin.require(createSql());
    }

    public String schema() {
        return mark.schema();
    }

    public String location() {
        return workspaces.folderOf(mark);
    }

    public Observer observer() {
        return observer;
    }

    /** The local catalog's own row spares a query. All but a sound table is left to Trino, as on any other target. */
    public Catalog.Lookup locate(TableName table) {
        return workspaces
                .catalogFile()
                .flatMap(catalog -> catalog.metadataFile(table))
                .filter(observer::canRead)
                .<Catalog.Lookup>map(Catalog.Found::new)
                .orElseGet(() -> new Catalog(admin).locate(table));
    }

    /** A new connection whose short names are in this schema. */
    public TrinoSession connect() {
        TrinoSession session = workspaces.open(mark);
        session.useSchema(schema());
        return session;
    }

    Namespace namespace() {
        return new Namespace(workspaces.endpoint().catalog(), schema());
    }

    WriteScope scope() {
        return new WriteScope(Optional.of(workspaces.endpoint().catalog()), schema(), location());
    }

    public String createSql() {
        return createSql(workspaces.endpoint(), mark);
    }

    /** Puts the file in a folder of its own, as {@code add_files} takes all that a folder has, and gives its path. */
    public String writeParquet(byte[] bytes) {
        String path =
                location() + "/" + SchemaCleaner.PARQUET_FOLDER + "/" + (writtenFiles.size() + 1) + "/data.parquet";
        writtenFiles.add(path);
        workspaces.store().write(path, bytes);
        return path;
    }

    /** Leaves everything in place, and says where. */
    public List<String> keep() {
        release();
        return List.of("kept schema " + workspaces.endpoint().catalog() + "." + schema()
                + "; \"fieldproof clean\" removes it");
    }

    /**
     * Removes the schema, and says what had to stay.
     *
     * @param metadataFiles of tables that cannot have changed since they were observed
     */
    public List<String> cleanUp(Map<TableName, String> metadataFiles) {
        return Cancelled.deferring(() -> {
            try {
                SchemaCleaner sweeper = new SchemaCleaner(workspaces.endpoint(), admin, observer, mark);
                if (sweeper.sweep(metadataFiles)) {
                    writtenFiles.forEach(workspaces.store()::delete);
                }
                return sweeper.notices();
            } catch (EnvironmentException e) {
                return List.of("could not clean up schema " + schema()
                        + ", which \"fieldproof clean\" will remove later: " + e.getMessage());
            } finally {
                release();
            }
        });
    }

    private void release() {
        finished = true;
        lease.close();
        admin.close();
    }

    @Override
    public void close() {
        if (!finished) {
            cleanUp(Map.of());
        }
    }

    static String createSql(Endpoint endpoint, WorkspaceName mark) {
        return "CREATE SCHEMA " + sqlName(endpoint, mark)
                + endpoint.warehouse()
                        .map(warehouse -> " WITH (location = " + Sql.string(warehouse + "/" + mark.schema()) + ")")
                        .orElse("");
    }

    static String sqlName(Endpoint endpoint, WorkspaceName mark) {
        return Sql.identifier(endpoint.catalog()) + "." + mark.schema();
    }
}

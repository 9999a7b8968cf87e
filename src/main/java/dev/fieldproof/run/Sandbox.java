package dev.fieldproof.run;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.sql.Namespace;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.sql.Territory;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Catalog;
import dev.fieldproof.trino.TrinoSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fresh schema with a folder of its own, and the connection on which Fieldproof looks after it. */
public final class Sandbox implements AutoCloseable {
    private final Bench bench;
    private final Mark mark;
    private final Lease lease;
    private final TrinoSession admin;
    private final Observer observer;
    private final List<String> writtenFiles = new ArrayList<>();
    private boolean finished;

    /** Nothing exists on the server until {@link #create}, so that a failure there is cleaned up like any other. */
    Sandbox(Bench bench) {
        this.bench = bench;
        this.mark = Mark.fresh(bench.server().user(), Instant.now());
        this.admin = bench.open(mark);
        this.lease = Lease.take(bench.home(), mark);
        this.observer = new Observer(bench.store());
    }

    public static Sandbox open(Bench bench) {
        Sandbox sandbox = new Sandbox(bench);
        try {
            sandbox.create();
            return sandbox;
        } catch (RuntimeException e) {
            sandbox.close();
            throw e;
        }
    }

    void create() {
        admin.require(createSql());
    }

    public String schema() {
        return mark.schema();
    }

    public String location() {
        return bench.folderOf(mark);
    }

    public Observer observer() {
        return observer;
    }

    /** The local catalog's own row spares a query. All but a sound table is left to Trino, as on any other target. */
    public Catalog.Lookup locate(TableName table) {
        return bench.catalogFile()
                .flatMap(catalog -> catalog.metadataFile(table))
                .filter(observer::canRead)
                .<Catalog.Lookup>map(Catalog.Found::new)
                .orElseGet(() -> new Catalog(admin).locate(table));
    }

    /** A new connection whose short names are in this schema. */
    public TrinoSession connect() {
        TrinoSession session = bench.open(mark);
        session.useSchema(schema());
        return session;
    }

    Namespace namespace() {
        return new Namespace(bench.endpoint().catalog(), schema());
    }

    Territory territory() {
        return new Territory(Optional.of(bench.endpoint().catalog()), schema(), location());
    }

    String createSql() {
        return createSql(bench.endpoint(), mark);
    }

    /** Puts the file in a folder of its own, as {@code add_files} takes all that a folder has, and gives its path. */
    String writeParquet(byte[] bytes) {
        String path = location() + "/" + Sweeper.PARQUET_FOLDER + "/" + (writtenFiles.size() + 1) + "/data.parquet";
        writtenFiles.add(path);
        bench.store().write(path, bytes);
        return path;
    }

    /** Leaves everything in place, and says where. */
    List<String> keep() {
        release();
        return List.of(
                "kept schema " + bench.endpoint().catalog() + "." + schema() + "; \"fieldproof clean\" removes it");
    }

    /**
     * Removes the schema, and says what had to stay.
     *
     * @param metadataFiles of tables that cannot have changed since they were observed
     */
    List<String> cleanUp(Map<TableName, String> metadataFiles) {
        return Cancelled.deferring(() -> {
            try {
                Sweeper sweeper = new Sweeper(bench.endpoint(), admin, observer, mark);
                if (sweeper.sweep(metadataFiles)) {
                    writtenFiles.forEach(bench.store()::delete);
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

    static String createSql(Endpoint endpoint, Mark mark) {
        return "CREATE SCHEMA " + sqlName(endpoint, mark)
                + endpoint.warehouse()
                        .map(warehouse -> " WITH (location = " + Sql.string(warehouse + "/" + mark.schema()) + ")")
                        .orElse("");
    }

    static String sqlName(Endpoint endpoint, Mark mark) {
        return Sql.identifier(endpoint.catalog()) + "." + mark.schema();
    }
}

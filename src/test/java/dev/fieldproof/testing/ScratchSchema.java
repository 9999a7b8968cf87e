package dev.fieldproof.testing;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.Script;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import java.util.List;
import java.util.Random;

/** A schema of a test's own on a Trino, for tables that are made with plain SQL. */
public final class ScratchSchema implements AutoCloseable {
    private final Endpoint endpoint;
    private final String name = "test_" + Long.toHexString(new Random().nextLong());
    private final TrinoSession session;

    public ScratchSchema(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.session = TrinoSession.open(endpoint, "test");
        session.require("CREATE SCHEMA " + name + " WITH (location = " + Sql.string(location()) + ")");
        session.useSchema(name);
    }

    public String name() {
        return name;
    }

    public String location() {
        return endpoint.warehouse().orElseThrow() + "/" + name;
    }

    /** Runs each statement of a script, and gives the last one's rows. */
    public List<List<Value>> run(String script) {
        return Script.split(script).stream()
                .map(piece -> session.require(piece.sql()))
                .toList()
                .getLast();
    }

    public Outcome attempt(String sql) {
        return session.execute(sql);
    }

    public TableName table(String table) {
        return new TableName(endpoint.catalog(), name, table);
    }

    public String metadataFile(String table) {
        return ((Catalog.Found) new Catalog(session).locate(table(table))).metadataFile();
    }

    @Override
    public void close() {
        try (session;
                ObjectStore store = new ObjectStore(endpoint.s3())) {
            // Unregistering works on the tables that a test has damaged, too.
            for (Catalog.Relation relation : new Catalog(session).relations(endpoint.catalog(), name)) {
                session.require(
                        relation.isView()
                                ? "DROP VIEW " + Sql.name(relation.name())
                                : "CALL system.unregister_table(" + Sql.string(name) + ", "
                                        + Sql.string(relation.name().table()) + ")");
            }
            session.require("DROP SCHEMA " + name);
            store.deleteFolder(location());
        }
    }
}

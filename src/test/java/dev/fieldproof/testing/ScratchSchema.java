package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoDialect;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.TestBuckets;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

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
        return new TrinoDialect()
                .split(script).stream()
                        .map(piece -> session.require(piece.sql()))
                        .toList()
                        .getLast();
    }

    /** The first cell of a query's result. */
    public String text(String query) {
        return run(query).getFirst().getFirst().text();
    }

    /** Each of its objects in the embedded store. */
    public List<String> objects() {
        return TestBuckets.objects(new ObjectStore(endpoint.s3()), "lake").stream()
                .filter(object -> object.contains(name))
                .toList();
    }

    public Outcome attempt(String sql) {
        return session.execute(sql);
    }

    public TableName table(String table) {
        return new TableName(endpoint.catalog(), name, table);
    }

    public String metadataFile(String table) {
        return ((Catalog.Found) session.catalog().locate(table(table))).metadataFile();
    }

    @Override
    public void close() {
        try (session) {
            Dialect dialect = new TrinoDialect();
            // Unregistering works on the tables that a test has damaged, too.
            for (ListingCatalog.Relation relation :
                    session.catalog().relations(new Namespace(endpoint.catalog(), name))) {
                session.require(
                        relation.kind() == ListingCatalog.Kind.TABLE
                                ? dialect.unregister(relation.name())
                                : dialect.drop(relation));
            }
            session.require("DROP SCHEMA " + name);
            new ObjectStore(endpoint.s3()).deleteFolder(location());
        }
    }

    /** Commits a change of metadata that Trino's SQL cannot make. */
    public void edit(String table, Consumer<ObjectNode> change) {
        ObjectStore store = new ObjectStore(endpoint.s3());
        ObjectNode metadata = (ObjectNode) Uncheck.get(() ->
                new ObjectMapper().readTree(store.read(metadataFile(table)).orElseThrow()));
        change.accept(metadata);
        String folder = metadata.path("location").asText();
        String file = folder + "/metadata/00000-" + UUID.randomUUID() + ".metadata.json";
        store.write(file, metadata.toString().getBytes(UTF_8));
        Dialect dialect = new TrinoDialect();
        session.require(dialect.unregister(table(table)));
        session.require(dialect.register(table(table), folder, file));
    }

    /** Changes the summary of the last snapshot, as another writer would have left it. */
    public void editSummary(String table, Consumer<ObjectNode> change) {
        edit(
                table,
                metadata -> change.accept(
                        Iterables.getLast(metadata.path("snapshots")).withObjectProperty("summary")));
    }

    /** @param type {@code tag} or {@code branch} */
    public void createRef(String table, String type, String ref, long snapshot) {
        edit(
                table,
                metadata -> metadata.withObjectProperty("refs")
                        .putObject(ref)
                        .put("type", type)
                        .put("snapshot-id", snapshot));
    }

    /** The ids, oldest first. */
    public List<Long> snapshots(String table) {
        return run("SELECT snapshot_id FROM \"" + table + "$snapshots\" ORDER BY committed_at").stream()
                .map(row -> Long.parseLong(row.getFirst().text()))
                .toList();
    }
}

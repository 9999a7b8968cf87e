package dev.fieldproof.workspace;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.catalog.IcebergCatalog;
import dev.fieldproof.engine.trino.ServerInfo;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.storage.ObjectStore;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A Trino and an object store that are known to work together, ready for any number of scenarios. */
public final class Workspaces implements AutoCloseable {
    private static final Duration PING = Duration.ofSeconds(5);

    private final Endpoint endpoint;
    private final Home home;
    private final ServerInfo server;
    private final ObjectStore store;
    private final UnaryOperator<String> folderOfSchema;
    private final Optional<IcebergCatalog> catalogFile;

    private Workspaces(
            Endpoint endpoint, Home home, ServerInfo server, ObjectStore store, UnaryOperator<String> folderOfSchema) {
        this.endpoint = endpoint;
        this.home = home;
        this.server = server;
        this.store = store;
        this.folderOfSchema = folderOfSchema;
        this.catalogFile = endpoint.catalogFile().flatMap(IcebergCatalog::open);
    }

    /** @throws EnvironmentException that names the setting to change */
    public static Workspaces prepare(Endpoint endpoint, Home home) {
        ObjectStore store = new ObjectStore(endpoint.s3());
        try {
            ServerInfo server = ServerInfo.fetch(endpoint);
            // Fieldproof configured the local stack itself, so there is no setting that could be wrong.
            UnaryOperator<String> folders = endpoint.kind() == Endpoint.Kind.LOCAL
                    ? schema -> endpoint.warehouse().orElseThrow() + "/" + schema
                    : new QuickCheck(endpoint, server, store).run();
            return new Workspaces(endpoint, home, server, store, folders);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public ServerInfo server() {
        return server;
    }

    public ObjectStore store() {
        return store;
    }

    Home home() {
        return home;
    }

    Optional<IcebergCatalog> catalogFile() {
        return catalogFile;
    }

    String folderOf(WorkspaceName mark) {
        return folderOfSchema.apply(mark.schema());
    }

    /** A session whose slow statements end early when Trino or the store is gone. */
    TrinoSession open(WorkspaceName mark) {
        return TrinoSession.open(endpoint, mark.schema(), () -> {
            store.ping(folderOf(mark));
            try (TrinoSession ping = TrinoSession.open(endpoint, "check")) {
                ping.execute("SELECT 1", PING);
            }
        });
    }

    @Override
    public void close() {
        catalogFile.ifPresent(IcebergCatalog::close);
        store.close();
    }
}

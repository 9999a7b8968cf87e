package dev.fieldproof.run;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.storage.CatalogFile;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.trino.Server;
import dev.fieldproof.trino.TrinoSession;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A Trino and an object store that are known to work together, ready for any number of scenarios. */
public final class Bench implements AutoCloseable {
    private static final Duration PING = Duration.ofSeconds(5);

    private final Endpoint endpoint;
    private final Home home;
    private final Server server;
    private final ObjectStore store;
    private final UnaryOperator<String> folderOfSchema;
    private final Optional<CatalogFile> catalogFile;

    private Bench(
            Endpoint endpoint, Home home, Server server, ObjectStore store, UnaryOperator<String> folderOfSchema) {
        this.endpoint = endpoint;
        this.home = home;
        this.server = server;
        this.store = store;
        this.folderOfSchema = folderOfSchema;
        this.catalogFile = endpoint.catalogFile().flatMap(CatalogFile::open);
    }

    /** @throws EnvironmentException that names the setting to change */
    public static Bench prepare(Endpoint endpoint, Home home) {
        ObjectStore store = new ObjectStore(endpoint.s3());
        try {
            Server server = Server.greet(endpoint);
            // Fieldproof configured the local stack itself, so there is no setting that could be wrong.
            UnaryOperator<String> folders = endpoint.kind() == Endpoint.Kind.LOCAL
                    ? schema -> endpoint.warehouse().orElseThrow() + "/" + schema
                    : new QuickCheck(endpoint, server, store).run();
            return new Bench(endpoint, home, server, store, folders);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Server server() {
        return server;
    }

    public ObjectStore store() {
        return store;
    }

    Home home() {
        return home;
    }

    Optional<CatalogFile> catalogFile() {
        return catalogFile;
    }

    String folderOf(Mark mark) {
        return folderOfSchema.apply(mark.schema());
    }

    /** A session whose slow statements end early when Trino or the store is gone. */
    TrinoSession open(Mark mark) {
        return TrinoSession.open(endpoint, mark.schema(), () -> {
            store.ping(folderOf(mark));
            try (TrinoSession ping = TrinoSession.open(endpoint, "check")) {
                ping.execute("SELECT 1", PING);
            }
        });
    }

    @Override
    public void close() {
        catalogFile.ifPresent(CatalogFile::close);
        store.close();
    }
}

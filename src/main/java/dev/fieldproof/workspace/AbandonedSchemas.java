package dev.fieldproof.workspace;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The schemas that this user's killed or kept runs left behind. */
public final class AbandonedSchemas implements AutoCloseable {
    private final Engine engine;
    private final Home home;

    private final Session session;
    private final ObjectStore store;

    /** @param notices what had to stay, and why */
    public record Removal(boolean gone, List<String> notices) {}

    public AbandonedSchemas(Engine engine, Home home) {
        this.engine = engine;
        this.home = home;

        this.session = engine.open("clean");
        this.store = new ObjectStore(engine.endpoint().s3());
    }

    /** Passes over the schemas of scenarios that are running on this machine, however old they are. */
    public List<String> madeBefore(Instant limit) {
        return session.catalog().schemas(engine.endpoint().catalog()).stream()
                .flatMap(schema -> WorkspaceName.read(schema, engine.server().user()).stream())
                .filter(name -> !name.created().isAfter(limit) && !Lease.isHeld(home, name))
                .map(WorkspaceName::schema)
                .toList();
    }

    public Removal remove(String schema) {
        WorkspaceName name = WorkspaceName.read(schema, engine.server().user())
                .orElseThrow(() ->
                        new IllegalArgumentException("Cannot remove a schema that is not Fieldproof's:  " + schema));
        SchemaCleaner cleaner = new SchemaCleaner(engine, session, new Observer(store), name, false);
        boolean gone = cleaner.clean(Map.of());
        List<String> notices = new ArrayList<>(cleaner.notices());
        try {
            engine.endpoint()
                    .warehouse()
                    .filter(_ -> gone)
                    .ifPresent(warehouse ->
                            store.deleteFolder(warehouse + "/" + schema + "/" + SchemaCleaner.PARQUET_FOLDER));
        } catch (EnvironmentException e) {
            notices.add("left whatever write_parquet wrote: " + e.getMessage());
        }
        return new Removal(gone, notices);
    }

    @Override
    public void close() {
        session.close();
    }
}

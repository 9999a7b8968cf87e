package dev.fieldproof.workspace;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.engine.trino.ServerInfo;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The schemas that this user's killed or kept runs left behind. */
public final class AbandonedSchemas implements AutoCloseable {
    private final Endpoint endpoint;
    private final Home home;
    private final String user;
    private final TrinoSession session;
    private final ObjectStore store;

    /** @param notices what had to stay, and why */
    public record Removal(boolean gone, List<String> notices) {}

    public AbandonedSchemas(Endpoint endpoint, Home home) {
        this.endpoint = endpoint;
        this.home = home;
        this.user = ServerInfo.fetch(endpoint).user();
        this.session = TrinoSession.open(endpoint, "clean");
        this.store = new ObjectStore(endpoint.s3());
    }

    /** Passes over the schemas of scenarios that are running on this machine, however old they are. */
    public List<String> madeBefore(Instant limit) {
        return session.require("SHOW SCHEMAS FROM " + Sql.identifier(endpoint.catalog())).stream()
                .flatMap(row -> WorkspaceName.read(row.getFirst().text(), user).stream())
                .filter(mark -> !mark.created().isAfter(limit) && !Lease.isHeld(home, mark))
                .map(WorkspaceName::schema)
                .toList();
    }

    public Removal remove(String schema) {
        WorkspaceName mark = WorkspaceName.read(schema, user)
                .orElseThrow(() -> new IllegalArgumentException("Cannot remove a schema with no mark: " + schema));
        SchemaCleaner sweeper = new SchemaCleaner(endpoint, session, new Observer(store), mark);
        boolean gone = sweeper.sweep(Map.of());
        List<String> notices = new ArrayList<>(sweeper.notices());
        try {
            endpoint.warehouse()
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
        store.close();
    }
}

package dev.fieldproof.run;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.trino.Server;
import dev.fieldproof.trino.TrinoSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The schemas that this user's killed or kept runs left behind. */
public final class Leftovers implements AutoCloseable {
    private final Endpoint endpoint;
    private final Home home;
    private final String user;
    private final TrinoSession session;
    private final ObjectStore store;

    /** @param notices what had to stay, and why */
    public record Removal(boolean gone, List<String> notices) {}

    public Leftovers(Endpoint endpoint, Home home) {
        this.endpoint = endpoint;
        this.home = home;
        this.user = Server.greet(endpoint).user();
        this.session = TrinoSession.open(endpoint, "clean");
        this.store = new ObjectStore(endpoint.s3());
    }

    /** Passes over the schemas of scenarios that are running on this machine, however old they are. */
    public List<String> madeBefore(Instant limit) {
        return session.require("SHOW SCHEMAS FROM " + Sql.identifier(endpoint.catalog())).stream()
                .flatMap(row -> Mark.read(row.getFirst().text(), user).stream())
                .filter(mark -> !mark.created().isAfter(limit) && !Lease.isHeld(home, mark))
                .map(Mark::schema)
                .toList();
    }

    public Removal remove(String schema) {
        Mark mark = Mark.read(schema, user)
                .orElseThrow(() -> new IllegalArgumentException("Cannot remove a schema with no mark: " + schema));
        Sweeper sweeper = new Sweeper(endpoint, session, new Observer(store), mark);
        boolean gone = sweeper.sweep(Map.of());
        List<String> notices = new ArrayList<>(sweeper.notices());
        try {
            endpoint.warehouse()
                    .filter(_ -> gone)
                    .ifPresent(
                            warehouse -> store.deleteFolder(warehouse + "/" + schema + "/" + Sweeper.PARQUET_FOLDER));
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

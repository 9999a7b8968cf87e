package dev.fieldproof.engine;

import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.check.NamedReader;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import java.time.Duration;
import java.util.List;

/** One connection, in UTC. A timeout or an interrupt cancels the running statement on the server. */
public interface Session extends AutoCloseable {
    Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    /**
     * @throws EnvironmentException if the engine, or the store or catalog behind it, cannot be reached
     * @throws Cancelled if the thread is interrupted
     */
    Outcome execute(String sql, Duration timeout);

    default Outcome execute(String sql) {
        return execute(sql, DEFAULT_TIMEOUT);
    }

    /** For Fieldproof's own statements, whose failure can only be the environment's. */
    List<List<Value>> require(String sql);

    void useSchema(String schema);

    void setProperty(String name, String value);

    ListingCatalog catalog();

    /** The engine as the reader that stands behind {@code by_id}. */
    NamedReader reader();

    @Override
    void close();
}

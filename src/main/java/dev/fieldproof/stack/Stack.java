package dev.fieldproof.stack;

import dev.fieldproof.base.Endpoint;

/** A Trino and its object store, ready for queries. Closing stops only what was started for this use. */
public interface Stack extends AutoCloseable {
    Endpoint endpoint();

    /** Whether its tables are still there after it is closed. */
    default boolean lasts() {
        return false;
    }

    @Override
    void close();
}

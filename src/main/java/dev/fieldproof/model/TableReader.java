package dev.fieldproof.model;

import java.util.List;
import java.util.Optional;

/** An engine's way to read a table, which is held to the right answer. */
@FunctionalInterface
public interface TableReader {
    Answer read(Scan scan);

    /** The rows of several scans of the same columns, from a reader that can get them sooner in one request. */
    default Optional<List<List<List<Value>>>> readTogether(List<Scan> scans) {
        return Optional.empty();
    }
}

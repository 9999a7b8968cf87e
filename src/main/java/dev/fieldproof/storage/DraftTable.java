package dev.fieldproof.storage;

import java.util.Map;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table that no catalog knows yet. Its manifests go to the store, while its metadata stays in memory. */
final class DraftTable implements TableOperations {
    private final ObjectStore store;
    private TableMetadata current;

    DraftTable(TableMetadata start, ObjectStore store) {
        this.current = start;
        this.store = store;
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        current = next;
    }

    @Override
    public FileIO io() {
        return store.fileIO();
    }

    @Override
    public String metadataFileLocation(String name) {
        return current.location() + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current.location(), Map.of());
    }
}

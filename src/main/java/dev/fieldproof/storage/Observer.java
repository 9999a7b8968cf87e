package dev.fieldproof.storage;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.TableMetadata;

/**
 * Observes tables for one scenario. Metadata files, manifests and footers are each fetched once; only an object
 * whose size or ETag has changed is read again. Not for use by two threads.
 */
public final class Observer {
    /** Above this many files, one listing is cheaper than a HEAD for each. */
    private static final int LIST_ABOVE = 4;

    private final ObjectStore store;
    private final FooterReader footers;
    private final RowReader rows;
    private final Map<String, StoredTable> latestByFolder = new HashMap<>();
    private final Map<String, List<ManifestFile>> manifestLists = new HashMap<>();
    private final Map<String, List<ContentFile>> manifests = new HashMap<>();
    private final Map<String, Inspection> inspections = new HashMap<>();

    public Observer(ObjectStore store) {
        this.store = store;
        this.footers = new FooterReader(store);
        this.rows = new RowReader(store);
    }

    public Contents contents() {
        return rows;
    }

    public Metadata metadata(String metadataFile) {
        return table(metadataFile).metadata();
    }

    /** Takes files that were seen before to be as they were. */
    public Observation observe(TableName name, String metadataFile) {
        Metadata metadata = table(metadataFile).metadata();
        List<LiveFile> files = metadata.currentSnapshot()
                .map(snapshot -> files(metadata, snapshot))
                .orElse(List.of());
        return new Observation(name, metadata, files);
    }

    /** Asks the store again about each live file, so that one that was overwritten or deleted shows. */
    public Observation recheck(Observation seen) {
        String folder = seen.metadata().location() + "/data";
        Map<String, ObjectStore.Version> listed = seen.files().size() > LIST_ABOVE ? listIfAllowed(folder) : Map.of();
        for (LiveFile file : seen.files()) {
            Optional<ObjectStore.Version> now = Optional.ofNullable(listed.get(file.path()))
                    .filter(version -> version.etag().isPresent())
                    .or(() -> store.version(file.path()));
            LiveFile known = inspect(file.entry());
            if (!now.equals(Optional.of(new ObjectStore.Version(known.size(), known.etag())))) {
                inspections.remove(file.path());
                rows.forget(file.path());
            }
        }
        return new Observation(
                seen.name(),
                seen.metadata(),
                seen.files().stream().map(file -> inspect(file.entry())).toList());
    }

    /** The live files of any snapshot, oldest first. */
    public List<LiveFile> files(Metadata metadata, Metadata.Snapshot snapshot) {
        StoredTable table = table(metadata.file());
        return manifests(table, snapshot).reversed().stream()
                .flatMap(manifest -> entries(table, manifest).stream())
                .sorted(Comparator.comparingLong(ContentFile::sequenceNumber)
                        .thenComparing(file -> Value.show(file.partition().values())))
                .map(this::inspect)
                .toList();
    }

    /** Every path that dropping the table would delete: its folders, and the files of all its snapshots. */
    public Stream<String> everyPath(String metadataFile) {
        StoredTable table = table(metadataFile);
        TableMetadata iceberg = table.iceberg();
        Set<String> paths = new LinkedHashSet<>(List.of(table.metadata().location(), metadataFile));
        paths.addAll(TableFolders.configured(table.metadata()));
        iceberg.previousFiles().stream()
                .map(TableMetadata.MetadataLogEntry::file)
                .forEach(paths::add);
        paths.addAll(table.statisticsFiles());
        for (Metadata.Snapshot snapshot : table.metadata().snapshots()) {
            table.manifestList(snapshot).ifPresent(paths::add);
            for (ManifestFile manifest : manifests(table, snapshot)) {
                if (paths.add(manifest.path())) {
                    entries(table, manifest).forEach(file -> paths.add(file.path()));
                    if (manifest.hasDeletedFiles()) {
                        paths.addAll(table.removedPaths(manifest));
                    }
                }
            }
        }
        return paths.stream();
    }

    private StoredTable table(String metadataFile) {
        String folder = metadataFile.substring(0, metadataFile.lastIndexOf('/') + 1);
        StoredTable table = latestByFolder.get(folder);
        if (table == null || !table.metadata().file().equals(metadataFile)) {
            table = StoredTable.read(store, metadataFile);
            latestByFolder.put(folder, table);
        }
        return table;
    }

    private List<ManifestFile> manifests(StoredTable table, Metadata.Snapshot snapshot) {
        return table.manifestList(snapshot)
                .map(list -> manifestLists.computeIfAbsent(list, _ -> table.manifests(snapshot)))
                .orElseGet(() -> table.manifests(snapshot));
    }

    private List<ContentFile> entries(StoredTable table, ManifestFile manifest) {
        return manifests.computeIfAbsent(manifest.path(), _ -> table.liveFiles(manifest));
    }

    private LiveFile inspect(ContentFile file) {
        return new LiveFile(file, inspections.computeIfAbsent(file.path(), _ -> footers.inspect(file)));
    }

    private Map<String, ObjectStore.Version> listIfAllowed(String folder) {
        try {
            return store.list(folder, Store.Listed::version);
        } catch (EnvironmentException mayNotList) {
            // If the store is really down, the HEAD requests that follow say so.
            return Map.of();
        }
    }
}

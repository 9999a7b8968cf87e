package dev.fieldproof.storage;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.EncryptedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.RunningJob;
import dev.fieldproof.model.Type;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/** One metadata file, and the way from it to the manifests' entries. Damage is a {@link DamagedFileException}, and a manifest that needs a key an {@link EncryptedFileException}. */
public final class StoredTable {
    private static final Integer DELETED = 2;
    private final ObjectStore store;
    private final FetchingFileIO io;
    private final TableMetadata iceberg;
    private final Metadata metadata;
    private final NestedDefaults nestedDefaults;
    private final Map<Long, OptionalInt> schemaBySequence = new HashMap<>();

    private final Map<Integer, Type> types = new HashMap<>();
    private final Set<Nonconformity> nonconformities = ConcurrentHashMap.newKeySet();

    /** A file departs from the spec in a way that Fieldproof reads past, but that some engines refuse. */
    public record Nonconformity(String path, Kind kind) {
        public enum Kind {
            /** A manifest of deletes declares {@code equality_ids} as longs. */
            LONG_EQUALITY_IDS,
            /** The metadata file has a snapshot id that needs all 64 bits. */
            UNSIGNED_SNAPSHOT_ID
        }
    }

    private StoredTable(ObjectStore store, TableMetadata iceberg, Metadata metadata, NestedDefaults nestedDefaults) {
        this.nestedDefaults = nestedDefaults;
        this.store = store;
        this.io = new FetchingFileIO(
                store, path -> nonconformities.add(new Nonconformity(path, Nonconformity.Kind.LONG_EQUALITY_IDS)));
        this.iceberg = iceberg;
        this.metadata = metadata;
        metadata.snapshots().forEach(snapshot -> schemaBySequence.put(snapshot.sequenceNumber(), snapshot.schemaId()));
        Stream.concat(metadata.schemas().stream(), Stream.of(metadata.schema()))
                .forEach(schema -> schema.fields().forEach(field -> types.put(field.id(), field.type())));
        types.put(Field.DELETED_FILE_PATH_ID, Type.of(Type.Kind.STRING));
    }

    /** Loads the parser of metadata files. This may be done early. */
    public static void warmUp() {
        TableMetadataParser.fromJson(TableMetadataParser.toJson(TableMetadata.newTableMetadata(
                new org.apache.iceberg.Schema(), PartitionSpec.unpartitioned(), "none", Map.of())));
    }

    public static StoredTable read(ObjectStore store, String metadataFile) {
        byte[] bytes = store.require(metadataFile);
        return decoding(metadataFile, () -> {
            byte[] json = GzipCompressorInputStream.matches(bytes, bytes.length)
                    ? ObjectStore.readBounded(
                            new GzipCompressorInputStream(new ByteArrayInputStream(bytes)), metadataFile)
                    : bytes;
            JsonNode tree = JsonUtil.mapper().readTree(json);
            boolean unsigned = wrapUnsignedIds(tree);
            tree.findParents("source-ids").forEach(field -> keepFirstSource((ObjectNode) field));
            NestedDefaults nestedDefaults = NestedDefaults.removeFrom(tree);
            TableMetadata parsed = TableMetadataParser.fromJson(metadataFile, tree);
            StoredTable table = new StoredTable(
                    store, parsed, IcebergModel.metadata(metadataFile, parsed, nestedDefaults), nestedDefaults);
            if (unsigned) {
                table.nonconformities.add(new Nonconformity(metadataFile, Nonconformity.Kind.UNSIGNED_SNAPSHOT_ID));
            }
            return table;
        });
    }

    /** Some writers draw snapshot ids from all 64 bits, which Iceberg's parser refuses. Tells whether there was one. */
    private static boolean wrapUnsignedIds(JsonNode node) {
        boolean found = false;
        if (node instanceof ObjectNode object) {
            for (String key : List.of("snapshot-id", "parent-snapshot-id", "current-snapshot-id")) {
                if (object.path(key).isBigInteger()) {
                    object.put(key, object.get(key).longValue());
                    found = true;
                }
            }
        }
        for (JsonNode child : node) {
            found |= wrapUnsignedIds(child);
        }
        return found;
    }

    /**
     * Version 3 lets a partition field or a sort field list {@code source-ids}, which Iceberg's parser refuses. A
     * transform of several sources gets a name that Iceberg does not know, so that nothing is concluded from it.
     */
    private static void keepFirstSource(ObjectNode field) {
        JsonNode sources = field.path("source-ids");
        if (sources.isArray() && !sources.isEmpty()) {
            field.set("source-id", sources.get(0));
        }
        if (sources.size() > 1) {
            field.put("transform", field.path("transform").asText() + " of " + sources);
        }
    }

    public Metadata metadata() {
        return metadata;
    }

    /** The table as if this snapshot were the current one. */
    public StoredTable at(Metadata.Snapshot snapshot) {
        return new StoredTable(store, iceberg, metadata.at(snapshot), nestedDefaults);
    }

    /** The snapshot that was the current one at this time. */
    public Optional<Metadata.Snapshot> snapshotAt(Instant time) {
        return Streams.findLast(
                        iceberg.snapshotLog().stream().filter(entry -> entry.timestampMillis() <= time.toEpochMilli()))
                .flatMap(entry -> metadata.snapshot(entry.snapshotId()));
    }

    /** The one that committed last. */
    public Optional<RunningJob> runningJob(Instant since) {
        return iceberg.snapshots().stream()
                .filter(snapshot -> snapshot.timestampMillis() >= since.toEpochMilli() && snapshot.summary() != null)
                .flatMap(snapshot ->
                        RunningJob.in(snapshot.summary(), Instant.ofEpochMilli(snapshot.timestampMillis())).stream())
                .max(Comparator.comparing(RunningJob::lastCommit));
    }

    /** Whether a snapshot since then has a key such as {@code ENGINE.job-id} in its summary, or names the engine. */
    public boolean isWrittenBy(String engine, Instant since) {
        return iceberg.snapshots().stream()
                .filter(snapshot -> snapshot.timestampMillis() >= since.toEpochMilli() && snapshot.summary() != null)
                .map(Snapshot::summary)
                .anyMatch(summary -> engine.equals(summary.get("engine-name"))
                        || summary.keySet().stream().anyMatch(key -> key.startsWith(engine + ".")));
    }

    public boolean isBranch(String ref) {
        return iceberg.ref(ref).isBranch();
    }

    /** Those of the manifests that have been read so far. */
    public List<Nonconformity> nonconformities() {
        return nonconformities.stream()
                .sorted(Comparator.comparing(Nonconformity::path))
                .toList();
    }

    /** The statistics files of the metadata that the store does not have. */
    public List<DamagedFileException> unavailableStatistics() {
        return Prefetch.of(statisticsFiles(), store.limit().ceiling(), store::whyUnavailable)
                .flatMap(probe -> probe.result().get().stream())
                .toList();
    }

    List<String> statisticsFiles() {
        return Stream.concat(
                        iceberg.statisticsFiles().stream().map(StatisticsFile::path),
                        iceberg.partitionStatisticsFiles().stream().map(PartitionStatisticsFile::path))
                .distinct()
                .toList();
    }

    /** The field's type now, or when it was dropped. */
    Optional<Type> typeOf(int fieldId) {
        return Optional.ofNullable(types.get(fieldId));
    }

    /** The reader is over bytes in memory, so there is nothing to close. */
    ManifestReader<? extends org.apache.iceberg.ContentFile<?>> fetch(ManifestFile manifest) {
        return manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, io, iceberg.specsById())
                : ManifestFiles.readDeleteManifest(manifest, io, iceberg.specsById());
    }

    /** Whether {@link #iceberg} lacks defaults that the table has. */
    boolean hasNestedDefaults() {
        return !nestedDefaults.byField().isEmpty();
    }

    TableMetadata iceberg() {
        return iceberg;
    }

    /** Version 1 may list manifests in the snapshot itself, with no file for the list. */
    Optional<String> manifestList(Metadata.Snapshot snapshot) {
        return Optional.ofNullable(iceberg.snapshot(snapshot.id()).manifestListLocation());
    }

    List<ManifestFile> manifests(Metadata.Snapshot snapshot) {
        if (iceberg.snapshot(snapshot.id()).keyId() != null) {
            throw new EncryptedFileException(manifestList(snapshot).orElse(metadata.file()));
        }
        return decoding(
                manifestList(snapshot).orElse(metadata.file()),
                () -> iceberg.snapshot(snapshot.id()).allManifests(io));
    }

    /** As {@link #manifests}, but Iceberg's snapshot does not keep them, as it would for each of thousands. */
    List<ManifestFile> readManifests(Metadata.Snapshot snapshot) {
        Snapshot kept = iceberg.snapshot(snapshot.id());
        if (kept.keyId() != null || kept.manifestListLocation() == null) {
            return manifests(snapshot);
        }
        return decoding(
                kept.manifestListLocation(),
                () -> SnapshotParser.fromJson(SnapshotParser.toJson(kept)).allManifests(io));
    }

    List<ContentFile> liveFiles(ManifestFile manifest) {
        List<ContentFile> files = new ArrayList<>();
        StoredManifest.fetch(this, manifest, StoredManifest.Statistics.SKIP).forEach(entry -> files.add(entry.file()));
        return files;
    }

    /** These live data files as the manifests of the main branch have them, with their statistics, by path. */
    Map<String, DataFile> dataFiles(Set<String> paths) {
        Map<String, DataFile> found = new HashMap<>();
        for (ManifestFile manifest : paths.isEmpty()
                ? List.<ManifestFile>of()
                : manifests(metadata.currentSnapshot().orElseThrow())) {
            if (manifest.content() == ManifestContent.DATA && found.size() < paths.size()) {
                try {
                    decoding(
                                    manifest.path(),
                                    () -> Streams.stream(ManifestFiles.read(manifest, io, iceberg.specsById()))
                                            .filter(file -> paths.contains(file.location()))
                                            .toList())
                            .forEach(file -> found.put(file.location(), file));
                } catch (DamagedFileException | EncryptedFileException _) {
                    // Its files are missing from the result.
                }
            }
        }
        return found;
    }

    /** The live data files of a small table, with their partition values in the types that a later version of it has. */
    List<DataFile> dataFilesAsIn(StoredTable later) {
        return manifests(metadata.currentSnapshot()
                        .orElseThrow(() -> new IllegalStateException("The table has no snapshot")))
                .stream()
                .flatMap(manifest -> Streams.stream(ManifestFiles.read(manifest, io, later.iceberg.specsById())))
                .toList();
    }

    /** The files that a manifest marks as deleted. Iceberg's readers skip them, but its DROP does not. */
    List<String> removedPaths(ManifestFile manifest) {
        return decoding(manifest.path(), () -> {
            List<String> paths = new ArrayList<>();
            try (DataFileStream<GenericRecord> entries =
                    new DataFileStream<>(io.newInputFile(manifest.path()).newStream(), new GenericDatumReader<>())) {
                for (GenericRecord entry : entries) {
                    if (entry.get("status").equals(DELETED)) {
                        paths.add(((GenericRecord) entry.get("data_file"))
                                .get("file_path")
                                .toString());
                    }
                }
            }
            return paths;
        });
    }

    OptionalInt addedUnder(ManifestFile manifest, org.apache.iceberg.ContentFile<?> file) {
        long sequenceNumber = requireNonNullElse(file.fileSequenceNumber(), 0L);
        if (sequenceNumber > 0) {
            return schemaBySequence.getOrDefault(sequenceNumber, OptionalInt.empty());
        }
        // Version 1 has no sequence numbers, but a manifest that carries nothing over dates all of its files.
        Snapshot adder = manifest.snapshotId() == null || manifest.hasExistingFiles()
                ? null
                : iceberg.snapshot(manifest.snapshotId());
        return adder == null ? OptionalInt.empty() : IcebergModel.optional(adder.schemaId());
    }

    /** Damage may show at any item. */
    static <T> Stream<T> decodingEach(String path, IOSupplier<Iterator<T>> decoder) {
        Iterator<T> items = decoding(path, decoder);
        return Stream.generate(() -> items)
                .takeWhile(_ -> decoding(path, items::hasNext))
                .map(_ -> decoding(path, items::next));
    }

    /** Parsers throw all kinds of exception at bad bytes. Only a failure to fetch is not the file's fault. */
    static <T> T decoding(String path, IOSupplier<T> decoder) {
        try {
            return decoder.get();
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // Parsers wrap what their input throws.
            for (Throwable cause : Throwables.getCausalChain(e)) {
                if (cause instanceof EnvironmentException
                        || cause instanceof DamagedFileException
                        || cause instanceof CannotCheckException
                        || cause instanceof Cancelled) {
                    throw (RuntimeException) cause;
                }
                if (cause instanceof OutOfMemoryError) {
                    throw new EnvironmentException(
                            "Cannot read " + Disclosure.HIDDEN.path(path) + ": " + ObjectStore.MORE_HEAP, e);
                }
            }
            throw new DamagedFileException(path, e);
        }
    }
}

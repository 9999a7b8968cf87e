package dev.fieldproof.storage;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.EncryptedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;

/** One metadata file, and the way from it to the manifests' entries. Damage is a {@link DamagedFileException}, and a manifest that needs a key an {@link EncryptedFileException}. */
public final class StoredTable {
    private static final Integer DELETED = 2;
    private static final List<String> WITHOUT_STATISTICS = List.of(
            "content",
            "file_path",
            "file_format",
            "partition",
            "record_count",
            "file_size_in_bytes",
            "key_metadata",
            "equality_ids",
            "referenced_data_file",
            "content_offset",
            "content_size_in_bytes");

    private final FileIO io;
    private final TableMetadata iceberg;
    private final Metadata metadata;
    private final NestedDefaults nestedDefaults;
    private final Map<Long, OptionalInt> schemaBySequence = new HashMap<>();

    private final Set<Nonconformity> nonconformities = new LinkedHashSet<>();

    /** A file departs from the spec in a way that Fieldproof reads past, but that some engines refuse. */
    public record Nonconformity(String path, Kind kind) {
        public enum Kind {
            /** A manifest declares {@code equality_ids} as longs. */
            LONG_EQUALITY_IDS
        }
    }

    private StoredTable(ObjectStore store, String file, TableMetadata iceberg, NestedDefaults nestedDefaults) {
        this.nestedDefaults = nestedDefaults;
        this.io = new FetchingFileIO(store, nonconformities::add);
        this.iceberg = iceberg;
        this.metadata = IcebergModel.metadata(file, iceberg, nestedDefaults);
        metadata.snapshots().forEach(snapshot -> schemaBySequence.put(snapshot.sequenceNumber(), snapshot.schemaId()));
    }

    /** Loads the parser of metadata files. This may be done early. */
    public static void warmUp() {
        TableMetadataParser.fromJson(TableMetadataParser.toJson(TableMetadata.newTableMetadata(
                new org.apache.iceberg.Schema(), PartitionSpec.unpartitioned(), "none", Map.of())));
    }

    public static StoredTable read(ObjectStore store, String metadataFile) {
        byte[] bytes =
                store.read(metadataFile).orElseThrow(() -> new DamagedFileException(metadataFile, "no such file"));
        return decoding(metadataFile, () -> {
            byte[] json = GzipCompressorInputStream.matches(bytes, bytes.length)
                    ? ObjectStore.readBounded(
                            new GzipCompressorInputStream(new ByteArrayInputStream(bytes)), metadataFile)
                    : bytes;
            JsonNode tree = JsonUtil.mapper().readTree(json);
            wrapUnsignedIds(tree);
            NestedDefaults nestedDefaults = NestedDefaults.removeFrom(tree);
            TableMetadata parsed = TableMetadataParser.fromJson(metadataFile, tree);
            return new StoredTable(store, metadataFile, parsed, nestedDefaults);
        });
    }

    /** Some writers draw snapshot ids from all 64 bits, which Iceberg's parser refuses. */
    private static void wrapUnsignedIds(JsonNode node) {
        if (node instanceof ObjectNode object) {
            for (String key : List.of("snapshot-id", "parent-snapshot-id", "current-snapshot-id")) {
                if (object.path(key).isBigInteger()) {
                    object.put(key, object.get(key).longValue());
                }
            }
        }
        node.forEach(StoredTable::wrapUnsignedIds);
    }

    public Metadata metadata() {
        return metadata;
    }

    /** Those of the manifests that have been read so far. */
    public List<Nonconformity> nonconformities() {
        return List.copyOf(nonconformities);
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

    void forEachFile(ManifestFile manifest, Consumer<ContentFile> visitor) {
        if (manifest.keyMetadata() != null) {
            throw new EncryptedFileException(manifest.path());
        }
        Iterator<? extends org.apache.iceberg.ContentFile<?>> entries = decoding(manifest.path(), () -> {
            // The reader is over bytes in memory, so there is nothing to close.
            ManifestReader<? extends org.apache.iceberg.ContentFile<?>> reader =
                    manifest.content() == ManifestContent.DATA
                            ? ManifestFiles.read(manifest, io, iceberg.specsById())
                            : ManifestFiles.readDeleteManifest(manifest, io, iceberg.specsById());
            return reader.select(WITHOUT_STATISTICS).iterator();
        });
        while (decoding(manifest.path(), entries::hasNext)) {
            visitor.accept(decoding(manifest.path(), () -> entry(manifest, entries.next())));
        }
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

    /** The files that a manifest marks as deleted. Iceberg's readers pass over them, but its DROP does not. */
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

    private ContentFile entry(ManifestFile manifest, org.apache.iceberg.ContentFile<?> file) {
        PartitionSpec spec = iceberg.spec(file.specId());
        List<Types.NestedField> types = spec.partitionType().fields();
        List<Value> values = new ArrayList<>();
        Map<Integer, Value> constants = new HashMap<>();
        for (int i = 0; i < types.size(); i++) {
            PartitionField field = spec.fields().get(i);
            // The spec is bound to the current schema, which no longer knows a dropped source's type.
            Type type = field.transform().isIdentity()
                    ? metadata.lastKnown(field.sourceId()).map(Field::type).orElse(Type.of(Type.Kind.UNKNOWN))
                    : IcebergModel.type(types.get(i).type());
            Value value = StoredValues.of(type.kind(), file.partition().get(i, Object.class));
            values.add(value);
            if (field.transform().isIdentity()) {
                constants.put(field.sourceId(), value);
            }
        }
        return new ContentFile(
                file.location(),
                content(file),
                file.keyMetadata() == null ? Words.key(file.format()) : "encrypted",
                file.fileSizeInBytes(),
                file.recordCount(),
                requireNonNullElse(file.dataSequenceNumber(), 0L),
                addedUnder(manifest, file),
                new ContentFile.Partition(file.specId(), List.copyOf(values)),
                Map.copyOf(constants));
    }

    private static ContentFile.Content content(org.apache.iceberg.ContentFile<?> file) {
        if (file.content() == FileContent.DATA || !(file instanceof DeleteFile deletes)) {
            return new ContentFile.Data();
        }
        if (deletes.format() == FileFormat.PUFFIN) {
            return new ContentFile.DeletionVector(
                    deletes.referencedDataFile(),
                    deletes.contentOffset(),
                    Math.toIntExact(deletes.contentSizeInBytes()));
        }
        return deletes.content() == FileContent.EQUALITY_DELETES
                ? new ContentFile.EqualityDeletes(List.copyOf(deletes.equalityFieldIds()))
                : new ContentFile.PositionDeletes();
    }

    private OptionalInt addedUnder(ManifestFile manifest, org.apache.iceberg.ContentFile<?> file) {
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

    /** Parsers throw all kinds of exception at bad bytes. Only a failure to fetch is not the file's fault. */
    static <T> T decoding(String path, IOSupplier<T> decoder) {
        try {
            return decoder.get();
        } catch (OutOfMemoryError e) {
            throw new EnvironmentException("Cannot read " + path + ": " + ObjectStore.MORE_HEAP, e);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Parsers wrap what their input throws.
            for (Throwable cause : Throwables.getCausalChain(e)) {
                if (cause instanceof EnvironmentException
                        || cause instanceof DamagedFileException
                        || cause instanceof CannotCheckException
                        || cause instanceof Cancelled) {
                    throw (RuntimeException) cause;
                }
            }
            throw new DamagedFileException(path, e);
        }
    }
}

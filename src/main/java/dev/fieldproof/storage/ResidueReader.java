package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.fieldproof.format.AvroFraming;
import dev.fieldproof.format.FileFormat;
import dev.fieldproof.format.FormatReader;
import dev.fieldproof.format.RangedFile;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnStatistics;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinReader;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether one file of any kind holds values of an erased column. A file that is gone holds none.
 *
 * <p>Each method throws a {@link DamagedFileException} or a {@link CannotCheckException} if it cannot tell.
 */
final class ResidueReader {
    private static final int UNKNOWN_SPEC = -1;

    private final ObjectStore store;
    private final Metadata table;
    private final ErasedColumn column;
    private final Set<Integer> current;
    private final PartitionPaths paths;

    ResidueReader(ObjectStore store, StoredTable stored, ErasedColumn column) {
        this.store = store;
        this.table = stored.metadata();
        this.column = column;
        this.current = table.schema().ids();
        this.paths = new PartitionPaths(stored.iceberg(), column);
    }

    /** @param withIds gives ids to the columns that lack them */
    boolean inDataFile(String path, FileFormat format, UnaryOperator<List<Column>> withIds) {
        return StoredFile.open(store, path, format)
                .filter(file -> StoredTable.decoding(path, () -> {
                    FormatReader reader = format.open(file);
                    List<FieldPath> leaves = column.leavesIn(withIds.apply(reader.columns()), current);
                    return reader.rowCount().orElse(1) > 0
                            && !leaves.stream()
                                    .flatMap(leaf -> reader.statistics(leaf).stream())
                                    .allMatch(ColumnStatistics::hasOnlyNulls);
                }))
                .isPresent();
    }

    /** For a file that nothing describes, by what its first bytes say that it is. */
    boolean inAnyFile(String path) {
        Optional<ObjectStore.Slice> head = store.slice(path, 0, 4);
        if (head.isEmpty()) {
            return false;
        }
        if (paths.inFolderOf(path, UNKNOWN_SPEC)) {
            return true;
        }
        if (head.get().version().size() == 0) {
            return false;
        }
        String magic = new String(head.get().bytes().array(), ISO_8859_1);
        UnaryOperator<List<Column>> mapped = table.nameMapping().ignoringCase()::apply;
        if (magic.equals("PAR1")) {
            return inDataFile(path, FileFormat.PARQUET, mapped);
        }
        if (magic.startsWith("ORC")) {
            return inDataFile(path, FileFormat.ORC, mapped);
        }
        if (magic.startsWith("Obj")) {
            return inAvro(path);
        }
        if (magic.equals("PFA1")) {
            return inPuffin(path);
        }

        // Hadoop's checksums, and its pointer to the current metadata file.
        if (magic.equals("crc\0") || path.endsWith("/version-hint.text")) {
            return false;
        }
        throw new CannotCheckException("it is of no kind that Iceberg writes");
    }

    /** A manifest, a manifest list or a data file. Entries with status deleted keep their bounds, so all are read. */
    boolean inAvro(String path) {
        byte[] bytes = store.read(path).orElse(null);
        if (bytes == null) {
            return false;
        }
        return StoredTable.decoding(path, () -> {
            AvroFraming.of(RangedFile.of(path, bytes), bytes.length);
            try (DataFileStream<GenericRecord> records =
                    new DataFileStream<>(new ByteArrayInputStream(bytes), new GenericDatumReader<>())) {
                Schema schema = records.getSchema();
                if (schema.getField("manifest_path") != null) {
                    return Streams.stream(records.iterator()).anyMatch(this::inListEntry);
                }
                if (schema.getField("data_file") == null || schema.getField("status") == null) {
                    return inDataFile(path, FileFormat.AVRO, table.nameMapping().ignoringCase()::apply);
                }
                List<Integer> positions = partitionPositions(records.getMetaString("partition-spec"));
                int spec = Integer.parseInt(requireNonNullElse(records.getMetaString("partition-spec-id"), "0"));
                return Streams.stream(records.iterator())
                        .map(entry -> (GenericRecord) entry.get("data_file"))
                        .anyMatch(file -> inEntry(file, positions)
                                || paths.inFolderOf(file.get("file_path").toString(), spec));
            }
        });
    }

    /** A sketch holds hashes of values, by which a known value can be found. */
    boolean inPuffin(String path) {
        return store.read(path)
                .filter(bytes -> StoredTable.decoding(path, () -> {
                    try (PuffinReader reader =
                            Puffin.read(new InMemoryInputFile(path, bytes)).build()) {
                        return reader.fileMetadata().blobs().stream()
                                .anyMatch(blob -> !Collections.disjoint(blob.inputFields(), column.ids()));
                    }
                }))
                .isPresent();
    }

    /** The time of the newest snapshot whose summary holds values. Each metadata file has its own partition specs. */
    Optional<Instant> inSummaries(StoredTable version) {
        return version.iceberg().snapshots().stream()
                .filter(new PartitionPaths(version.iceberg(), column)::inSummaryOf)
                .map(snapshot -> Instant.ofEpochMilli(snapshot.timestampMillis()))
                .max(Comparator.naturalOrder());
    }

    boolean inFolderOf(ContentFile file) {
        int spec = file.partition().specId();
        return paths.inFolderOf(file.path(), spec)
                || (file.content() instanceof ContentFile.DeletionVector vector
                        && paths.inFolderOf(vector.dataFile(), spec));
    }

    boolean hasDefault(Metadata metadata) {
        return metadata.fieldsOfAllSchemas()
                .anyMatch(field -> column.ids().contains(field.id())
                        && !(field.initialDefault().isNull()
                                && field.writeDefault().isNull()));
    }

    /** Whether any partition spec takes values from the column. */
    boolean isPartitionSource() {
        return table.specs().stream().anyMatch(spec -> !positions(spec.fields()).isEmpty());
    }

    private boolean inEntry(GenericRecord file, List<Integer> partitionPositions) {
        GenericRecord partition = (GenericRecord) file.get("partition");
        return partitionPositions.stream().anyMatch(position -> partition.get(position) != null)
                || Stream.of("lower_bounds", "upper_bounds")
                        .flatMap(bounds -> records(file, bounds).stream())
                        .anyMatch(bound -> column.ids().contains(((Number) bound.get("key")).intValue()));
    }

    private boolean inListEntry(GenericRecord manifest) {
        List<GenericRecord> ranges = records(manifest, "partitions");
        return table.specs().stream()
                .filter(spec -> manifest.get("partition_spec_id").equals(spec.id()))
                .flatMap(spec -> positions(spec.fields()).stream())
                .anyMatch(position ->
                        position < ranges.size() && ranges.get(position).get("lower_bound") != null);
    }

    /** From the manifest's own header, since the table may have lost the spec. */
    private List<Integer> partitionPositions(@Nullable String spec) throws IOException {
        List<Metadata.Transformed> fields = new ArrayList<>();
        for (JsonNode field : JsonUtil.mapper().readTree(spec == null ? "[]" : spec)) {
            int source = field.path("source-ids")
                    .valueStream()
                    .map(JsonNode::asInt)
                    .filter(column.ids()::contains)
                    .findFirst()
                    .orElse(field.path("source-id").asInt());
            fields.add(new Metadata.Transformed(source, field.path("transform").asText()));
        }
        return positions(fields);
    }

    private List<Integer> positions(List<Metadata.Transformed> spec) {
        return IntStream.range(0, spec.size())
                .filter(i -> column.isRevealedBy(spec.get(i)))
                .boxed()
                .toList();
    }

    private static List<GenericRecord> records(GenericRecord parent, String field) {
        return parent.hasField(field) && parent.get(field) instanceof List<?> list
                ? list.stream().map(GenericRecord.class::cast).toList()
                : List.of();
    }
}

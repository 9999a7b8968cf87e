package dev.fieldproof.model;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One metadata file of a table.
 *
 * @param file where it was read from
 * @param location the table's folder
 * @param refs the snapshot id of each branch and tag
 * @param nameMapping empty of entries when the property is missing or malformed
 */
public record Metadata(
        String file,
        String uuid,
        String location,
        int formatVersion,
        int lastColumnId,
        List<Schema> schemas,
        int currentSchemaId,
        List<Spec> specs,
        int currentSpecId,
        List<SortOrder> sortOrders,

        List<Snapshot> snapshots,
        Map<String, Long> refs,
        Map<String, String> properties,
        NameMapping nameMapping,
        Declared declared) {
    public static final String MAIN = "main";

    /**
     * What the table declares that changes nothing in how its files are read.
     *
     * @param comments of the current schema's fields, by id
     */
    public record Declared(Map<Integer, String> comments, Set<Integer> identifierIds, int sortOrderId) {}

    /** @param transform Iceberg's spelling, such as {@code identity} or {@code bucket[8]} */
    public record Transformed(int sourceId, String transform) {}

    public record Spec(int id, List<Transformed> fields) {}

    public record SortOrder(int id, List<Transformed> fields) {}

    public record Snapshot(long id, long sequenceNumber, OptionalInt schemaId) {}

    public Metadata {
        schemas = List.copyOf(schemas);
        specs = List.copyOf(specs);
        sortOrders = List.copyOf(sortOrders);
        snapshots = List.copyOf(snapshots);
        refs = ImmutableMap.copyOf(refs);
        properties = ImmutableMap.copyOf(properties);
    }

    public Schema schema() {
        return schema(currentSchemaId).orElseThrow();
    }

    /** Whether the field holds floating-point numbers, and the table is partitioned by them as they are. */
    public boolean isFloatingPartition(Field field) {
        Type.Kind kind = field.type().kind();
        return (kind == Type.Kind.FLOAT || kind == Type.Kind.DOUBLE)
                && spec().fields().contains(new Transformed(field.id(), "identity"));
    }

    public Optional<Schema> schema(int id) {
        return schemas.stream().filter(schema -> schema.id() == id).findFirst();
    }

    /** The one under which the snapshot was written, if that is still known. */
    public Optional<Schema> schemaOf(Snapshot snapshot) {
        return schema(snapshot.schemaId().orElse(-1));
    }

    /** The fields of every schema, at every depth, oldest schema first. */
    public Stream<Field> fieldsOfAllSchemas() {
        return schemas.stream().flatMap(schema -> schema.fields().stream());
    }

    public Spec spec() {
        return spec(currentSpecId).orElseThrow();
    }

    public Optional<Spec> spec(int id) {
        return specs.stream().filter(spec -> spec.id() == id).findFirst();
    }

    /** Those of every partition spec. */
    public Stream<Transformed> partitionFields() {
        return specs.stream().flatMap(spec -> spec.fields().stream());
    }

    /** That of the next data file, in lower case. */
    public String defaultFormat() {
        return Ascii.toLowerCase(properties.getOrDefault("write.format.default", "parquet"));
    }

    public Optional<Snapshot> currentSnapshot() {
        return snapshot(MAIN);
    }

    public Optional<Snapshot> snapshot(String ref) {
        return Optional.ofNullable(refs.get(ref)).flatMap(this::snapshot);
    }

    public Optional<Snapshot> snapshot(long id) {
        return snapshots.stream().filter(snapshot -> snapshot.id() == id).findFirst();
    }

    /** The field in the current schema, or else in the newest one that had it. */
    public Optional<Field> lastKnown(int fieldId) {
        return Stream.concat(Stream.of(schema()), schemas.reversed().stream())
                .flatMap(schema -> schema.field(fieldId).stream())
                .findFirst();
    }

    /** The table as if this snapshot were the current one. */
    public Metadata at(Snapshot snapshot) {
        return new Metadata(
                file,
                uuid,
                location,
                formatVersion,
                lastColumnId,
                schemas,
                currentSchemaId,
                specs,
                currentSpecId,
                sortOrders,
                snapshots,
                Map.of(MAIN, snapshot.id()),
                properties,
                nameMapping,
                declared);
    }
}

package dev.fieldproof.check.rule;

import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A column of a sound table that is in the state in which a listed defect of an engine strikes. */
public record Exposure(Field field, KnownDefect defect) {
    /** Whether the defect changes a full scan, or the rows that are written back. A defect does unless it is listed here. */
    boolean spoilsRewrite() {
        return switch (defect) {
            case FILTER_AFTER_INT_TO_LONG,
                    FILTER_AFTER_REAL_TO_DOUBLE,
                    FILTER_AFTER_DECIMAL_WIDENING,
                    TRAVEL_AFTER_SWAP,
                    TRAVEL_AFTER_WIDENING_PARTITION -> false;
            default -> true;
        };
    }

    /** By field id. */
    public static List<Exposure> of(Metadata table, FileSummary files) {
        List<Exposure> found = new ArrayList<>();
        Optional<Schema> lastWritten = table.currentSnapshot().flatMap(table::schemaOf);
        if (files.dataFiles().files() > 0 && lastWritten.isPresent()) {
            addSinceLastWrite(table, lastWritten.get(), found);
        }
        addWidenedPartitions(table, found);
        addMisreadFields(table, files, found);
        for (FileGroup group : files.groupsIn(table)) {
            group.slots().forEach(slot -> addDefectInFiles(slot, group, found));
        }
        return found.stream()
                .distinct()
                .sorted(Comparator.comparingInt(exposure -> exposure.field().id()))
                .toList();
    }

    private static void addSinceLastWrite(Metadata table, Schema then, List<Exposure> found) {
        if (then.id() == table.currentSchemaId()) {
            return;
        }
        for (Field now : table.schema().columns()) {
            Optional<Field> before = then.columns().stream()
                    .filter(field -> field.id() == now.id())
                    .findFirst();
            before.flatMap(field -> widening(field.type(), now.type()))
                    .ifPresent(defect -> found.add(new Exposure(now, defect)));
            if (before.isPresent()
                    && then.columns().stream()
                            .anyMatch(field ->
                                    field.id() != now.id() && field.name().equals(now.name()))) {
                found.add(new Exposure(now, KnownDefect.TRAVEL_AFTER_SWAP));
            }
        }
    }

    private static void addMisreadFields(Metadata table, FileSummary files, List<Exposure> found) {
        for (int key : files.equalityDeletes().keySet()) {
            table.lastKnown(key)
                    .filter(field -> field.path().names().size() > 1)
                    .ifPresent(field -> found.add(new Exposure(field, KnownDefect.NESTED_EQUALITY_KEY)));
        }
        for (Field field : table.schema().fields()) {
            Kind kind = field.type().kind();
            if (kind == Kind.VARIANT && field.path().names().size() > 2) {
                found.add(new Exposure(field, KnownDefect.VARIANT_AFTER_NULL_STRUCT));
            }
            if (table.isFloatingPartition(field)) {
                found.add(new Exposure(field, KnownDefect.INFINITE_PARTITION_VALUE));
            }
            if (files.hasEarlyOrcTimes(field.id())) {
                found.add(new Exposure(field, KnownDefect.ORC_TIMESTAMPS_BEFORE_1970));
            }
        }
    }

    private static void addWidenedPartitions(Metadata table, List<Exposure> found) {
        List<Schema> written = table.snapshots().stream()
                .flatMapToInt(snapshot -> snapshot.schemaId().stream())
                .distinct()
                .boxed()
                .flatMap(id -> table.schema(id).stream())
                .toList();
        table.partitionFields()
                .filter(partition -> partition.transform().equals("identity"))
                .flatMap(partition -> table.schema().field(partition.sourceId()).stream())
                .filter(now -> written.stream()
                        .flatMap(schema -> schema.field(now.id()).stream())
                        .anyMatch(before -> widening(before.type(), now.type()).isPresent()))
                .forEach(now -> found.add(new Exposure(now, KnownDefect.TRAVEL_AFTER_WIDENING_PARTITION)));
    }

    private static void addDefectInFiles(FileGroup.Slot slot, FileGroup group, List<Exposure> found) {
        Field field = slot.field();
        Column column = slot.column().orElse(null);
        if (column == null) {
            return;
        }
        if (field.type().kind() == Kind.STRUCT
                && column.type().kind() == Kind.STRUCT
                && column.children().stream()
                        .noneMatch(inner -> field.children().stream().anyMatch(inner::holds))) {
            found.add(new Exposure(field, KnownDefect.STRUCT_LOSES_LAST_OLD_FIELD));
        }
        if (field.type().kind() == Kind.DOUBLE
                && column.type().kind() == Kind.FLOAT
                && group.footer().format().equals("parquet")
                && group.table().schema().lineage(field).stream()
                        .noneMatch(outer -> outer.type().isCollection())) {
            found.add(new Exposure(field, KnownDefect.FILTER_AFTER_REAL_TO_DOUBLE));
        }
    }

    private static Optional<KnownDefect> widening(Type before, Type now) {
        if (!before.isNarrowerThan(now)) {
            return Optional.empty();
        }
        return switch (before.kind()) {
            case INT -> Optional.of(KnownDefect.FILTER_AFTER_INT_TO_LONG);
            case FLOAT -> Optional.of(KnownDefect.FILTER_AFTER_REAL_TO_DOUBLE);
            default ->
                Optional.of(KnownDefect.FILTER_AFTER_DECIMAL_WIDENING)
                        .filter(_ -> before.kind() == Kind.DECIMAL && before.precision() <= 18 && now.precision() > 18);
        };
    }
}

package dev.fieldproof.check.rule;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnStatistics;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.OpenFile;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Lists what a table's metadata claims of a file's values. Safe to share between threads. */
final class Claims {
    private static final Field DELETED_FILE_PATH = new Field(
            Field.DELETED_FILE_PATH_ID,
            FieldPath.ROOT.child("file_path"),
            Type.of(Type.Kind.STRING),
            true,
            1,
            List.of(),
            Value.NULL,
            Value.NULL);

    private final Metadata table;
    private final FieldIndex fields;
    private final Map<Shape, Layout> layouts = new ConcurrentHashMap<>();

    private record Shape(FooterSchema footer, int specId) {}

    /** All that is the same for the files of one shape. */
    private record Layout(
            List<HeldField> held, List<PartitionSource> sources, List<Claim> required, Set<Integer> repeatedIds) {}

    /** @param position the partition field's, in its spec */
    private record PartitionSource(HeldField held, PartitionTransform transform, int position) {}

    Claims(Metadata table) {
        this.table = table;
        this.fields = new FieldIndex(table);
    }

    boolean isCurrent(int fieldId) {
        return fields.current(fieldId).isPresent();
    }

    /** The ids that the footer gives to more than one column. */
    Set<Integer> repeatedIds(OpenFile file) {
        return layout(file).repeatedIds();
    }

    /** The timestamp columns of a data file that is ORC, or that a rewrite would turn into ORC. */
    List<HeldField> orcTimestamps(OpenFile file) {
        ContentFile entry = file.file().entry();
        if (!entry.isData()
                || !(entry.format().equals("orc") || table.defaultFormat().equals("orc"))) {
            return List.of();
        }
        return layout(file).held().stream()
                .filter(held -> held.field().type().isTimestamp())
                .toList();
    }

    List<Claim> on(OpenFile file) {
        ContentFile entry = file.file().entry();
        Layout layout = layout(file);
        List<Claim> claims = new ArrayList<>();
        for (HeldField held : layout.held()) {
            ColumnStatistics listed = file.listedStatistics().get(held.field().id());
            if (listed != null && isPrunedBy(entry, held)) {
                claims.add(new Claim.Listed(held, listed));
            }
        }
        if (entry.isData()) {
            claims.addAll(layout.required());
            List<Value> partition = entry.partition().values();
            layout.sources()
                    .forEach(source -> claims.add(new Claim.InPartition(
                            source.held(), source.transform(), partition.get(source.position()))));
        }
        return claims;
    }

    /** Whether engines skip this file by this column's statistics. */
    private static boolean isPrunedBy(ContentFile entry, HeldField held) {
        if (held.repeated()
                || held.column().type().isNested()
                || held.column().type().kind() == Type.Kind.VARIANT) {
            return false;
        }
        return switch (entry.content()) {
            case ContentFile.Data _ -> true;
            case ContentFile.EqualityDeletes(List<Integer> ids) ->
                ids.contains(held.field().id());
            case ContentFile.PositionDeletes _, ContentFile.DeletionVector _ ->
                held.field().id() == Field.DELETED_FILE_PATH_ID;
        };
    }

    private Layout layout(OpenFile file) {
        Shape shape = new Shape(
                file.file().footerSchema().orElseThrow(),
                file.file().entry().partition().specId());
        return layouts.computeIfAbsent(shape, this::layout);
    }

    private Layout layout(Shape shape) {
        FooterSchema footer = shape.footer();
        Set<Integer> ownIds = new HashSet<>();
        Set<Integer> repeatedIds = new TreeSet<>();
        Column.flatten(footer.columns())
                .flatMapToInt(column -> column.id().stream())
                .filter(id -> !ownIds.add(id))
                .forEach(repeatedIds::add);
        // An identity partition's value wins over a column that only its name ties to the field.
        List<HeldField> held = HeldField.of(footer.asWritten(table), id -> {
            boolean unread = repeatedIds.contains(id) || (footer.constants().contains(id) && !ownIds.contains(id));
            return id == Field.DELETED_FILE_PATH_ID
                    ? Optional.of(DELETED_FILE_PATH)
                    : fields.current(id).filter(_ -> !unread);
        });
        // Parquet and Avro have no way to hold NULL in a required column, but in ORC that is only a note.
        List<Claim> required = held.stream()
                .filter(one -> one.field().required()
                        && (!one.column().required() || footer.format().equals("orc")))
                .<Claim>map(Claim.Required::new)
                .toList();
        return new Layout(held, sources(held, shape.specId()), required, repeatedIds);
    }

    private List<PartitionSource> sources(List<HeldField> held, int specId) {
        List<Metadata.Transformed> spec =
                table.spec(specId).map(Metadata.Spec::fields).orElse(List.of());
        List<PartitionSource> sources = new ArrayList<>();
        for (int i = 0; i < spec.size(); i++) {
            int position = i;
            for (HeldField one : held) {
                if (one.field().id() == spec.get(i).sourceId() && !one.repeated()) {
                    PartitionTransform.of(
                                    spec.get(i).transform(),
                                    one.field().type(),
                                    one.column().type())
                            .ifPresent(transform -> sources.add(new PartitionSource(one, transform, position)));
                }
            }
        }
        return sources;
    }
}

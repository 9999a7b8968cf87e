package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.Column;
import dev.fieldproof.table.Field;
import dev.fieldproof.table.FieldPath;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.table.Shape;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files of one shape, set against the table's current schema.
 *
 * @param dated whether the snapshots that added these files are all still in the metadata
 */
record ShapeInTable(Metadata table, Shape shape, Census.Tally extent, boolean dated) {
    /** A current field, and the columns among which a reader looks for it in the file. */
    record Place(Field field, List<Column> siblings) {
        Optional<Column> column() {
            return siblings.stream().filter(column -> column.hasId(field.id())).findFirst();
        }
    }

    /** A column that has an id, and its path in the file. */
    record Held(int id, FieldPath path, Column column) {}

    /** Each current field whose parent the files hold. */
    Stream<Place> places() {
        return places(table.schema().columns(), shape.asWritten(table));
    }

    static Stream<Place> places(List<Field> fields, List<Column> columns) {
        List<Column> siblings =
                columns.stream().filter(column -> !column.isReserved()).toList();
        return fields.stream()
                .map(field -> new Place(field, siblings))
                .flatMap(place -> Stream.concat(
                        Stream.of(place),
                        place.column().stream()
                                .flatMap(column -> places(place.field().children(), column.children()))));
    }

    /** The columns, at any depth, whose ids the footer itself gives. */
    Stream<Held> footerIds() {
        return held(shape.columns(), FieldPath.ROOT);
    }

    static Stream<Held> held(List<Column> columns, FieldPath parent) {
        return columns.stream().filter(column -> !column.isReserved()).flatMap(column -> {
            FieldPath path = parent.child(column.name());
            return Stream.concat(
                    column.id().stream().mapToObj(id -> new Held(id, path, column)), held(column.children(), path));
        });
    }
}

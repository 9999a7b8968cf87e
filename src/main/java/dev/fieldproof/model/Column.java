package dev.fieldproof.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A column as a file's footer has it, less the wrappers of lists and maps: a list's one child is {@code element},
 * a map's two are {@code key} and {@code value}.
 *
 * @param type the Iceberg type that the column's own annotations spell
 * @param physicalType {@code int32}, {@code binary} and so on; {@code group} for what is nested
 */
public record Column(OptionalInt id, String name, Type type, String physicalType, List<Column> children) {
    public Column {
        children = List.copyOf(children);
    }

    /** A column that no file holds yet. */
    public static Column planned(OptionalInt id, String name, Type type, List<Column> children) {
        return new Column(id, name, type, "", children);
    }

    public static Stream<Column> flatten(List<Column> columns) {
        return columns.stream().flatMap(column -> Stream.concat(Stream.of(column), flatten(column.children)));
    }

    /** Looks at every depth. */
    public static Optional<Column> withId(List<Column> columns, int id) {
        return flatten(columns).filter(column -> column.hasId(id)).findFirst();
    }

    public boolean hasId(int fieldId) {
        return id.isPresent() && id.getAsInt() == fieldId;
    }

    public boolean isReserved() {
        return id.orElse(0) > Field.LAST_USER_ID;
    }

    /** By its id or, if it has none, by its name. */
    public boolean holds(Field field) {
        return id.isPresent() ? hasId(field.id()) : name.equalsIgnoreCase(field.name());
    }

    /** Visits the columns at every depth, parents first, but not those that are the spec's own. */
    public static void walk(List<Column> columns, BiConsumer<FieldPath, Column> visitor) {
        walk(columns, FieldPath.ROOT, visitor);
    }

    private static void walk(List<Column> columns, FieldPath parent, BiConsumer<FieldPath, Column> visitor) {
        for (Column column : columns) {
            if (!column.isReserved()) {
                visitor.accept(parent.child(column.name()), column);
                walk(column.children(), parent.child(column.name()), visitor);
            }
        }
    }
}

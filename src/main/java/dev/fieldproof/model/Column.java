package dev.fieldproof.model;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A column as a file's footer has it, less the wrappers of lists and maps: a list's one child is {@code element},
 * a map's two are {@code key} and {@code value}.
 *
 * @param type the Iceberg type that the column's own annotations spell
 * @param physicalType in Parquet's words, whatever the format: {@code int32}, {@code binary}, {@code group} and so on
 */
public record Column(
        OptionalInt id, String name, Type type, String physicalType, boolean required, List<Column> children) {
    public Column {
        children = List.copyOf(children);
    }

    /** With the physical type that the Iceberg spec gives this type in Parquet. */
    public static Column of(OptionalInt id, String name, Type type, boolean required, List<Column> children) {
        String physical = switch (type.kind()) {
            case BOOLEAN, FLOAT, DOUBLE -> type.toString();
            case INT, DATE, UNKNOWN -> "int32";
            case LONG, TIME, TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS -> "int64";
            case DECIMAL -> type.precision() <= 9 ? "int32" : type.precision() <= 18 ? "int64" : "fixed_len_byte_array";
            case STRING, BINARY, GEOMETRY, GEOGRAPHY -> "binary";
            case UUID, FIXED -> "fixed_len_byte_array";
            case VARIANT, STRUCT, LIST, MAP -> "group";
        };
        return new Column(id, name, type, physical, required, children);
    }

    /** These fields as the next file will hold them. */
    public static List<Column> of(List<Field> fields) {
        return fields.stream()
                .map(field -> of(
                        OptionalInt.of(field.id()), field.name(), field.type(), field.required(), of(field.children())))
                .toList();
    }

    public Column with(OptionalInt otherId, List<Column> otherChildren) {
        return new Column(otherId, name, type, physicalType, required, otherChildren);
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

    public boolean isCollection() {
        return type.isCollection();
    }

    /** The type, with all that a list or a map holds. A struct's fields count as columns of their own. */
    public String valueType() {
        return isCollection() ? fullType() : type.toString();
    }

    /** Whether both have one type, with the same names for the fields of structs at any depth. */
    public boolean hasTypeOf(Column other) {
        return type.equals(other.type)
                && children.size() == other.children.size()
                && Streams.zip(
                                children.stream(),
                                other.children.stream(),
                                (one, two) -> one.name.equalsIgnoreCase(two.name) && one.hasTypeOf(two))
                        .allMatch(same -> same);
    }

    private String fullType() {
        return type.isNested()
                ? children.stream().map(Column::fullType).collect(joining(",", type + "<", ">"))
                : type.toString();
    }
}

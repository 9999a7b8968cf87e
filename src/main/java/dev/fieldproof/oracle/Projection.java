package dev.fieldproof.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.iceberg.util.UUIDUtil;

/** Turns one file's rows into rows of a schema, by the Iceberg spec's rules for column projection. */
final class Projection {
    private final Map<Integer, Value> constants;
    private final UnaryOperator<List<Value>> row;

    /** @param columns the footer's, with the name mapping applied */
    Projection(List<Field> fields, List<Column> columns, Map<Integer, Value> constants) {
        this.constants = constants;
        this.row = struct(fields, columns);
    }

    List<Value> apply(List<Value> fileRow) {
        return row.apply(fileRow);
    }

    private UnaryOperator<List<Value>> struct(List<Field> fields, List<Column> columns) {
        List<Function<List<Value>, Value>> readers =
                fields.stream().map(field -> reader(field, columns)).toList();
        return values -> readers.stream().map(reader -> reader.apply(values)).toList();
    }

    private Function<List<Value>, Value> reader(Field field, List<Column> columns) {
        int index = Iterables.indexOf(columns, column -> column.hasId(field.id()));

        if (index < 0) {
            Value constant = field.type().isNested()
                    ? field.initialDefault()
                    : convert(constants.getOrDefault(field.id(), field.initialDefault()), field);
            if (field.type().kind() == Type.Kind.STRUCT
                    && field.flatten().anyMatch(inner -> constants.containsKey(inner.id()))) {
                throw new CannotCheckException("a file lacks " + field.path() + ", which holds a partition source");
            }
            return _ -> constant;
        }
        UnaryOperator<Value> value = value(field, columns.get(index));
        return values -> values.get(index).isNull() ? Value.NULL : value.apply(values.get(index));
    }

    private UnaryOperator<Value> value(Field field, Column column) {
        if (!field.type().isNested() && !column.type().isNested()) {
            return value -> convert(value, field);
        }
        if (!field.type().equals(column.type())) {
            throw new CannotCheckException("a file holds " + field.path() + " as " + column.type()
                    + ", which cannot be read as " + field.type());
        }
        UnaryOperator<List<Value>> inner = struct(field.children(), column.children());
        List<String> names = field.children().stream().map(Field::name).toList();
        return value -> switch (value) {
            case Value.Struct struct -> new Value.Struct(names, inner.apply(struct.values()));
            case Value.Array(List<Value> elements) ->
                new Value.Array(Lists.transform(
                        elements, element -> inner.apply(List.of(element)).getFirst()));
            case Value.MapValue(Map<Value, Value> entries) -> {
                Map<Value, Value> projected = new LinkedHashMap<>();
                entries.forEach((key, entry) -> {
                    List<Value> pair = inner.apply(List.of(key, entry));
                    projected.put(pair.getFirst(), pair.getLast());
                });
                yield new Value.MapValue(projected);
            }
            default -> value;
        };
    }

    /** The promotions, and the ways in which writers outside Iceberg leave a type unmarked. */
    private static Value convert(Value value, Field field) {
        Value converted = switch (field.type().kind()) {
            case DOUBLE -> value instanceof Value.Float32(float narrow) ? new Value.Float64(narrow) : value;
            case STRING ->
                value instanceof Value.Bytes bytes ? new Value.Text(new String(bytes.toArray(), UTF_8)) : value;
            case BINARY -> value instanceof Value.Text(String text) ? Value.Bytes.of(text.getBytes(UTF_8)) : value;
            case UUID ->
                value instanceof Value.Bytes bytes && bytes.toArray().length == 16
                        ? new Value.Uuid(UUIDUtil.convert(bytes.toArray()))
                        : value;
            case TIMESTAMP, TIMESTAMP_NS ->
                switch (value) {
                    case Value.Day(LocalDate day) -> new Value.Timestamp(day.atStartOfDay());
                    case Value.TimestampTz(Instant instant) ->
                        new Value.Timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
                    default -> value;
                };
            case TIMESTAMPTZ, TIMESTAMPTZ_NS ->
                value instanceof Value.Timestamp(LocalDateTime local)
                        ? new Value.TimestampTz(local.toInstant(ZoneOffset.UTC))
                        : value;
            default -> value;
        };
        if (!converted.isNull() && !classOf(field).isInstance(converted)) {
            throw new CannotCheckException(
                    "a file holds " + field.path() + " in a form that the spec does not read as " + field.type());
        }
        return converted;
    }

    private static Class<? extends Value> classOf(Field field) {
        return switch (field.type().kind()) {
            case BOOLEAN -> Value.Bool.class;
            case INT, LONG, DECIMAL -> Value.Exact.class;
            case FLOAT -> Value.Float32.class;
            case DOUBLE -> Value.Float64.class;
            case DATE -> Value.Day.class;
            case TIME -> Value.TimeOfDay.class;
            case TIMESTAMP, TIMESTAMP_NS -> Value.Timestamp.class;
            case TIMESTAMPTZ, TIMESTAMPTZ_NS -> Value.TimestampTz.class;
            case STRING -> Value.Text.class;
            case UUID -> Value.Uuid.class;
            case FIXED, BINARY -> Value.Bytes.class;
            case VARIANT -> Value.class;
            case GEOMETRY, GEOGRAPHY, UNKNOWN, STRUCT, LIST, MAP ->
                throw new CannotCheckException(
                        "values of " + field.path() + ", which is " + field.type() + ", are not compared");
        };
    }
}

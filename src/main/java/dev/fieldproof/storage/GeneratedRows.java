package dev.fieldproof.storage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.util.UUIDUtil;

/**
 * Rows that fit a file's columns and hold nothing of any real table: an ordinary one, the edges of each type, and
 * NULLs.
 *
 * @param required the ids of fields that must not be NULL, whatever the file allows
 * @param constant the ids of fields that have their ordinary value in every row, so that all lie in one partition
 */
record GeneratedRows(Set<Integer> required, Set<Integer> constant) {
    /** What each row is for. A type's values are listed in the same order. */
    private enum Row {
        ORDINARY,
        LEAST,
        GREATEST,
        EMPTY,
        NULLS_INSIDE,
        NULLS
    }

    List<List<Value>> all(List<Column> columns) {
        return Stream.of(Row.values()).map(row -> values(columns, row)).toList();
    }

    List<Value> ordinary(List<Column> columns) {
        return values(columns, Row.ORDINARY);
    }

    /** It stays the same value when its type is promoted. */
    static Value ordinary(Type type) {
        return values(type).getFirst();
    }

    private List<Value> values(List<Column> columns, Row row) {
        return columns.stream().map(column -> value(column, row)).toList();
    }

    @SuppressWarnings("EnumOrdinal")
    private Value value(Column column, Row row) {
        boolean nested = column.type().isNested();
        boolean fixed = Column.flatten(List.of(column))
                .anyMatch(inner -> constant.contains(inner.id().orElse(-1)));
        boolean optional =
                !column.required() && !fixed && !required.contains(column.id().orElse(-1));
        if (optional && (row == Row.NULLS || (row == Row.NULLS_INSIDE && !nested) || column.isReserved())) {
            return Value.NULL;
        }
        List<Column> inside = column.children();
        return switch (column.type().kind()) {
            case STRUCT -> new Value.Struct(Lists.transform(inside, Column::name), values(inside, row));
            case LIST ->
                new Value.Array(
                        row == Row.EMPTY
                                ? List.of()
                                : List.of(value(inside.getFirst(), row), value(inside.getFirst(), Row.ORDINARY)));
            case MAP ->
                new Value.MapValue(
                        row == Row.EMPTY
                                ? Map.of()
                                : Map.of(value(inside.getFirst(), Row.ORDINARY), value(inside.getLast(), row)));
            default -> Iterables.get(Iterables.cycle(values(column.type())), fixed ? 0 : row.ordinal());
        };
    }

    /** Times have whole milliseconds and stay in the range of nanoseconds, so that every unit can hold them. */
    private static List<Value> values(Type type) {
        Stream<LocalDateTime> times = Stream.of(
                        "2001-02-03T04:05:06.007", "1900-01-01T00:00", "2200-12-31T23:59:59.999", "1970-01-01T00:00")
                .map(LocalDateTime::parse);
        BigInteger nines = BigInteger.TEN
                .pow(type.kind() == Type.Kind.DECIMAL ? type.precision() : 0)
                .subtract(BigInteger.ONE);
        Stream<Value> values = switch (type.kind()) {
            case BOOLEAN -> Stream.of(true, false).map(Value.Bool::new);
            case INT -> Stream.of(7, Integer.MIN_VALUE, Integer.MAX_VALUE, 0).map(Value.Exact::of);
            case LONG -> Stream.of(7L, Long.MIN_VALUE, Long.MAX_VALUE, 0L).map(Value.Exact::of);
            case FLOAT ->
                Stream.of(1.5f, -Float.MAX_VALUE, Float.MAX_VALUE, 0.1f).map(Value.Float32::new);
            case DOUBLE ->
                Stream.of(1.5, -Double.MAX_VALUE, Double.MAX_VALUE, 0.1).map(Value.Float64::new);
            case DECIMAL ->
                Stream.of(BigInteger.valueOf(7), nines.negate(), nines, BigInteger.ZERO)
                        .map(digits -> new Value.Exact(new BigDecimal(digits, type.scale())));
            case DATE -> times.map(time -> new Value.Day(time.toLocalDate()));
            case TIME -> times.map(time -> new Value.TimeOfDay(time.toLocalTime()));
            case TIMESTAMP, TIMESTAMP_NS -> times.map(Value.Timestamp::new);
            case TIMESTAMPTZ, TIMESTAMPTZ_NS ->
                times.map(time -> new Value.TimestampTz(time.toInstant(ZoneOffset.UTC)));
            case STRING -> Stream.of("a", " ", "한😀", "").map(Value.Text::new);
            case BINARY, GEOMETRY, GEOGRAPHY ->
                Stream.of("61", "00", "7f7f", "").map(Value.Bytes::new);
            case UUID -> repeated(16).map(bytes -> new Value.Uuid(UUIDUtil.convert(bytes.toArray())));
            case FIXED -> repeated(type.precision()).map(Value.class::cast);
            case VARIANT -> Stream.of(Value.Exact.of(7));
            case UNKNOWN, STRUCT, LIST, MAP -> Stream.of(Value.NULL);
        };
        return values.toList();
    }

    private static Stream<Value.Bytes> repeated(int length) {
        return Stream.of("61", "00", "7f").map(hex -> new Value.Bytes(hex.repeat(length)));
    }
}

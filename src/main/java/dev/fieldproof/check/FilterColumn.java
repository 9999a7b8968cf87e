package dev.fieldproof.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import dev.fieldproof.oracle.Accessor;
import dev.fieldproof.oracle.SpecReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * A field that SQL can name in a condition: a column, or a field inside structs.
 *
 * @param indexes the way to its value in a row
 */
record FilterColumn(Field field, List<Integer> indexes) {
    /** A field inside a list or a map cannot be named, so that list or map stands in. A struct brings its first leaf. */
    static List<FilterColumn> of(Schema schema, Set<Integer> ids) {
        Set<FilterColumn> targets = new LinkedHashSet<>();
        for (Field field : schema.fields()) {
            if (ids.contains(field.id())) {
                targets.add(nearest(schema, field));
                if (field.flatten().filter(inner -> ids.contains(inner.id())).count() == 1) {
                    field.flatten()
                            .filter(inner -> !inner.type().isNested())
                            .findFirst()
                            .ifPresent(leaf -> targets.add(nearest(schema, leaf)));
                }
            }
        }
        return List.copyOf(targets);
    }

    private static FilterColumn nearest(Schema schema, Field field) {
        List<Field> lineage = schema.lineage(field);
        int structs = (int) lineage.stream()
                .takeWhile(outer -> outer.type().kind() == Type.Kind.STRUCT)
                .count();
        List<Field> way = lineage.subList(0, Math.min(structs + 1, lineage.size()));
        return new FilterColumn(
                way.getLast(), way.stream().map(step -> step.position() - 1).toList());
    }

    String sql() {
        return Sql.readable(field.path());
    }

    Value valueIn(SpecReader.Row row) {
        return Accessor.follow(indexes, row.values());
    }

    /** Conditions in SQL, each with the same test in Java. Their values come from the rows, so that each one divides them. */
    Map<String, Predicate<Value>> filters(List<SpecReader.Row> rows) {
        Map<String, Predicate<Value>> filters = new LinkedHashMap<>();
        if (!field.type().isNested() && field.type().kind() != Type.Kind.VARIANT) {
            List<Value> values = rows.stream()
                    .map(this::valueIn)
                    .filter(FilterColumn::isOrdered)
                    .distinct()
                    .sorted(FilterColumn::compare)
                    .toList();
            if (!values.isEmpty()) {
                filter(filters, "=", values.get(values.size() / 2), order -> order == 0);
                filter(filters, "<", values.getLast(), order -> order < 0);
                filter(filters, ">", values.getFirst(), order -> order > 0);
            }
        }
        filters.put(sql() + " IS NULL", Value::isNull);
        return filters;
    }

    private void filter(Map<String, Predicate<Value>> filters, String operator, Value bound, IntPredicate holds) {
        filters.put(
                sql() + " " + operator + " " + Sql.literal(bound),
                value -> isOrdered(value) && holds.test(compare(value, bound)));
    }

    /** In SQL, no comparison with NULL or NaN is true. */
    private static boolean isOrdered(Value value) {
        return !value.isNull()
                && !value.equals(new Value.Float32(Float.NaN))
                && !value.equals(new Value.Float64(Double.NaN));
    }

    /** SQL's order, in which the two zeros are equal and text goes by code point. */
    private static int compare(Value left, Value right) {
        return switch (left) {
            case Value.Bool(boolean value) -> Boolean.compare(value, ((Value.Bool) right).value());
            case Value.Exact(BigDecimal value) -> value.compareTo(((Value.Exact) right).value());
            case Value.Float32(float value) -> Float.compare(value + 0.0f, ((Value.Float32) right).value() + 0.0f);
            case Value.Float64(double value) -> Double.compare(value + 0.0, ((Value.Float64) right).value() + 0.0);
            case Value.Text(String value) ->
                Arrays.compareUnsigned(value.getBytes(UTF_8), right.text().getBytes(UTF_8));
            case Value.Bytes _, Value.Uuid _ -> left.text().compareTo(right.text());
            case Value.Day(LocalDate value) -> value.compareTo(((Value.Day) right).value());
            case Value.TimeOfDay(LocalTime value) -> value.compareTo(((Value.TimeOfDay) right).value());
            case Value.Timestamp(LocalDateTime value) -> value.compareTo(((Value.Timestamp) right).value());
            case Value.TimestampTz(Instant value) -> value.compareTo(((Value.TimestampTz) right).value());
            case Value.Null _, Value.Array _, Value.Struct _, Value.MapValue _ ->
                throw new IllegalArgumentException("Cannot order " + left.show());
        };
    }
}

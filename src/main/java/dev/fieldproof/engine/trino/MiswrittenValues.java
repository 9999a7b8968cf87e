package dev.fieldproof.engine.trino;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the values that Trino would store as other values, by the defects in docs/defects.md. */
final class MiswrittenValues {
    private MiswrittenValues() {}

    /** As {@link Dialect#selectMiswritten}. */
    static Optional<String> query(TableName name, Metadata table, Set<String> formats) {
        List<String> conditions = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            if (table.isFloatingPartition(field)) {
                // Only its sign tells negative zero from zero.
                conditions.add(
                        "is_infinite(%1$s) OR (%1$s = 0 AND 1 / %1$s < 0)".formatted(Sql.readable(field.path())));
            }
        }
        // A time that comes from an ORC file has been moved already.
        if (table.defaultFormat().equals("orc") && !Set.of("orc").containsAll(formats)) {
            for (Field column : table.schema().columns()) {
                lastSecondOf1969(Sql.identifier(column.name()), column).forEach(conditions::add);
            }
        }
        return conditions.isEmpty()
                ? Optional.empty()
                : Optional.of("SELECT 1 FROM " + Sql.name(name) + " WHERE " + String.join(" OR ", conditions));
    }

    /** A condition for each timestamp in the value, at any depth. */
    private static Stream<String> lastSecondOf1969(String value, Field field) {
        List<Field> inside = field.children();
        return switch (field.type().kind()) {
            case TIMESTAMP, TIMESTAMP_NS -> Stream.of(between(value, ""));
            case TIMESTAMPTZ, TIMESTAMPTZ_NS -> Stream.of(between(value, " UTC"));
            case STRUCT ->
                inside.stream().flatMap(child -> lastSecondOf1969(value + "[" + child.position() + "]", child));
            case LIST -> inAny(value, inside.getFirst());
            case MAP ->
                Stream.concat(
                        inAny("map_keys(" + value + ")", inside.getFirst()),
                        inAny("map_values(" + value + ")", inside.getLast()));
            default -> Stream.empty();
        };
    }

    private static Stream<String> inAny(String list, Field element) {
        return lastSecondOf1969("x", element).map(condition -> "any_match(" + list + ", x -> " + condition + ")");
    }

    private static String between(String time, String zone) {
        return "(%1$s > TIMESTAMP '1969-12-31 23:59:59%2$s' AND %1$s < TIMESTAMP '1970-01-01 00:00:00%2$s')"
                .formatted(time, zone);
    }
}

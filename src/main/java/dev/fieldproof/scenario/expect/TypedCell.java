package dev.fieldproof.scenario.expect;

import dev.fieldproof.check.Cell;
import dev.fieldproof.model.Temporals;
import dev.fieldproof.model.Value;
import dev.fieldproof.yaml.Node;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a user typed. It is read as the type of the value it is held against, and never rounded to fit. */
record TypedCell(Node node) implements Cell {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");

    @Override
    public boolean matches(Value actual, BigDecimal tolerance) {
        BiPredicate<Node, Value> same = (inner, value) -> new TypedCell(inner).matches(value, tolerance);
        return switch (node) {
            case Node.Scalar scalar -> scalar.isNull() ? actual.isNull() : matches(scalar.text(), actual, tolerance);
            case Node.Sequence(List<Node> items, var _) ->
                switch (actual) {
                    case Value.Array(List<Value> elements) -> Cell.pairwise(items, elements, same);
                    case Value.Struct struct -> Cell.pairwise(items, struct.values(), same);
                    default -> false;
                };
            case Node.Mapping(List<Node.Entry> entries, var _) ->
                switch (actual) {
                    case Value.Struct(List<String> names, List<Value> values) ->
                        entries.size() == names.size()
                                && IntStream.range(0, names.size())
                                        .allMatch(i -> entries.stream()
                                                .anyMatch(entry ->
                                                        entry.key().text().equalsIgnoreCase(names.get(i))
                                                                && same.test(entry.value(), values.get(i))));
                    case Value.MapValue(Map<Value, Value> map) ->
                        entries.size() == map.size()
                                && map.entrySet().stream()
                                        .allMatch(pair -> entries.stream()
                                                .anyMatch(entry -> same.test(entry.key(), pair.getKey())
                                                        && same.test(entry.value(), pair.getValue())));
                    default -> false;
                };
        };
    }

    static boolean matches(String text, Value actual, BigDecimal tolerance) {
        return switch (actual) {
            case Value.Text(String value) -> text.equals(value);
            case Value.Bool _, Value.Uuid _ -> text.equalsIgnoreCase(actual.text());
            case Value.Bytes(String hex) ->
                text.replaceAll("(?i)^0x|^x'|'$| ", "").equalsIgnoreCase(hex);
            case Value.Exact(BigDecimal value) ->
                NUMBER.matcher(text).matches() && Cell.isNear(new BigDecimal(text), value, tolerance);
            case Value.Float32(float value) -> matchesFloat(text, value, actual.text(), tolerance);
            case Value.Float64(double value) -> matchesFloat(text, value, actual.text(), tolerance);
            case Value.Day(LocalDate value) -> Temporals.date(text).equals(Optional.of(value));
            case Value.TimeOfDay(LocalTime value) -> Temporals.time(text).equals(Optional.of(value));
            case Value.Timestamp(LocalDateTime value) ->
                Temporals.timestamp(text).equals(Optional.of(value));
            case Value.TimestampTz(Instant value) -> Temporals.instant(text).equals(Optional.of(value));
            case Value.Null _, Value.Array _, Value.Struct _, Value.MapValue _ -> false;
        };
    }

    /** The text must be the float's shortest spelling or its exact value, not merely round to it. */
    private static boolean matchesFloat(String text, double value, String shortest, BigDecimal tolerance) {
        if (!Double.isFinite(value)) {
            return text.replaceFirst("^\\+", "")
                    .replaceFirst("(?i)\\.?inf$", "Infinity")
                    .replaceFirst("(?i)^\\.nan$", "NaN")
                    .equalsIgnoreCase(shortest);
        }
        if (!NUMBER.matcher(text).matches()
                || (value == 0 && tolerance.signum() == 0 && text.startsWith("-") != shortest.startsWith("-"))) {
            return false;
        }
        return Stream.of(new BigDecimal(shortest), BigDecimal.valueOf(value), new BigDecimal(value))
                .anyMatch(spelling -> Cell.isNear(new BigDecimal(text), spelling, tolerance));
    }

    @Override
    public String hint() {
        return node instanceof Node.Scalar scalar && !scalar.isNull() ? scalar.text() : node.show();
    }

    @Override
    public String show() {
        return node instanceof Node.Scalar scalar && scalar.style() == Node.Style.QUOTED
                ? Value.quote(scalar.text())
                : node.show();
    }
}

package dev.fieldproof.check;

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

/** One expected value. */
public sealed interface Cell {
    boolean matches(Value actual, BigDecimal tolerance);

    /** Text that is likely to equal {@link Value#text} of a match. It only speeds up the search. */
    String hint();

    String show();

    /** What a user typed. It is read as the type of the value it is held against, and never rounded to fit. */
    record Typed(Node node) implements Cell {
        private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");

        @Override
        public boolean matches(Value actual, BigDecimal tolerance) {
            BiPredicate<Node, Value> same = (inner, value) -> new Typed(inner).matches(value, tolerance);
            return switch (node) {
                case Node.Scalar scalar ->
                    scalar.isNull() ? actual.isNull() : matches(scalar.text(), actual, tolerance);
                case Node.Sequence(List<Node> items, var _) ->
                    switch (actual) {
                        case Value.Array(List<Value> elements) -> pairwise(items, elements, same);
                        case Value.Struct struct -> pairwise(items, struct.values(), same);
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

        private static boolean matches(String text, Value actual, BigDecimal tolerance) {
            return switch (actual) {
                case Value.Text(String value) -> text.equals(value);
                case Value.Bool _, Value.Uuid _ -> text.equalsIgnoreCase(actual.text());
                case Value.Bytes(String hex) ->
                    text.replaceAll("(?i)^0x|^x'|'$| ", "").equalsIgnoreCase(hex);
                case Value.Exact(BigDecimal value) ->
                    NUMBER.matcher(text).matches() && isNear(new BigDecimal(text), value, tolerance);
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
                    .anyMatch(spelling -> isNear(new BigDecimal(text), spelling, tolerance));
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

    /** What another query returned. Numbers of different types are equal when their values are. */
    record Returned(Value value) implements Cell {
        @Override
        public boolean matches(Value actual, BigDecimal tolerance) {
            BiPredicate<Value, Value> same = (inner, other) -> new Returned(inner).matches(other, tolerance);
            return value.equals(actual)
                    || switch (value) {
                        case Value.Array(List<Value> elements) ->
                            actual instanceof Value.Array other && pairwise(elements, other.elements(), same);
                        case Value.Struct struct ->
                            actual instanceof Value.Struct other && pairwise(struct.values(), other.values(), same);
                        case Value.MapValue(Map<Value, Value> map) ->
                            actual instanceof Value.MapValue other
                                    && map.size() == other.entries().size()
                                    && map.entrySet().stream()
                                            .allMatch(pair -> other.entries().entrySet().stream()
                                                    .anyMatch(entry -> same.test(pair.getKey(), entry.getKey())
                                                            && same.test(pair.getValue(), entry.getValue())));
                        default -> isNumberNear(actual, tolerance);
                    };
        }

        private boolean isNumberNear(Value actual, BigDecimal tolerance) {
            if (value instanceof Value.Exact(BigDecimal left) && actual instanceof Value.Exact(BigDecimal right)) {
                return isNear(left, right, tolerance);
            }
            boolean numbers = Stream.of(value, actual)
                    .allMatch(side -> side instanceof Value.Exact
                            || side instanceof Value.Float32
                            || side instanceof Value.Float64);
            // The narrower side is spelt out in full, so that a real equals the double that it widens to.
            return numbers && Typed.matches(widened(value).text(), widened(actual), tolerance);
        }

        private static Value widened(Value number) {
            return number instanceof Value.Float32(float narrow) ? new Value.Float64(narrow) : number;
        }

        @Override
        public String hint() {
            return value.text();
        }

        @Override
        public String show() {
            return value.show();
        }
    }

    static <A, B> boolean pairwise(List<A> left, List<B> right, BiPredicate<A, B> same) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same.test(left.get(i), right.get(i)));
    }

    private static boolean isNear(BigDecimal left, BigDecimal right, BigDecimal tolerance) {
        return left.subtract(right).abs().compareTo(tolerance) <= 0;
    }
}

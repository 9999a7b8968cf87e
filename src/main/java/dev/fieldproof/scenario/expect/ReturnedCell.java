package dev.fieldproof.scenario.expect;

import dev.fieldproof.check.Cell;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What another query returned. Numbers of different types are equal when their values are. */
record ReturnedCell(Value value) implements Cell {
    @Override
    public boolean matches(Value actual, BigDecimal tolerance) {
        BiPredicate<Value, Value> same = (inner, other) -> new ReturnedCell(inner).matches(other, tolerance);
        return value.equals(actual)
                || switch (value) {
                    case Value.Array(List<Value> elements) ->
                        actual instanceof Value.Array other && Cell.pairwise(elements, other.elements(), same);
                    case Value.Struct struct ->
                        actual instanceof Value.Struct other && Cell.pairwise(struct.values(), other.values(), same);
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
            return Cell.isNear(left, right, tolerance);
        }
        boolean numbers = Stream.of(value, actual)
                .allMatch(side ->
                        side instanceof Value.Exact || side instanceof Value.Float32 || side instanceof Value.Float64);
        // The narrower side is spelt out in full, so that a real equals the double that it widens to.
        return numbers && TypedCell.matches(widened(value).text(), widened(actual), tolerance);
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

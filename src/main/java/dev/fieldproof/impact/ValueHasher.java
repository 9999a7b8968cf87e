package dev.fieldproof.impact;

import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Hashes a value's text. The SQL that compares rows on a source must call the same values equal as this does.
 *
 * @param digits to which floating-point numbers are rounded
 */
record ValueHasher(MathContext digits) {
    static final ValueHasher OF_TABLES = new ValueHasher(MathContext.UNLIMITED);
    static final ValueHasher OF_QUERIES = new ValueHasher(new MathContext(ColumnPair.QUERY_DIGITS));
    /** For a struct that is not NULL, whose fields have hashes of their own. */
    static final int STRUCT = 1;

    private static final Pattern PADDING = Pattern.compile(ColumnPair.PADDING);
    private static final Pattern MIDNIGHT = Pattern.compile(ColumnPair.MIDNIGHT);
    private static final Pattern SCIENTIFIC = Pattern.compile(ColumnPair.SCIENTIFIC);
    private static final double LARGEST_DECIMAL = 1e20;

    int exact(Value value) {
        return hash(value, scalar -> switch (scalar) {
            case Value.Exact(BigDecimal number) -> plain(number);
            case Value.Float32(float number) -> rounded(number);
            case Value.Float64(double number) -> rounded(number);
            default -> scalar.text();
        });
    }

    /** The same for one value in two types, such as {@code 1.50} and {@code '1.5'}. */
    static int loose(Value value) {
        return hash(value, scalar -> switch (scalar) {
            case Value.Exact(BigDecimal number) -> plain(number);
            case Value.Float32 _, Value.Float64 _ -> decimal(scalar.text());
            default ->
                SCIENTIFIC.matcher(scalar.text()).matches()
                        ? decimal(scalar.text())
                        : MIDNIGHT.matcher(PADDING.matcher(scalar.text()).replaceFirst("$1$2"))
                                .replaceFirst("$1");
        });
    }

    /** How many NULLs a value is or holds. */
    static int nulls(Value value) {
        Collection<Value> inside = switch (value) {
            case Value.Array(List<Value> elements) -> elements;
            case Value.Struct struct -> struct.values();
            case Value.MapValue(Map<Value, Value> entries) -> entries.values();
            default -> List.of();
        };
        return value.isNull() ? 1 : inside.stream().mapToInt(ValueHasher::nulls).sum();
    }

    private String rounded(double number) {
        return number != 0 && Double.isFinite(number)
                ? plain(BigDecimal.valueOf(number).round(digits))
                : Double.toString(number);
    }

    private static String decimal(String floatingPoint) {
        double number = Double.parseDouble(floatingPoint);
        if (!(Math.abs(number) < LARGEST_DECIMAL)) {
            return Double.toString(number);
        }
        BigDecimal rounded = BigDecimal.valueOf(number).setScale(ColumnPair.PLACES, RoundingMode.HALF_UP);
        return Math.abs(number) < ColumnPair.TINY && rounded.doubleValue() != number
                ? Double.toString(number)
                : plain(rounded);
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    private static int hash(Value value, Function<Value, String> scalar) {
        if (value.isNull()) {
            return RowDigest.NULL;
        }
        Function<List<Value>, String> inOrder = values -> values.stream()
                .map(inner -> Integer.toHexString(hash(inner, scalar)))
                .collect(joining(",", "[", "]"));
        String text = switch (value) {
            case Value.Array(List<Value> elements) -> inOrder.apply(elements);
            // Consumers find a field by its name, and one that is NULL holds no value.
            case Value.Struct(List<String> names, List<Value> values) ->
                IntStream.range(0, values.size())
                        .filter(i -> !values.get(i).isNull())
                        .mapToObj(i -> names.get(i).toLowerCase(Locale.ROOT) + "=" + hash(values.get(i), scalar))
                        .sorted()
                        .collect(joining(",", "{", "}"));
            case Value.MapValue(Map<Value, Value> entries) ->
                entries.entrySet().stream()
                        .map(entry -> inOrder.apply(List.of(entry.getKey(), entry.getValue())))
                        .sorted()
                        .collect(joining());
            default -> scalar.apply(value);
        };
        int hash = Hashing.murmur3_32_fixed().hashUnencodedChars(text).asInt();
        return hash == RowDigest.NULL ? -1 : hash;
    }
}

package dev.fieldproof.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import dev.fieldproof.oracle.CannotCheckException;
import dev.fieldproof.oracle.SpecReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One query of the cross-check, and the rows that it must return.
 *
 * @param columns the fields that it returns
 * @param from all that follows {@code FROM}
 * @param filtered the field that its condition is on
 */
public record ExpectedScan(
        String select, List<Field> columns, String from, Optional<Field> filtered, List<SpecReader.Row> expected) {
    public String sql() {
        return "SELECT " + select + " FROM " + from;
    }

    /** One query for several probes of the same columns. Each branch keeps its own filter, which Trino pushes down. */
    public static String union(List<ExpectedScan> probes) {
        return IntStream.range(0, probes.size())
                .mapToObj(i -> "SELECT " + i + ", " + probes.get(i).select + " FROM " + probes.get(i).from)
                .collect(joining(" UNION ALL "));
    }

    /** Whether the answer to {@link #union} is right for every probe. */
    public static boolean allHold(List<ExpectedScan> probes, Outcome outcome) {
        if (!(outcome instanceof Outcome.Rows result)) {
            return false;
        }
        Map<Value, List<List<Value>>> byProbe = result.rows().stream()
                .collect(groupingBy(
                        List::getFirst, Collectors.mapping(row -> row.subList(1, row.size()), Collectors.toList())));
        return IntStream.range(0, probes.size())
                .allMatch(i -> probes.get(i).holds(byProbe.getOrDefault(Value.Exact.of(i), List.of())));
    }

    /** What is wrong with the answer to {@link #sql}: one mismatch for each field that is to blame. */
    public List<Mismatch> judge(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Stopped(String reason) -> throw new CannotCheckException(reason);
            case Outcome.Updated _ ->
                throw new IllegalStateException("Cannot judge a query that gave an update count: " + sql());
            case Outcome.Refused refused -> {
                if (refused.name().equals("PERMISSION_DENIED")
                        || refused.name().equals("QUERY_REJECTED")
                        || refused.type().equals("INSUFFICIENT_RESOURCES")) {
                    throw new CannotCheckException("Trino would not run the query: " + refused.describe());
                }
                yield List.of(mismatch(filtered, Optional.of(refused), refused.describe(), expected));
            }
            case Outcome.Rows result -> holds(result.rows()) ? List.of() : blame(result.rows());
        };
    }

    private boolean holds(List<List<Value>> actual) {
        return bag(actual.stream()).equals(bag(expected.stream().map(SpecReader.Row::values)));
    }

    private List<Mismatch> blame(List<List<Value>> actual) {
        Multiset<List<Value>> surplus = bag(actual.stream());
        List<SpecReader.Row> missing = expected.stream()
                .filter(row -> !surplus.remove(nameless(row.values())))
                .toList();
        Multiset<List<Value>> unexpected = HashMultiset.create(surplus);
        List<List<Value>> extra =
                actual.stream().filter(row -> unexpected.remove(nameless(row))).toList();
        List<Field> wrong = missing.size() == extra.size()
                        && extra.stream().allMatch(row -> row.size() == columns.size())
                ? differing(
                        columns, missing.stream().map(SpecReader.Row::values).toList(), extra)
                : List.of();
        String answer = describe(actual.size(), extra);
        return wrong.isEmpty()
                ? List.of(mismatch(filtered, Optional.empty(), answer, missing))
                : wrong.stream()
                        .map(field -> mismatch(Optional.of(field), Optional.empty(), answer, missing))
                        .toList();
    }

    /** The innermost fields whose values differ between two sets of rows. */
    private static List<Field> differing(List<Field> fields, List<List<Value>> expected, List<List<Value>> actual) {
        List<Field> wrong = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            List<Value> should = column(expected, i);
            List<Value> is = column(actual, i);
            if (!HashMultiset.create(nameless(should)).equals(HashMultiset.create(nameless(is)))) {
                Field field = fields.get(i);
                List<List<Value>> innerShould = contents(should, field);
                List<List<Value>> innerIs = contents(is, field);
                List<Field> inside = innerShould.size() == innerIs.size()
                        ? differing(field.children(), innerShould, innerIs)
                        : List.of();
                wrong.addAll(inside.isEmpty() ? List.of(field) : inside);
            }
        }
        return wrong;
    }

    private static List<Value> column(List<List<Value>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** What nested values hold, as rows of the field's children. */
    private static List<List<Value>> contents(List<Value> values, Field field) {
        return values.stream()
                .flatMap(value -> switch (value) {
                    case Value.Struct struct -> Stream.of(struct.values());
                    case Value.Array(List<Value> elements) -> elements.stream().map(List::of);
                    case Value.MapValue(Map<Value, Value> entries) ->
                        entries.entrySet().stream().map(entry -> List.of(entry.getKey(), entry.getValue()));
                    default -> Stream.<List<Value>>empty();
                })
                .filter(row -> row.size() == field.children().size())
                .toList();
    }

    private Mismatch mismatch(
            Optional<Field> field, Optional<Outcome.Refused> error, String answer, List<SpecReader.Row> missing) {
        return new Mismatch(
                sql(),
                field,
                error,
                describe(
                        expected.size(),
                        missing.stream().map(SpecReader.Row::values).toList()),
                answer,
                Stream.concat(missing.stream(), expected.stream())
                        .map(SpecReader.Row::file)
                        .findFirst());
    }

    private static String describe(int count, List<List<Value>> unmatched) {
        return Words.count(count, "row")
                + (unmatched.isEmpty()
                        ? ""
                        : (unmatched.size() == count ? ": " : ", among them ") + RowDiff.preview(unmatched));
    }

    private static Multiset<List<Value>> bag(Stream<List<Value>> rows) {
        return rows.map(ExpectedScan::nameless).collect(toCollection(HashMultiset::create));
    }

    /** Trino may change the case of a struct's names, and a union drops them. */
    private static List<Value> nameless(List<Value> values) {
        for (Value value : values) {
            if (value instanceof Value.Struct || value instanceof Value.Array || value instanceof Value.MapValue) {
                return values.stream().map(ExpectedScan::nameless).toList();
            }
        }
        return values;
    }

    private static Value nameless(Value value) {
        return switch (value) {
            case Value.Struct struct -> new Value.Struct(List.of(), nameless(struct.values()));
            case Value.Array(List<Value> elements) -> new Value.Array(nameless(elements));
            case Value.MapValue(Map<Value, Value> entries) ->
                new Value.MapValue(entries.entrySet().stream()
                        .collect(toMap(
                                entry -> nameless(entry.getKey()),
                                entry -> nameless(entry.getValue()),
                                (first, _) -> first)));
            default -> value;
        };
    }
}

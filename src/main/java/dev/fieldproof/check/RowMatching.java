package dev.fieldproof.check;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pairs expected rows with actual ones, each at most once. */
public final class RowMatching {
    /** After this many rows that have no partner, the search ends: the result is known, and a diff shows fewer. */
    private static final int ENOUGH_MISSES = 50;

    private static final int MAX_DISPLACEMENTS = 500;
    private static final int FREE = -1;

    private final List<List<Cell>> expected;
    private final List<List<Value>> actual;
    private final BigDecimal tolerance;
    /** For each actual row, the index of its expected row. */
    private final int[] partner;

    private final BitSet paired = new BitSet();

    public RowMatching(List<List<Cell>> expected, List<List<Value>> actual, RowDiff.Comparison comparison) {
        this.expected = expected;
        this.actual = actual;
        this.tolerance = comparison.tolerance();
        this.partner = new int[actual.size()];
        Arrays.fill(partner, FREE);
        if (comparison.ordered()) {
            IntStream.range(0, Math.min(expected.size(), actual.size())).forEach(i -> tryPair(i, i));
        } else {
            pairByText();
            pairInSortedOrder();
            pairBySearch();
        }
    }

    public List<Integer> missing() {
        return IntStream.range(0, expected.size())
                .filter(e -> !paired.get(e))
                .boxed()
                .toList();
    }

    public List<Integer> surplus() {
        return IntStream.range(0, actual.size())
                .filter(a -> partner[a] == FREE)
                .boxed()
                .toList();
    }

    private void pairByText() {
        Map<String, Deque<Integer>> byText = new HashMap<>();
        IntStream.range(0, actual.size())
                .forEach(a -> byText.computeIfAbsent(actualText(a), _ -> new ArrayDeque<>())
                        .add(a));
        for (int e = 0; e < expected.size(); e++) {
            Deque<Integer> candidates = byText.get(expectedText(e));
            if (candidates != null && !candidates.isEmpty() && tryPair(e, candidates.getFirst())) {
                candidates.removeFirst();
            }
        }
    }

    private void pairInSortedOrder() {
        Streams.forEachPair(sorted(missing(), this::expectedText), sorted(surplus(), this::actualText), this::tryPair);
    }

    private static Stream<Integer> sorted(List<Integer> rows, Function<Integer, String> text) {
        return rows.stream()
                .map(row -> Map.entry(row, text.apply(row)))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private void pairBySearch() {
        int misses = 0;
        for (int e : missing()) {
            if (!place(e, new BitSet(), 0) && ++misses == ENOUGH_MISSES) {
                return;
            }
        }
    }

    /** With a tolerance a row can match several, so an earlier pair may have to give way. */
    private boolean place(int e, BitSet tried, int depth) {
        if (IntStream.range(0, actual.size()).anyMatch(a -> partner[a] == FREE && tryPair(e, a))) {
            return true;
        }
        for (int a = 0; tolerance.signum() > 0 && depth < MAX_DISPLACEMENTS && a < actual.size(); a++) {
            if (!tried.get(a) && matches(e, a)) {
                tried.set(a);
                if (place(partner[a], tried, depth + 1)) {
                    return tryPair(e, a);
                }
            }
        }
        return false;
    }

    private boolean tryPair(int e, int a) {
        if (!matches(e, a)) {
            return false;
        }
        partner[a] = e;
        paired.set(e);
        return true;
    }

    private boolean matches(int e, int a) {
        return Cell.pairwise(expected.get(e), actual.get(a), (cell, value) -> cell.matches(value, tolerance));
    }

    private String expectedText(int e) {
        return expected.get(e).stream().map(Cell::hint).collect(joining("\t"));
    }

    private String actualText(int a) {
        return actual.get(a).stream().map(Value::text).collect(joining("\t"));
    }
}

package dev.fieldproof.check;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares rows, and says cell by cell how they differ.
 *
 * @param headings each column's name and type
 */
public record RowDiff(
        List<List<Cell>> expected, List<List<Value>> actual, List<String> headings, Comparison comparison) {
    private static final int SHOWN = 6;
    private static final int CANDIDATES = 1_000;
    private static final int WIDTH = 160;

    /** How rows are compared. A tolerance of zero means exactly. */
    public record Comparison(boolean ordered, BigDecimal tolerance) {}

    /** @param whose such as "the result" */
    public Check check(Check.Subject subject, String whose) {
        RowMatching matching = new RowMatching(expected, actual, comparison);
        List<Integer> missing = matching.missing();
        List<Integer> surplus = new ArrayList<>(matching.surplus());
        if (missing.isEmpty() && surplus.isEmpty()) {
            return subject.passed(preview(actual));
        }
        String message = expected.size() == actual.size()
                ? whose + " differs in " + Words.count(missing.size(), "row") + " of " + actual.size()
                : whose + " has " + Words.count(actual.size(), "row") + ", not " + expected.size();

        List<String> lines = new ArrayList<>();
        for (int e : missing.subList(0, Math.min(SHOWN, missing.size()))) {
            Optional<Integer> nearest = nearest(e, surplus);
            nearest.ifPresent(surplus::remove);
            lines.addAll(nearest.map(a -> cells(e, a))
                    .orElseGet(() -> List.of("missing:    " + clip(show(expected.get(e))))));
        }
        surplus.stream().limit(SHOWN).forEach(a -> lines.add("unexpected: " + clip(Value.show(actual.get(a)))));
        if (missing.size() > SHOWN || surplus.size() > SHOWN) {
            lines.add("and more");
        }
        Check failed = subject.failed(preview(expected, RowDiff::show), preview(actual), message)
                .noting(String.join("\n", lines));
        if (expected.stream().anyMatch(row -> row.size() != headings.size())) {
            return failed.noting(
                    "each row needs " + Words.count(headings.size(), "cell") + ": " + String.join(", ", headings));
        }
        return failed;
    }

    /** The actual row that was most likely meant, if they have at least half of their cells in common. */
    private Optional<Integer> nearest(int e, List<Integer> surplus) {
        return surplus.stream()
                .filter(a -> expected.get(e).size() == actual.get(a).size() && (!comparison.ordered() || a == e))
                .limit(CANDIDATES)
                .min(Comparator.comparingInt(a -> differing(e, a).size()))
                .filter(a -> surplus.size() == 1
                        || comparison.ordered()
                        || differing(e, a).size() * 2 <= headings.size());
    }

    private List<Integer> differing(int e, int a) {
        return IntStream.range(0, headings.size())
                .filter(i -> !expected.get(e).get(i).matches(actual.get(a).get(i), comparison.tolerance()))
                .boxed()
                .toList();
    }

    private List<String> cells(int e, int a) {
        return differing(e, a).stream()
                .map(i -> "row %d, %s: expected %s, got %s"
                        .formatted(
                                e + 1,
                                headings.get(i),
                                clip(expected.get(e).get(i).show()),
                                clip(actual.get(a).get(i).show())))
                .toList();
    }

    private static String show(List<Cell> row) {
        return row.stream().map(Cell::show).collect(joining(", ", "[", "]"));
    }

    public static String preview(List<List<Value>> rows) {
        return preview(rows, Value::show);
    }

    private static <T> String preview(List<T> rows, Function<T, String> show) {
        String more = rows.size() > SHOWN ? ", ... " + Words.count(rows.size(), "row") + " in all" : "";
        return rows.stream().limit(SHOWN).map(show).map(RowDiff::clip).collect(joining(", ", "[", more + "]"));
    }

    /** Cuts only after a whole cell or word, so that no part of a secret is left unrecognised. */
    public static String clip(String text) {
        int cut = text.length() <= WIDTH ? -1 : text.indexOf(", ", WIDTH);
        return cut < 0 ? text : text.substring(0, cut) + ", ...";
    }
}

package dev.fieldproof.impact;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out which rows are the same ones before and after a change, and so what happened to them. */
public final class RowComparison {
    private RowComparison() {}

    /** Of the names, types and order of the columns. */
    public static List<Difference> ofColumns(List<Column> before, List<Column> after) {
        Map<FieldPath, Accessor> was = Accessor.byPath(before);
        Map<FieldPath, Accessor> is = Accessor.byPath(after);
        List<Difference> differences = new ArrayList<>();
        ColumnPair.byName(was, is).stream()
                .filter(ColumnPair::isRetyped)
                .forEach(pair -> differences.add(new Difference.ColumnRetyped(
                        pair.name(),
                        pair.before().column().valueType(),
                        pair.after().column().valueType())));
        missing(was, is).forEach(path -> differences.add(new Difference.ColumnGone(path)));
        missing(is, was).forEach(path -> differences.add(new Difference.ColumnAdded(path)));
        if (!Iterables.elementsEqual(
                Sets.intersection(was.keySet(), is.keySet()), Sets.intersection(is.keySet(), was.keySet()))) {
            differences.add(new Difference.Reordered());
        }
        return differences;
    }

    /** A struct that is missing stands for its fields. */
    private static Stream<FieldPath> missing(Map<FieldPath, Accessor> all, Map<FieldPath, Accessor> from) {
        return all.keySet().stream()
                .filter(path ->
                        !from.containsKey(path) && (path.names().size() == 1 || from.containsKey(path.parent())));
    }

    /**
     * Each step costs a source more than the one before, so it is taken only if the answer is still open.
     *
     * @param identifiers the table's identifier fields, if it has any
     */
    public static RowChanges ofValues(RowSets rows, Set<FieldPath> identifiers) {
        RowSets.Summary before = rows.before();
        RowSets.Summary after = rows.after();
        if (before.rows() == 0 || after.rows() == 0) {
            return new RowChanges(before.rows(), 0, before.rows(), after.rows(), List.of());
        }
        if (before.equals(after)) {
            return RowChanges.none(before.rows());
        }
        List<Integer> declared = columns(
                rows, column -> identifiers.contains(rows.columns().get(column).name()));
        RowChanges changes = !identifiers.isEmpty() && declared.size() == identifiers.size()
                ? rows.pairBy(declared)
                : withoutKey(rows, before, after);
        return new RowChanges(
                changes.rows(),
                changes.changed(),
                changes.removed(),
                changes.added(),
                changes.columns().stream()
                        .map(column -> withOrigin(column, rows.columns(), before, after))
                        .toList());
    }

    /**
     * The columns that lack some of their old values, although a write is meant to keep them.
     *
     * @param meant what the write's own expressions do to the rows
     */
    public static List<Difference.ValuesChanged> beyond(RowChanges meant, RowSets rows) {
        RowSets.Summary before = rows.before();
        RowSets.Summary after = rows.after();
        Set<FieldPath> written = Set.copyOf(Lists.transform(meant.columns(), RowChanges.InColumn::column));
        List<Integer> suspects = columns(
                rows,
                column -> !written.contains(rows.columns().get(column).name())
                        && !before.checksums()
                                .get(column)
                                .equals(after.checksums().get(column)));
        if (suspects.isEmpty()) {
            return List.of();
        }
        long kept = Math.min(before.rows() - meant.removed(), after.rows() - meant.added());
        List<RowSets.Overlap> overlaps = rows.overlaps();
        return suspects.stream()
                .filter(column -> overlaps.get(column).shared() < kept)
                .map(column -> new Difference.ValuesChanged(
                        rows.columns().get(column).name(),
                        kept - overlaps.get(column).shared(),
                        before.rows()))
                .toList();
    }

    private static RowChanges withoutKey(RowSets rows, RowSets.Summary before, RowSets.Summary after) {
        // With as many rows as before, the columns that kept their values may well pair them all.
        List<Integer> kept = columns(
                rows,
                column -> before.rows() != after.rows()
                        || before.checksums()
                                .get(column)
                                .equals(after.checksums().get(column)));
        RowChanges changes = rows.pairBy(kept);
        boolean complete = changes.removed() == 0 || changes.added() == 0;
        // Pairs that differ in several columns may be a row that went and another that came.
        if (complete && (changes.columns().size() < 2 || !changes.losesData())) {
            return changes;
        }
        List<RowSets.Overlap> overlaps = rows.overlaps();
        long pairs = Math.min(before.rows(), after.rows());
        Optional<Integer> unique = columns(
                        rows,
                        column -> overlaps.get(column).unique()
                                && overlaps.get(column).shared() > (complete ? pairs / 2 : 0))
                .stream()
                .max(Comparator.comparingLong(column -> overlaps.get(column).shared()));
        if (unique.isPresent()) {
            return complete && kept.contains(unique.get()) ? changes : rows.pairBy(List.of(unique.get()));
        }
        List<Integer> key =
                complete ? kept : columns(rows, column -> overlaps.get(column).shared() == pairs);
        RowChanges paired = complete ? changes : rows.pairBy(key);
        if (paired.columns().size() < 2 || RowSets.fewRepeats(rows.distinct(key), before.rows())) {
            return paired;
        }
        // This key pairs any row with any other, so a row that went would count as changed, and could be declared as
        // that.
        List<Integer> mostlyKept = columns(rows, column -> overlaps.get(column).shared() > pairs / 2);
        return mostlyKept.containsAll(key) && !mostlyKept.equals(key) ? rows.pairBy(mostlyKept) : paired;
    }

    private static RowChanges.InColumn withOrigin(
            RowChanges.InColumn column, List<ColumnPair> columns, RowSets.Summary before, RowSets.Summary after) {
        int own = Iterables.indexOf(columns, pair -> pair.name().equals(column.column()));
        int other = before.checksums().indexOf(after.checksums().get(own));
        return other < 0 || other == own || column.lost() == column.changed()
                ? column
                : new RowChanges.InColumn(
                        column.column(),
                        column.changed(),
                        column.lost(),
                        column.filled(),
                        Optional.of(columns.get(other).name()));
    }

    private static List<Integer> columns(RowSets rows, IntPredicate wanted) {
        return IntStream.range(0, rows.columns().size()).filter(wanted).boxed().toList();
    }
}

package dev.fieldproof.impact;

import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableIntArray;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows before and after, as digests in memory. */
public final class DigestedRows implements RowSets {
    private static final int EXAMPLES = 3;

    private final List<ColumnPair> columns;
    private final Side before;
    private final Side after;

    private record Side(RowDigest digest, List<ImmutableIntArray> hashes, List<ImmutableIntArray> innerNulls) {
        static Side of(RowDigest digest, List<ColumnPair> columns, Function<ColumnPair, Accessor> side) {
            return new Side(
                    digest,
                    columns.stream()
                            .map(pair -> pair.needsLooseText()
                                    ? digest.hashes(side.apply(pair)).loose()
                                    : digest.hashes(side.apply(pair)).exact())
                            .toList(),
                    columns.stream()
                            .map(pair -> digest.hashes(side.apply(pair)).innerNulls())
                            .toList());
        }

        long hash(List<Integer> key, int row) {
            long hash = 0;
            for (int column : key) {
                hash = mix(hash, hashes.get(column).get(row));
            }
            return hash;
        }

        long checksum(List<Integer> key, IntStream rows) {
            return rows.mapToLong(row -> hash(key, row)).sum();
        }

        long values(int column, List<Integer> rows) {
            return rows.stream()
                    .filter(row -> hashes.get(column).get(row) != RowDigest.NULL)
                    .count();
        }

        long nullsInside(int column, List<Integer> rows) {
            return innerNulls.get(column).isEmpty()
                    ? 0
                    : rows.stream().mapToLong(innerNulls.get(column)::get).sum();
        }

        IntStream all() {
            return IntStream.range(0, digest.rows());
        }
    }

    /** The numbers of the rows that have one key. */
    private record Group(List<Integer> before, List<Integer> after) {
        int paired() {
            return Math.min(before.size(), after.size());
        }
    }

    public DigestedRows(RowDigest before, RowDigest after, List<ColumnPair> columns) {
        this.columns = columns;
        this.before = Side.of(before, columns, ColumnPair::before);
        this.after = Side.of(after, columns, ColumnPair::after);
    }

    public static DigestedRows byName(RowDigest before, RowDigest after) {
        return new DigestedRows(
                before, after, ColumnPair.byName(Accessor.byPath(before.columns()), Accessor.byPath(after.columns())));
    }

    @Override
    public List<ColumnPair> columns() {
        return columns;
    }

    @Override
    public Summary before() {
        return summary(before);
    }

    @Override
    public Summary after() {
        return summary(after);
    }

    private Summary summary(Side side) {
        return new Summary(
                side.digest().rows(),
                side.checksum(allColumns(), side.all()),
                allColumns().stream()
                        .<Object>map(column -> side.checksum(List.of(column), side.all()))
                        .toList());
    }

    @Override
    public List<Overlap> overlaps() {
        return allColumns().stream()
                .map(column -> new Overlap(
                        isUnique(before.hashes().get(column))
                                && isUnique(after.hashes().get(column)),
                        groups(List.of(column), before.all(), after.all()).stream()
                                .mapToLong(Group::paired)
                                .sum()))
                .toList();
    }

    @Override
    public long distinct(List<Integer> key) {
        return before.all().mapToLong(row -> before.hash(key, row)).distinct().count();
    }

    private static boolean isUnique(ImmutableIntArray hashes) {
        return !hashes.contains(RowDigest.NULL)
                && RowSets.fewRepeats(hashes.stream().distinct().count(), hashes.length());
    }

    @Override
    public RowChanges pairBy(List<Integer> key) {
        long[] changed = new long[columns.size()];
        long[] lost = new long[columns.size()];
        long[] filled = new long[columns.size()];
        long changedRows = 0;
        long removed = 0;
        long added = 0;
        for (Group group : unequal(key)) {
            int paired = group.paired();
            removed += group.before().size() - paired;
            added += group.after().size() - paired;
            boolean overwritten = false;
            boolean differs = false;
            for (int column = 0; column < columns.size() && paired > 0; column++) {
                if (checksum(before, column, group.before()) == checksum(after, column, group.after())) {
                    continue;
                }
                differs = true;
                long had = before.values(column, group.before());
                overwritten |= had > 0;
                changed[column] += Math.min(paired, had);
                filled[column] += had == 0 ? Math.min(paired, after.values(column, group.after())) : 0;
                long fewer = had - (group.before().size() - paired) - after.values(column, group.after());
                long inside = had > 0
                                && columns.get(column).hasSameShape()
                                && after.nullsInside(column, group.after()) > before.nullsInside(column, group.before())
                        ? 1
                        : 0;
                lost[column] += Math.max(fewer, inside);
            }
            changedRows += overwritten || !differs ? paired : 0;
        }
        return new RowChanges(
                before.digest().rows(),
                changedRows,
                removed,
                added,
                allColumns().stream()
                        .map(i -> new RowChanges.InColumn(
                                columns.get(i).name(), changed[i], lost[i], filled[i], Optional.empty()))
                        .toList());
    }

    /** For two runs of one query: the columns that are the same in both. None, unless those also make the same rows. */
    public Set<FieldPath> stableColumns() {
        List<Object> was = before().checksums();
        List<Object> is = after().checksums();
        Set<FieldPath> equal = allColumns().stream()
                .filter(i -> was.get(i).equals(is.get(i)))
                .map(i -> columns.get(i).name())
                .collect(Collectors.toSet());
        DigestedRows rows = only(equal);
        return rows.before().equals(rows.after()) ? equal : Set.of();
    }

    /** The same rows, with only these columns. */
    public DigestedRows only(Set<FieldPath> names) {
        return new DigestedRows(
                before.digest(),
                after.digest(),
                columns.stream().filter(pair -> names.contains(pair.name())).toList());
    }

    /** A few rows that are gone, and a few that are new. Empty unless values may be shown. */
    public List<String> examples() {
        Group all = Iterables.getFirst(unequal(List.of()), new Group(List.of(), List.of()));
        return Stream.concat(
                        all.before().stream()
                                .sorted()
                                .limit(EXAMPLES)
                                .flatMap(row -> before.digest().show(row).stream())
                                .map("before: "::concat),
                        all.after().stream()
                                .sorted()
                                .limit(EXAMPLES)
                                .flatMap(row -> after.digest().show(row).stream())
                                .map("after: "::concat))
                .toList();
    }

    /** Groups the rows that have no equal on the other side. */
    private Collection<Group> unequal(List<Integer> key) {
        Collection<Group> equal = groups(allColumns(), before.all(), after.all());
        return groups(key, unpaired(equal, Group::before), unpaired(equal, Group::after));
    }

    private static IntStream unpaired(Collection<Group> groups, Function<Group, List<Integer>> side) {
        return groups.stream()
                .flatMap(group -> side.apply(group).stream().skip(group.paired()))
                .mapToInt(Integer::intValue);
    }

    private Collection<Group> groups(List<Integer> key, IntStream rowsBefore, IntStream rowsAfter) {
        Map<Long, Group> groups = new HashMap<>();
        Function<Long, Group> empty = _ -> new Group(new ArrayList<>(1), new ArrayList<>(1));
        rowsBefore.forEach(row ->
                groups.computeIfAbsent(before.hash(key, row), empty).before().add(row));
        rowsAfter.forEach(row ->
                groups.computeIfAbsent(after.hash(key, row), empty).after().add(row));
        return groups.values();
    }

    /** NULLs add nothing. */
    private static long checksum(Side side, int column, List<Integer> rows) {
        return rows.stream().mapToLong(side.hashes().get(column)::get).sum();
    }

    private List<Integer> allColumns() {
        return IntStream.range(0, columns.size()).boxed().toList();
    }

    private static long mix(long seed, int value) {
        long mixed = (seed + value + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }
}

package dev.fieldproof.command.rehearse.values;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a table's columns differ between two points, in ways that can change what SQL does without making it invalid. Fields of
 * structs count as columns, and all names are in lower case.
 *
 * @param names of the columns that have come or gone
 * @param kept the columns that are there at both points, by their later paths
 * @param reused the paths that lead to another column now
 * @param moved the old paths of the columns that are gone or have another position
 */
public record Reshaping(Set<String> names, List<ColumnPair> kept, Set<FieldPath> reused, Set<FieldPath> moved) {
    static final Reshaping NONE = new Reshaping(Set.of(), List.of(), Set.of(), Set.of());

    static Reshaping between(Checkpoint from, Checkpoint to) {
        Map<FieldPath, Accessor> before = from.present();
        Map<FieldPath, Accessor> after = to.present();
        Set<FieldPath> vacated = Set.copyOf(Maps.filterEntries(
                        from.paths(), path -> !path.getValue().equals(to.paths().get(path.getKey())))
                .values());
        List<ColumnPair> kept = ColumnPair.byName(from.columns(), to.columns()).stream()
                .map(pair -> new ColumnPair(requireNonNull(to.paths().get(pair.name())), pair.before(), pair.after()))
                .toList();
        Set<FieldPath> moved = new HashSet<>(vacated);
        before.forEach((path, was) -> {
            Accessor is = after.get(path);
            if (is == null || !was.indexes().getLast().equals(is.indexes().getLast())) {
                moved.add(path);
            } else if (was.column().isCollection() && !keepsPositionsInside(was.column(), is.column())) {
                moved.add(path.child("element"));
            }
        });
        return new Reshaping(
                Sets.union(vacated, Sets.symmetricDifference(before.keySet(), after.keySet())).stream()
                        .map(path -> path.names().getLast())
                        .collect(toImmutableSet()),
                kept,
                Sets.intersection(vacated, after.keySet()).immutableCopy(),
                Set.copyOf(moved));
    }

    private static boolean keepsPositionsInside(Column before, Column after) {
        return before.children().size() <= after.children().size()
                && Streams.zip(
                                before.children().stream(),
                                after.children().stream(),
                                (was, is) -> was.name().equalsIgnoreCase(is.name()) && keepsPositionsInside(was, is))
                        .allMatch(kept -> kept);
    }
}

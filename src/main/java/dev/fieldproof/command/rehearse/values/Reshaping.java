package dev.fieldproof.command.rehearse.values;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a table's columns differ between two points, in ways that can change what SQL does without making it invalid.
 *
 * @param names of the columns and fields that have come or gone, in lower case
 * @param kept the columns and fields that are there at both points
 * @param moved the old paths of those that are gone or have another position
 */
public record Reshaping(Set<String> names, List<ColumnPair> kept, Set<FieldPath> moved) {
    static final Reshaping NONE = new Reshaping(Set.of(), List.of(), Set.of());

    static Reshaping between(Checkpoint from, Checkpoint to) {
        Set<FieldPath> replaced = Set.copyOf(Maps.filterKeys(
                        from.paths(),
                        label -> !Objects.equals(
                                from.paths().get(label), to.paths().get(label)))
                .values());
        List<ColumnPair> kept = ColumnPair.byName(from.columns(), to.columns()).stream()
                .map(pair -> new ColumnPair(requireNonNull(to.paths().get(pair.name())), pair.before(), pair.after()))
                .toList();
        Map<FieldPath, Accessor> before = from.present();
        Map<FieldPath, Accessor> after = to.present();
        return new Reshaping(
                Sets.union(replaced, Sets.symmetricDifference(before.keySet(), after.keySet())).stream()
                        .map(path -> path.names().getLast())
                        .collect(toImmutableSet()),
                kept,
                Set.copyOf(Maps.filterEntries(
                                before,
                                column -> replaced.contains(column.getKey())
                                        || !hasSamePosition(column.getValue(), after.get(column.getKey())))
                        .keySet()));
    }

    /** Among its siblings. */
    private static boolean hasSamePosition(Accessor before, @Nullable Accessor after) {
        return after != null
                && before.indexes().getLast().equals(after.indexes().getLast());
    }
}

package dev.fieldproof.command.rehearse.values;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * How a table's columns differ from those at the start, in ways that can change what a query means without making it fail.
 *
 * @param names those that have come or gone, in lower case
 */
public record Reshaping(Set<String> names, List<ColumnPair> retyped, boolean reordered) {
    static final Reshaping NONE = new Reshaping(Set.of(), List.of(), false);

    static Reshaping between(Checkpoint start, Checkpoint now) {
        Set<FieldPath> present = now.table()
                .map(table -> Accessor.byPath(Column.of(table.table().schema().columns()))
                        .keySet())
                .orElse(Set.of());
        List<ColumnPair> pairs = ColumnPair.byName(start.columns(), now.columns());
        List<List<Integer>> places = Lists.transform(pairs, pair -> pair.after().indexes());
        return new Reshaping(
                Sets.union(present, start.columns().keySet()).stream()
                        .filter(path -> !path.equals(now.paths().get(path)))
                        .map(path -> path.names().getLast())
                        .collect(toSet()),
                pairs.stream().filter(ColumnPair::isRetyped).toList(),
                !Comparators.isInOrder(places, Comparators.lexicographical(Comparator.<Integer>naturalOrder())));
    }

    /** Without the types that only have more digits now. */
    public Reshaping withoutWidenings() {
        return new Reshaping(
                names,
                retyped.stream()
                        .filter(pair -> pair.before().column().type().kind() == Type.Kind.FLOAT
                                || !pair.before()
                                        .column()
                                        .type()
                                        .isNarrowerThan(pair.after().column().type()))
                        .toList(),
                reordered);
    }
}

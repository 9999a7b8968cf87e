package dev.fieldproof.engine;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.Sets;
import dev.fieldproof.model.FieldPath;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How some SQL uses columns, as far as its text shows. Names are not resolved, so the sets also hold aliases, keywords and the
 * columns of other tables. All names are in lower case.
 *
 * @param wholeValues the names that it uses without picking a field, so that the order of a struct's fields may matter
 * @param capturable the names that mean another column if a table gains or loses a column of that name, as in a subquery
 */
public record ColumnUse(Set<String> names, Set<String> wholeValues, Set<String> capturable, Set<Unnamed> unnamed) {
    public static final ColumnUse NONE = new ColumnUse(Set.of(), Set.of(), Set.of(), Set.of());

    /** For SQL that cannot be parsed. */
    public static final ColumnUse ANY = new ColumnUse(Set.of(), Set.of(), Set.of(), Set.of(Unnamed.values()));

    /** Ways to use a column without naming it. */
    public enum Unnamed {
        /** As in {@code SELECT *}. */
        ALL_COLUMNS,
        /** As in {@code FROM orders o (a, b)}, or in a {@code UNION} of {@code SELECT *}. */
        READS_BY_POSITION,
        /** As in an {@code INSERT} with no list of columns. */
        WRITES_BY_POSITION
    }

    /** @param words the SQL's tokens, without the quotes around names */
    public static ColumnUse of(List<String> words, Set<String> capturable, Set<Unnamed> unnamed) {
        return new ColumnUse(
                lowerCase(words.stream()),
                lowerCase(IntStream.range(0, words.size())
                        .filter(i -> i + 2 >= words.size()
                                || !words.get(i + 1).equals(".")
                                || words.get(i + 2).equals("*"))
                        .mapToObj(words::get)),
                lowerCase(capturable.stream()),
                Set.copyOf(unnamed));
    }

    private static Set<String> lowerCase(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(toImmutableSet());
    }

    public ColumnUse and(ColumnUse other) {
        return new ColumnUse(
                Sets.union(names, other.names).immutableCopy(),
                Sets.union(wholeValues, other.wholeValues).immutableCopy(),
                Sets.union(capturable, other.capturable).immutableCopy(),
                Sets.union(unnamed, other.unnamed).immutableCopy());
    }

    /** @param column whose path is in lower case */
    public boolean mayRead(FieldPath column) {
        return unnamed.contains(Unnamed.ALL_COLUMNS)
                || names.contains(column.names().getFirst());
    }
}

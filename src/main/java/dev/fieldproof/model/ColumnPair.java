package dev.fieldproof.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A column before a change, and the one that stands for it afterwards.
 *
 * @param name by which consumers know it
 */
public record ColumnPair(FieldPath name, Accessor before, Accessor after) {
    /** Takes the zeros that mean nothing from the text of a number or a timestamp, when it is replaced by {@code $1$2}. */
    public static final String PADDING =
            "^(-?\\d+|\\d{4}-\\d\\d-\\d\\d|(?:\\d{4}-\\d\\d-\\d\\d )?\\d\\d:\\d\\d:\\d\\d)(?:(\\.\\d*[1-9])0*|\\.0+)?(?: UTC)?$";
    /** A timestamp at midnight is the same value as its date. */
    public static final String MIDNIGHT = "^(\\d{4}-\\d\\d-\\d\\d) 00:00:00$";
    /** How an engine writes a floating-point number as text. */
    public static final String SCIENTIFIC = "^-?\\d+(\\.\\d+)?E-?\\d+$";
    /** A floating-point number is compared with another type to this many decimal places. */
    public static final int PLACES = 18;
    /** Below this, a number would lose too many of its digits to {@link #PLACES}, so it must fit them exactly. */
    public static final double TINY = 1e-9;

    /** A query's floating-point results are compared to this many digits, since a sum depends on the order of the rows. */
    public static final int QUERY_DIGITS = 10;

    private static final List<Set<Type.Kind>> SPELLED_ALIKE =
            List.of(Set.of(Type.Kind.INT, Type.Kind.LONG, Type.Kind.STRING), Set.of(Type.Kind.FLOAT, Type.Kind.DOUBLE));

    /** The columns that have the same name on both sides. */
    public static List<ColumnPair> byName(Map<FieldPath, Accessor> before, Map<FieldPath, Accessor> after) {
        return before.keySet().stream()
                .filter(after::containsKey)
                .map(name -> new ColumnPair(name, requireNonNull(before.get(name)), requireNonNull(after.get(name))))
                .toList();
    }

    public boolean isRetyped() {
        return !before.column().valueType().equals(after.column().valueType());
    }

    /** Whether one value is spelled differently in the two types, as {@code 1.50} and {@code 1.5E0} are. */
    public boolean needsLooseText() {
        return isRetyped()
                && SPELLED_ALIKE.stream()
                        .noneMatch(
                                kinds -> kinds.contains(before.column().type().kind())
                                        && kinds.contains(after.column().type().kind()));
    }

    /** Whether NULLs inside the two can be compared. A field that is added inside a list brings NULLs that replace no value. */
    public boolean hasSameShape() {
        return before.column().isCollection()
                && Column.flatten(before.column().children()).count()
                        == Column.flatten(after.column().children()).count();
    }
}

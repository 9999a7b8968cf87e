package dev.fieldproof.model;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The fields of one table that a name given for erasure stands for.
 *
 * @param ids dropped fields, with all that lay inside them
 * @param names every path that those fields have had, for files without ids
 */
public record ErasedColumn(FieldPath path, Status status, Set<Integer> ids, Set<FieldPath> names) {
    public enum Status {
        DROPPED,
        /** No remaining schema has the name, so it stands for every dropped field whose schemas have been pruned. */
        UNTRACEABLE,
        NOT_DROPPED,
        NEVER_HAD
    }

    public static ErasedColumn of(Metadata table, FieldPath path) {
        List<Field> forms = table.fieldsOfAllSchemas().toList();
        Set<Integer> current = table.schema().ids();
        Set<Integer> outermost = new HashSet<>();
        Set<Integer> named = new TreeSet<>();
        for (Field field : forms) {
            if (isSame(field.path(), path)) {
                outermost.add(field.id());
                field.flatten().forEach(inner -> named.add(inner.id()));
            }
        }
        Set<Integer> known = forms.stream().map(Field::id).collect(toSet());
        Set<Integer> pruned = IntStream.rangeClosed(1, table.lastColumnId())
                .filter(id -> !known.contains(id))
                .boxed()
                .collect(toSet());
        if (!current.containsAll(outermost)) {
            named.removeAll(current);
            Set<FieldPath> names = forms.stream()
                    .filter(field -> named.contains(field.id()))
                    .map(Field::path)
                    .collect(toSet());
            return new ErasedColumn(path, Status.DROPPED, named, names);
        }
        if (!outermost.isEmpty()) {
            return new ErasedColumn(path, Status.NOT_DROPPED, outermost, Set.of());
        }
        return new ErasedColumn(path, pruned.isEmpty() ? Status.NEVER_HAD : Status.UNTRACEABLE, pruned, Set.of(path));
    }

    public boolean isSearchable() {
        return status == Status.DROPPED || status == Status.UNTRACEABLE;
    }

    /** Empty if the name stands for no field, or for several that cannot be told apart. */
    public OptionalInt fieldId() {
        return status == Status.UNTRACEABLE && ids.size() > 1
                ? OptionalInt.empty()
                : ids.stream().mapToInt(Integer::intValue).min();
    }

    /**
     * The paths of the file's columns that hold it, without those that have others inside.
     *
     * @param current the ids of the table's fields, which a column of the same name may hold
     */
    public List<FieldPath> leavesIn(List<Column> columns, Set<Integer> current) {
        List<FieldPath> leaves = new ArrayList<>();
        addLeaves(columns, FieldPath.ROOT, new HashSet<>(), current, leaves);
        return leaves;
    }

    private void addLeaves(
            List<Column> columns,
            FieldPath parent,
            Set<FieldPath> erased,
            Set<Integer> current,
            List<FieldPath> leaves) {
        for (Column column : columns) {
            FieldPath here = parent.child(column.name());
            int id = column.id().orElse(-1);
            if (erased.contains(parent)
                    || ids.contains(id)
                    || (!current.contains(id) && names.stream().anyMatch(name -> isSame(name, here)))) {
                erased.add(here);
                if (column.children().isEmpty()) {
                    leaves.add(here);
                }
            }
            addLeaves(column.children(), here, erased, current, leaves);
        }
    }

    private static boolean isSame(FieldPath one, FieldPath other) {
        return one.toString().equalsIgnoreCase(other.toString());
    }

    /** Whether a partition field's values tell something of the column's. A bucket's number does not. */
    public boolean isRevealedBy(Metadata.Transformed partition) {
        return ids().contains(partition.sourceId()) && !partition.transform().startsWith("bucket");
    }
}

package dev.fieldproof.model;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One field's life: the forms it has had in the table's schemas, and the forms in which live files hold it.
 *
 * @param current empty when the field has been dropped
 * @param inSchemas oldest first, with no repeats in a row
 */
public record ColumnHistory(
        int id, Optional<Field> current, List<Form> inSchemas, Map<Form, FileTotals> inFiles, FileTotals absent) {
    public record Form(String name, Type type) {
        @Override
        public String toString() {
            return name + " " + type;
        }
    }

    /** Every field that a schema or a live file knows of, by id. */
    public static List<ColumnHistory> of(Metadata table, FooterCounts footerCounts) {
        Map<Integer, List<Form>> histories = new TreeMap<>();
        Stream.concat(table.schemas().stream(), Stream.of(table.schema()))
                .flatMap(schema -> schema.fields().stream())
                .forEach(field -> {
                    List<Form> forms = histories.computeIfAbsent(field.id(), _ -> new ArrayList<>());
                    Form form = new Form(field.path().toString(), field.type());
                    if (forms.isEmpty() || !forms.getLast().equals(form)) {
                        forms.add(form);
                    }
                });
        Map<Integer, Map<Form, FileTotals>> held = new HashMap<>();
        footerCounts.schemas().forEach((shape, tally) -> count(shape.asWritten(table), FieldPath.ROOT, tally, held));
        held.keySet().forEach(id -> histories.putIfAbsent(id, List.of()));

        FileTotals all = sum(footerCounts.schemas().values());
        Map<Integer, Field> current = Maps.uniqueIndex(table.schema().fields(), Field::id);
        List<ColumnHistory> lives = new ArrayList<>();
        histories.forEach((id, forms) -> {
            Map<Form, FileTotals> inFiles = ImmutableMap.copyOf(held.getOrDefault(id, Map.of()));
            FileTotals present = sum(inFiles.values());
            FileTotals absent = new FileTotals(all.files() - present.files(), all.rows() - present.rows());
            lives.add(new ColumnHistory(id, Optional.ofNullable(current.get(id)), List.copyOf(forms), inFiles, absent));
        });
        return List.copyOf(lives);
    }

    private static void count(
            List<Column> columns, FieldPath parent, FileTotals tally, Map<Integer, Map<Form, FileTotals>> held) {
        for (Column column : columns) {
            FieldPath path = parent.child(column.name());
            if (column.id().isPresent() && !column.isReserved()) {
                held.computeIfAbsent(column.id().getAsInt(), _ -> new LinkedHashMap<>())
                        .merge(new Form(path.toString(), column.type()), tally, FileTotals::plus);
            }
            count(column.children(), path, tally, held);
        }
    }

    private static FileTotals sum(Collection<FileTotals> tallies) {
        return tallies.stream().reduce(FileTotals.NONE, FileTotals::plus);
    }
}

package dev.fieldproof.check.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FileTotals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A rule that looks at one shape at a time, and gives one finding for each column however many shapes show it. */
interface ColumnRule extends Rule {
    /** @param detail what this shape shows, to be listed with what others show */
    record Occurrence(int fieldId, FieldPath path, String detail) {
        Occurrence(Field field, String detail) {
            this(field.id(), field.path(), detail);
        }
    }

    Stream<Occurrence> look(FileGroup group);

    String message(String details);

    @Override
    default Stream<Finding> check(RuleInput input) {
        Map<Integer, List<Occurrence>> byField = new TreeMap<>();
        Map<Integer, FileTotals> extents = new HashMap<>();
        for (FileGroup group : input.groups()) {
            look(group).collect(groupingBy(Occurrence::fieldId)).forEach((id, occurrences) -> {
                byField.computeIfAbsent(id, _ -> new ArrayList<>()).addAll(occurrences);
                extents.merge(id, group.extent(), FileTotals::plus);
            });
        }
        return byField.values().stream().map(occurrences -> {
            Occurrence first = occurrences.getFirst();
            String details =
                    occurrences.stream().map(Occurrence::detail).distinct().collect(joining(" or "));
            return onColumn(
                    first.fieldId(),
                    Optional.of(first.path()),
                    requireNonNull(extents.get(first.fieldId())),
                    message(details));
        });
    }
}

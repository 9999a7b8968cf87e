package dev.fieldproof.verify.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.Field;
import dev.fieldproof.table.FieldPath;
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
    record Sighting(int fieldId, FieldPath path, String detail) {
        Sighting(Field field, String detail) {
            this(field.id(), field.path(), detail);
        }
    }

    Stream<Sighting> look(ShapeInTable shape);

    String message(String details);

    @Override
    default Stream<Finding> check(Evidence evidence) {
        Map<Integer, List<Sighting>> byField = new TreeMap<>();
        Map<Integer, Census.Tally> extents = new HashMap<>();
        for (ShapeInTable shape : evidence.shapes()) {
            look(shape).collect(groupingBy(Sighting::fieldId)).forEach((id, sightings) -> {
                byField.computeIfAbsent(id, _ -> new ArrayList<>()).addAll(sightings);
                extents.merge(id, shape.extent(), Census.Tally::plus);
            });
        }
        return byField.values().stream().map(sightings -> {
            Sighting first = sightings.getFirst();
            String details = sightings.stream().map(Sighting::detail).distinct().collect(joining(" or "));
            return onColumn(
                    first.fieldId(),
                    Optional.of(first.path()),
                    requireNonNull(extents.get(first.fieldId())),
                    message(details));
        });
    }
}

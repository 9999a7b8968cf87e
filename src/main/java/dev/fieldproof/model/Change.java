package dev.fieldproof.model;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What happened to one field between two schemas, matched by field id. */
public sealed interface Change {
    /** The field as it is now, or as it last was if it is gone. */
    Field field();

    record Added(Field field) implements Change {}

    record Dropped(Field field) implements Change {}

    record Renamed(Field before, Field field) implements Change {}

    record Retyped(Field before, Field field) implements Change {}

    /** A field that comes or goes with its parent is not listed apart. */
    static List<Change> between(Schema before, Schema after) {
        return between(before.columns(), after.columns());
    }

    /** The first field that was added, dropped or altered. */
    static Optional<Field> firstField(Schema before, Schema after) {
        return between(before, after).stream().map(Change::field).findFirst();
    }

    private static List<Change> between(List<Field> before, List<Field> after) {
        Map<Integer, Field> old = Maps.uniqueIndex(before, Field::id);
        Set<Integer> kept = after.stream().map(Field::id).collect(toSet());
        List<Change> changes = new ArrayList<>();
        before.stream().filter(field -> !kept.contains(field.id())).forEach(field -> changes.add(new Dropped(field)));
        for (Field field : after) {
            Field was = old.get(field.id());
            if (was == null) {
                changes.add(new Added(field));
                continue;
            }
            if (!was.name().equals(field.name())) {
                changes.add(new Renamed(was, field));
            }
            if (!was.type().equals(field.type())) {
                changes.add(new Retyped(was, field));
            }
            changes.addAll(between(was.children(), field.children()));
        }
        return List.copyOf(changes);
    }
}

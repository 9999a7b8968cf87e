package dev.fieldproof.check.rule;

import static java.util.stream.Collectors.groupingBy;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** What the table's schemas can tell about a footer's ids and names. */
final class SchemaHistory {
    private final Metadata table;
    private final Map<Integer, List<Field>> forms;

    SchemaHistory(Metadata table) {
        this.table = table;
        this.forms = table.schemas().stream()
                .flatMap(schema -> schema.fields().stream())
                .collect(groupingBy(Field::id));
    }

    /** The field as each schema has it, oldest first. */
    List<Field> forms(int id) {
        return forms.getOrDefault(id, List.of());
    }

    /** The column's name in the table, or else in the file. */
    FieldPath path(FileGroup.Held held) {
        return table.lastKnown(held.id()).map(Field::path).orElse(held.path());
    }

    boolean knowsName(FileGroup.Held held) {
        String name = held.column().name();
        return forms(held.id()).stream()
                .anyMatch(field -> Names.isWrittenAs(field.name(), name)
                        || Names.isWrittenAs(field.name().toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT)));
    }

    /** Whether every schema that these files can have been written with is still there. */
    boolean isCompleteFor(FileGroup group) {
        // Pruning the newest schema, as after a change that was undone, leaves no gap. It takes the snapshots, though.
        return group.dated()
                && IntStream.range(0, table.schemas().size())
                        .allMatch(id -> table.schema(id).isPresent());
    }
}

package dev.fieldproof.check.rule;

import static java.util.function.Predicate.not;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.ColumnRule.Occurrence;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files of one footer schema, set against the table's current schema.
 * @param dated whether the snapshots that added these files are all still in the metadata */
record FileGroup(Metadata table, FooterSchema footer, FileTotals extent, boolean dated) {
    /** A current field, and the columns among which a reader looks for it in the file. */
    record Slot(Field field, List<Column> siblings) {
        Optional<Column> column() {
            return siblings.stream().filter(column -> column.hasId(field.id())).findFirst();
        }
    }

    /** A column that has an id, and its path in the file. */
    record Held(int id, FieldPath path, Column column) {
        String quotedName() {
            return Words.quoted(column.name());
        }
    }

    /** Each current field whose parent the files hold. */
    List<Slot> slots() {
        return slots(table.schema().columns(), footer.asWritten(table));
    }

    static List<Slot> slots(List<Field> fields, List<Column> columns) {
        List<Column> siblings = columns.stream().filter(not(Column::isReserved)).toList();
        List<Slot> slots = new ArrayList<>();
        for (Field field : fields) {
            Slot slot = new Slot(field, siblings);
            slots.add(slot);
            slot.column().ifPresent(column -> slots.addAll(slots(field.children(), column.children())));
        }
        return slots;
    }

    /** At any depth, parents first. */
    static List<Held> held(List<Column> columns) {
        List<Held> held = new ArrayList<>();
        Column.walk(columns, (path, column) -> column.id().ifPresent(id -> held.add(new Held(id, path, column))));
        return held;
    }

    /** Under the field's name in the table, or else in the file. */
    Occurrence occurrence(Held held, String detail) {
        return new Occurrence(
                held.id(), table.lastKnown(held.id()).map(Field::path).orElse(held.path()), detail);
    }

    String describe(int fieldId) {
        Optional<Field> field = table.schema().field(fieldId);
        return "field " + fieldId + (field.isPresent() ? " (now " + field.get().path() + ")" : " (dropped)");
    }
}

package dev.fieldproof.check.rule;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files of one footer schema, set against the table's current schema.
 *
 * @param dated whether the snapshots that added these files are all still in the metadata
 */
record FileGroup(Metadata table, FooterSchema footer, FileTotals extent, boolean dated) {
    /** A current field, and the columns among which a reader looks for it in the file. */
    record Slot(Field field, List<Column> siblings) {
        Optional<Column> column() {
            return siblings.stream().filter(column -> column.hasId(field.id())).findFirst();
        }
    }

    /** A column that has an id, and its path in the file. */
    record Held(int id, FieldPath path, Column column) {}

    /** Each current field whose parent the files hold. */
    Stream<Slot> slots() {
        return slots(table.schema().columns(), footer.asWritten(table));
    }

    static Stream<Slot> slots(List<Field> fields, List<Column> columns) {
        List<Column> siblings =
                columns.stream().filter(column -> !column.isReserved()).toList();
        return fields.stream()
                .map(field -> new Slot(field, siblings))
                .flatMap(slot -> Stream.concat(
                        Stream.of(slot),
                        slot.column().stream()
                                .flatMap(column -> slots(slot.field().children(), column.children()))));
    }

    /** The columns, at any depth, whose ids the footer itself gives. */
    Stream<Held> footerIds() {
        return held(footer.columns(), FieldPath.ROOT);
    }

    static Stream<Held> held(List<Column> columns, FieldPath parent) {
        return columns.stream().filter(column -> !column.isReserved()).flatMap(column -> {
            FieldPath path = parent.child(column.name());
            return Stream.concat(
                    column.id().stream().mapToObj(id -> new Held(id, path, column)), held(column.children(), path));
        });
    }
}

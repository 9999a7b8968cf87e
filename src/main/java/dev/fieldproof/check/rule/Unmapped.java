package dev.fieldproof.check.rule;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.NameMapping;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Files without ids hold a current column to which the name mapping does not lead. */
final class Unmapped implements ColumnRule {
    @Override
    public String id() {
        return "unmapped";
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    @Override
    public String message(String details) {
        return "files without ids hold it as " + details + ", so its values are lost to readers";
    }

    @Override
    public Stream<Occurrence> look(FileGroup group) {
        if (group.footer().hasAllIds()) {
            return Stream.empty();
        }
        Metadata table = group.table();
        List<Field> fields = table.schema().columns();
        List<Column> asRead = group.footer().asRead(table);
        // A column that neither its first schema nor the mapping accounts for can still be known by its name.
        List<Column> held = NameMapping.of(fields).apply(group.footer().asWritten(table));
        List<FileGroup.Slot> lost = FileGroup.slots(fields, held)
                .filter(slot -> slot.column().isPresent()
                        && Column.withId(asRead, slot.field().id()).isEmpty())
                .filter(slot ->
                        !group.footer().constants().contains(slot.field().id()))
                .toList();
        Set<FieldPath> paths = lost.stream().map(slot -> slot.field().path()).collect(toSet());
        return lost.stream()
                .filter(slot -> !paths.contains(slot.field().path().parent()))
                .map(slot -> new Occurrence(
                        slot.field(), Words.quoted(slot.column().orElseThrow().name()) + ", but " + fault(table)));
    }

    private static String fault(Metadata table) {
        if (!table.properties().containsKey("schema.name-mapping.default")) {
            return "the table has no name mapping";
        }
        return table.nameMapping().entries().isEmpty()
                ? "the name mapping is empty or malformed"
                : "the name mapping does not lead to it";
    }
}

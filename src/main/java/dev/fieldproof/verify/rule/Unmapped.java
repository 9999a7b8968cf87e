package dev.fieldproof.verify.rule;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.Words;
import dev.fieldproof.table.Column;
import dev.fieldproof.table.Field;
import dev.fieldproof.table.FieldPath;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.table.NameMapping;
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
    public Stream<Sighting> look(ShapeInTable shape) {
        if (shape.shape().hasAllIds()) {
            return Stream.empty();
        }
        Metadata table = shape.table();
        List<Field> fields = table.schema().columns();
        List<Column> asRead = shape.shape().asRead(table);
        // A column that neither its first schema nor the mapping accounts for can still be known by its name.
        List<Column> held = NameMapping.of(fields).apply(shape.shape().asWritten(table));
        List<ShapeInTable.Place> lost = ShapeInTable.places(fields, held)
                .filter(place -> place.column().isPresent()
                        && Column.withId(asRead, place.field().id()).isEmpty())
                .filter(place ->
                        !shape.shape().constants().contains(place.field().id()))
                .toList();
        Set<FieldPath> paths = lost.stream().map(place -> place.field().path()).collect(toSet());
        return lost.stream()
                .filter(place -> !paths.contains(place.field().path().parent()))
                .map(place -> new Sighting(
                        place.field(), Words.quoted(place.column().orElseThrow().name()) + ", but " + fault(table)));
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

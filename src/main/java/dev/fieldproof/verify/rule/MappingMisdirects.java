package dev.fieldproof.verify.rule;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.fieldproof.table.FieldPath;
import dev.fieldproof.table.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The name mapping gives a column the values that stood for another when the file joined the table. */
final class MappingMisdirects implements ColumnRule {
    @Override
    public String id() {
        return "mapping-misdirects";
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    @Override
    public String message(String details) {
        return "in files without ids, the name mapping gives it the values of " + details;
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        if (shape.shape().hasAllIds()) {
            return Stream.empty();
        }
        Metadata table = shape.table();
        Map<FieldPath, Integer> written = ShapeInTable.held(shape.shape().asWritten(table), FieldPath.ROOT)
                .collect(toMap(ShapeInTable.Held::path, ShapeInTable.Held::id, (first, _) -> first));
        List<Sighting> sightings = new ArrayList<>();
        ShapeInTable.held(shape.shape().asRead(table), FieldPath.ROOT).forEach(read -> {
            int real = written.getOrDefault(read.path(), read.id());
            if (real != read.id() && !shape.shape().constants().contains(read.id())) {
                String now = table.schema()
                        .field(real)
                        .map(field -> "now " + field.path())
                        .orElse("dropped");
                table.schema()
                        .field(read.id())
                        .ifPresent(field -> sightings.add(new Sighting(field, "field " + real + " (" + now + ")")));
            }
        });
        Set<FieldPath> paths = sightings.stream().map(Sighting::path).collect(toSet());
        return sightings.stream()
                .filter(sighting -> !paths.contains(sighting.path().parent()));
    }
}

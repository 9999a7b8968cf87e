package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Names;
import java.util.stream.Stream;

/** Files hold another field under this column's name. */
final class NameReused implements ColumnRule {
    @Override
    public String id() {
        return "name-reused";
    }

    @Override
    public Severity severity() {
        return Severity.WARNING;
    }

    @Override
    public String message(String details) {
        return "files hold " + details + " under this name, so a reader that goes by name gets its values";
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        return shape.places()
                .flatMap(place -> place.siblings().stream()
                        .filter(column -> Names.isWrittenAs(place.field().name(), column.name())
                                || place.field().name().equalsIgnoreCase(column.name()))
                        // Two fields whose names differ only in case may stand side by side.
                        .filter(column -> place.column()
                                .filter(own -> own.name().equals(place.field().name()))
                                .isEmpty())
                        .flatMap(column -> column.id().stream().boxed())
                        .filter(id -> id != place.field().id())
                        .map(id -> new Sighting(
                                place.field(),
                                "field " + id
                                        + shape.table()
                                                .schema()
                                                .field(id)
                                                .map(field -> " (now " + field.path() + ")")
                                                .orElse(" (dropped)"))));
    }
}

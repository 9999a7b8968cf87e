package dev.fieldproof.verify.rule;

import dev.fieldproof.base.Words;
import dev.fieldproof.table.Names;
import java.util.stream.Stream;

/** Files hold the column under another name: it was renamed, or the writer escaped it. */
final class NameDiffers implements ColumnRule {
    @Override
    public String id() {
        return "name-differs";
    }

    @Override
    public Severity severity() {
        return Severity.WARNING;
    }

    @Override
    public String message(String details) {
        return "files hold it as " + details + ", so a reader that goes by name does not find it";
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        return shape.places()
                .flatMap(place -> place.column().stream()
                        .filter(column -> !column.name().equals(place.field().name()))
                        .map(column -> new Sighting(
                                place.field(),
                                Words.quoted(column.name())
                                        + (Names.isWrittenAs(place.field().name(), column.name())
                                                ? " (escaped by the writer)"
                                                : ""))));
    }
}

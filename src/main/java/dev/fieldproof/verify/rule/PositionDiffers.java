package dev.fieldproof.verify.rule;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import java.util.stream.Stream;

/** Files hold another column at this column's position. */
final class PositionDiffers implements ColumnRule {
    @Override
    public String id() {
        return "position-differs";
    }

    @Override
    public Severity severity() {
        return Severity.INFO;
    }

    @Override
    public String message(String details) {
        return "files hold " + details + " at its position";
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        return shape.places()
                .flatMap(place -> place.siblings().stream()
                        .skip(place.field().position() - 1)
                        .limit(1)
                        .filter(column -> column.id().isPresent()
                                ? !column.hasId(place.field().id())
                                : !column.name().equalsIgnoreCase(place.field().name()))
                        .map(column -> new Sighting(
                                place.field(),
                                Words.quoted(column.name())
                                        + column.id().stream()
                                                .mapToObj(id -> " (field " + id + ")")
                                                .collect(joining()))));
    }
}

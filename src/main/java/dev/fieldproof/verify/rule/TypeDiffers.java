package dev.fieldproof.verify.rule;

import java.util.stream.Stream;

/** Files hold the column in a narrower type than it has now. */
final class TypeDiffers implements ColumnRule {
    @Override
    public String id() {
        return "type-differs";
    }

    @Override
    public Severity severity() {
        return Severity.INFO;
    }

    @Override
    public String message(String details) {
        return "files hold it as " + details + ", which a reader of the files must widen";
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        return shape.places()
                .flatMap(place -> place.column().stream()
                        .filter(column ->
                                column.type().isNarrowerThan(place.field().type()))
                        .map(column -> new Sighting(place.field(), column.type().toString())));
    }
}

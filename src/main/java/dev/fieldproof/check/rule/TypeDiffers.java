package dev.fieldproof.check.rule;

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
    public Stream<Occurrence> look(FileGroup group) {
        return group.slots()
                .flatMap(slot -> slot.column().stream()
                        .filter(column ->
                                column.type().isNarrowerThan(slot.field().type()))
                        .map(column ->
                                new Occurrence(slot.field(), column.type().toString())));
    }
}

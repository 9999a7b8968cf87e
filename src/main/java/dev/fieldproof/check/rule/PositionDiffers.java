package dev.fieldproof.check.rule;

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
    public Stream<Occurrence> look(FileGroup group) {
        return group.slots()
                .flatMap(slot -> slot.siblings().stream()
                        .skip(slot.field().position() - 1)
                        .limit(1)
                        .filter(column -> column.id().isPresent()
                                ? !column.hasId(slot.field().id())
                                : !column.name().equalsIgnoreCase(slot.field().name()))
                        .map(column -> new Occurrence(
                                slot.field(),
                                Words.quoted(column.name())
                                        + column.id().stream()
                                                .mapToObj(id -> " (field " + id + ")")
                                                .collect(joining()))));
    }
}

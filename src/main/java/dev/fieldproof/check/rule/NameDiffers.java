package dev.fieldproof.check.rule;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Names;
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
    public Stream<Occurrence> look(FileGroup group) {
        return group.slots()
                .flatMap(slot -> slot.column().stream()
                        .filter(column -> !column.name().equals(slot.field().name()))
                        .map(column -> new Occurrence(
                                slot.field(),
                                Words.quoted(column.name())
                                        + (Names.isWrittenAs(slot.field().name(), column.name())
                                                ? " (escaped by the writer)"
                                                : ""))));
    }
}

package dev.fieldproof.check.rule;

import dev.fieldproof.model.Names;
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
    public Stream<Occurrence> look(FileGroup group) {
        return group.slots()
                .flatMap(slot -> slot.siblings().stream()
                        .filter(column -> Names.isWrittenAs(slot.field().name(), column.name())
                                || slot.field().name().equalsIgnoreCase(column.name()))
                        // Two fields whose names differ only in case may stand side by side.
                        .filter(column -> slot.column()
                                .filter(own -> own.name().equals(slot.field().name()))
                                .isEmpty())
                        .flatMap(column -> column.id().stream().boxed())
                        .filter(id -> id != slot.field().id())
                        .map(id -> new Occurrence(
                                slot.field(),
                                "field " + id
                                        + group.table()
                                                .schema()
                                                .field(id)
                                                .map(field -> " (now " + field.path() + ")")
                                                .orElse(" (dropped)"))));
    }
}

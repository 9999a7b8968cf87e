package dev.fieldproof.verify.rule;

import dev.fieldproof.base.Words;
import java.util.stream.Stream;

/** A footer's name is in no schema that is left, and the one that had it may have been pruned. */
final class HistoryUnknown implements ColumnRule {
    @Override
    public String id() {
        return "history-unknown";
    }

    @Override
    public Severity severity() {
        return Severity.INFO;
    }

    @Override
    public String message(String details) {
        return "files hold it as " + details + ", which cannot be traced: old schemas or snapshots are gone";
    }

    @Override
    public Stream<Sighting> look(ShapeInTable shape) {
        SchemaHistory history = new SchemaHistory(shape.table());
        if (history.isCompleteFor(shape)) {
            return Stream.empty();
        }
        return shape.footerIds()
                .filter(held -> held.id() <= shape.table().lastColumnId() && !history.knowsName(held))
                .map(held -> new Sighting(
                        held.id(),
                        history.path(held),
                        Words.quoted(held.column().name())));
    }
}

package dev.fieldproof.check.rule;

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
    public Stream<Occurrence> look(FileGroup group) {
        SchemaHistory history = new SchemaHistory(group.table());
        if (history.isCompleteFor(group)) {
            return Stream.empty();
        }
        return group.footerIds()
                .filter(held -> held.id() <= group.table().lastColumnId() && !history.knowsName(held))
                .map(held -> new Occurrence(
                        held.id(),
                        history.path(held),
                        Words.quoted(held.column().name())));
    }
}

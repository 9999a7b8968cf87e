package dev.fieldproof.check.rule;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Live files still hold a dropped column's values. What was dropped with its parent is not listed apart. */
final class DroppedDataRemains implements ColumnRule {
    @Override
    public String id() {
        return "dropped-data-remains";
    }

    @Override
    public Severity severity() {
        return Severity.INFO;
    }

    @Override
    public String message(String details) {
        return "it was dropped, but whoever opens the files can still read its values as " + details;
    }

    @Override
    public Stream<Occurrence> look(FileGroup group) {
        Metadata table = group.table();
        Set<Integer> current = table.schema().fields().stream().map(Field::id).collect(toSet());
        List<FileGroup.Held> dropped = FileGroup.held(group.footer().asWritten(table), FieldPath.ROOT)
                .filter(held -> held.id() <= table.lastColumnId() && !current.contains(held.id()))
                .toList();
        Set<FieldPath> paths = dropped.stream().map(FileGroup.Held::path).collect(toSet());
        return dropped.stream()
                .filter(held -> !paths.contains(held.path().parent()))
                .map(held -> new Occurrence(
                        held.id(),
                        table.lastKnown(held.id()).map(Field::path).orElse(held.path()),
                        Words.quoted(held.column().name())));
    }
}

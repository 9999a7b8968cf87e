package dev.fieldproof.check.rule;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The name mapping gives a column the values that stood for another when the file joined the table. */
final class MappingMisdirects implements ColumnRule {
    @Override
    public String id() {
        return "mapping-misdirects";
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    @Override
    public String message(String details) {
        return "in files without ids, the name mapping gives it the values of " + details;
    }

    @Override
    public Stream<Occurrence> look(FileGroup group) {
        if (group.footer().hasAllIds()) {
            return Stream.empty();
        }
        Metadata table = group.table();
        Map<FieldPath, Integer> written = FileGroup.held(group.footer().asWritten(table), FieldPath.ROOT)
                .collect(toMap(FileGroup.Held::path, FileGroup.Held::id, (first, _) -> first));
        List<Occurrence> occurrences = new ArrayList<>();
        FileGroup.held(group.footer().asRead(table), FieldPath.ROOT).forEach(read -> {
            int real = written.getOrDefault(read.path(), read.id());
            if (real != read.id() && !group.footer().constants().contains(read.id())) {
                String now = table.schema()
                        .field(real)
                        .map(field -> "now " + field.path())
                        .orElse("dropped");
                table.schema()
                        .field(read.id())
                        .ifPresent(field -> occurrences.add(new Occurrence(field, "field " + real + " (" + now + ")")));
            }
        });
        Set<FieldPath> paths = occurrences.stream().map(Occurrence::path).collect(toSet());
        return occurrences.stream()
                .filter(occurrence -> !paths.contains(occurrence.path().parent()));
    }
}

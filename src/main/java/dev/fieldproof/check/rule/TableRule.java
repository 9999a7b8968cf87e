package dev.fieldproof.check.rule;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.Metadata;
import java.util.stream.Stream;

/** The rules that take the table's files as a whole. */
enum TableRule implements Rule {
    DELETES_PENDING(Finding.Severity.INFO) {
        @Override
        public Stream<Finding> check(Metadata table, FileSummary files) {
            return Stream.of(files.deleteFiles())
                    .filter(deletes -> deletes.files() > 0)
                    .map(deletes -> onTable(
                            deletes, "delete files are live, so whoever opens the data files sees deleted rows"));
        }
    },

    NO_FIELD_IDS(Finding.Severity.WARNING) {
        @Override
        public Stream<Finding> check(Metadata table, FileSummary files) {
            return files.groupsIn(table).stream()
                    .filter(group -> !group.footer().hasAllIds())
                    .map(FileGroup::extent)
                    .reduce(FileTotals::plus)
                    .map(extent -> onTable(extent, "files lack field ids, so reading them depends on the name mapping"))
                    .stream();
        }
    },

    DROPPED_COLUMN_IN_USE(Finding.Severity.WARNING) {
        @Override
        public Stream<Finding> check(Metadata table, FileSummary files) {
            SetMultimap<Integer, String> users =
                    MultimapBuilder.treeKeys().linkedHashSetValues().build();
            for (Metadata.Spec spec : table.specs()) {
                spec.fields().forEach(field -> users.put(field.sourceId(), "partition spec " + spec.id()));
            }
            for (Metadata.SortOrder order : table.sortOrders()) {
                order.fields().forEach(field -> users.put(field.sourceId(), "sort order " + order.id()));
            }
            files.equalityDeletes().keySet().forEach(id -> users.put(id, "live equality deletes"));
            return Sets.difference(users.keySet(), table.schema().ids()).stream()
                    .map(id -> onColumn(
                            id,
                            table.lastKnown(id).map(Field::path),
                            files.equalityDeletes().getOrDefault(id, FileTotals.NONE),
                            "it was dropped, but is still named by " + String.join(" and ", users.get(id))
                                    + ", on which engines fail"));
        }
    };

    private final Finding.Severity severity;

    TableRule(Finding.Severity severity) {
        this.severity = severity;
    }

    @Override
    public String id() {
        return Words.key(this).replace('_', '-');
    }

    @Override
    public Finding.Severity severity() {
        return severity;
    }
}

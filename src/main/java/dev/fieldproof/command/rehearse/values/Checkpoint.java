package dev.fieldproof.command.rehearse.values;

import com.google.common.collect.Maps;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.DbtBaseline;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a source table's name gives at a point where its rows can be compared.
 *
 * @param steps how many statements have run
 * @param name under which the rows are now
 * @param table empty if a view has taken the name
 * @param columns those that stand for the source's, by the source's names
 * @param paths the present name of each of those
 * @param samples the relations of which only a sample went into the rows
 * @param baseline present if the rows are not the source's, but those that a run without the change gives
 */
public record Checkpoint(
        int steps,
        TableName name,
        Optional<TableState> table,
        Map<FieldPath, Accessor> columns,
        Map<FieldPath, FieldPath> paths,
        Set<TableName> samples,
        Optional<DbtBaseline.Table> baseline) {
    static Checkpoint atStart(CopyAtStart.Table table, Lineage lineage) {
        Map<FieldPath, Accessor> columns =
                Accessor.byPath(Column.of(table.expected().table().schema().columns()));
        return new Checkpoint(
                0,
                table.name(),
                Optional.of(table.expected()),
                columns,
                Maps.toMap(columns.keySet(), path -> path),
                table.baseline().map(DbtBaseline.Table::samples).orElseGet(() -> lineage.samples(Set.of(table.name()))),
                table.baseline());
    }

    public List<ColumnPair> pairedWith(Checkpoint later) {
        Set<FieldPath> unstable = baseline.map(DbtBaseline.Table::unstable).orElse(Set.of());
        return ColumnPair.byName(Maps.filterKeys(columns, column -> !unstable.contains(column)), later.columns);
    }

    /** All columns and fields by their present paths, with those that the migration has added. */
    Map<FieldPath, Accessor> present() {
        return table.map(state ->
                        Accessor.byPath(Column.of(state.table().schema().columns())))
                .orElse(columns);
    }

    public Set<FieldPath> identifiers() {
        Set<Integer> ids = table.map(
                        state -> state.table().metadata().declared().identifierIds())
                .orElse(Set.of());
        return Maps.filterValues(
                        columns, leaf -> ids.contains(leaf.column().id().orElse(-1)))
                .keySet();
    }

    /** Whether Trino's answers about these rows may be wrong, so that only the files can be trusted. */
    public boolean isMisread() {
        return table.stream()
                .flatMap(state -> state.crossCheck().mismatches().stream())
                .anyMatch(mismatch -> mismatch.reader().consumer().equals(TableConsumer.BY_ID) && !mismatch.travels());
    }
}

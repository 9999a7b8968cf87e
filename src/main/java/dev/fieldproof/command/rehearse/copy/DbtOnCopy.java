package dev.fieldproof.command.rehearse.copy;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.fieldproof.dbt.DbtRun;
import dev.fieldproof.impact.DigestedRows;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds out, on the copy, what dbt would send for the new manifest, and what a run with the deployed one would leave. */
public record DbtOnCopy(DbtRun dbt, LocalCopy copy, CopyAtStart start) {
    /** What dbt sends depends on the columns that earlier statements leave, so they are run once to learn it. */
    public Migration migration(Migration outline) {
        try (DbtTrial trial = new DbtTrial(copy, start, dbt.relations())) {
            return new Migration(dbt.runChanged(trial), List.of(), outline.queries(), outline.warnings());
        }
    }

    /** @param work is done while the copy is as the deployed manifest's run leaves it. The copy is put back afterwards */
    public <T> T withBaseline(Function<CopyAtStart, T> work) {
        Map<TableName, RowDigest> first = new HashMap<>();
        try (DbtTrial trial = new DbtTrial(copy, start, dbt.relations())) {
            dbt.runDeployed(trial);
            written(trial).forEach((name, table) -> digest(trial, table).ifPresent(rows -> first.put(name, rows)));
        }
        try (DbtTrial trial = new DbtTrial(copy, start, dbt.relations())) {
            List<String> notes = new ArrayList<>(dbt.runDeployed(trial));
            Map<TableName, DbtBaseline.Table> tables = new HashMap<>();
            written(trial).forEach((name, table) -> {
                DbtBaseline.Table described = describe(trial, name, table, Optional.ofNullable(first.get(name)));
                tables.put(name, described);
                if (!described.unstable().isEmpty()) {
                    notes.add("Not checked: the values of "
                            + described.unstable().stream()
                                    .map(FieldPath::toString)
                                    .sorted()
                                    .collect(joining(", "))
                            + " in " + name + ", because they differ between two runs of the deployed model.");
                }
            });
            return work.apply(start.with(new DbtBaseline(Map.copyOf(tables), trial.steps(), notes)));
        }
    }

    private Map<TableName, Observation> written(DbtTrial trial) {
        Map<TableName, Observation> tables = new LinkedHashMap<>();
        for (TableName name : Sets.filter(start.tables().keySet(), trial::hasWritten)) {
            trial.observe(name).ifPresent(table -> tables.put(name, table));
        }
        return tables;
    }

    /** @param first its rows after an earlier run */
    private DbtBaseline.Table describe(DbtTrial trial, TableName name, Observation table, Optional<RowDigest> first) {
        TableState state = requireNonNull(start.tables().get(name)).state().with(table);
        Optional<RowDigest> second = digest(trial, table);
        if (first.isEmpty() || second.isEmpty()) {
            return new DbtBaseline.Table(state, Set.of(), Optional.empty(), trial.samplesIn(name));
        }
        DigestedRows runs = DigestedRows.byName(first.get(), second.get());
        Set<FieldPath> stable = runs.stableColumns();
        if (stable.isEmpty()) {
            Gap gap = new Gap(
                    Gap.Kind.VALUES_NOT_COMPARED,
                    "the deployed model gives " + name.table() + " different rows each time that it runs");
            return new DbtBaseline.Table(state, Set.of(), Optional.of(gap), trial.samplesIn(name));
        }
        Set<FieldPath> unstable = runs.columns().stream()
                .map(ColumnPair::name)
                .filter(column -> !stable.contains(column))
                .collect(toImmutableSet());
        return new DbtBaseline.Table(state, unstable, Optional.empty(), trial.samplesIn(name));
    }

    private static Optional<RowDigest> digest(DbtTrial trial, Observation table) {
        try {
            return Optional.of(trial.digest(table));
        } catch (CannotCheckException | DamagedFileException _) {
            // The comparison with the new manifest's run fails in the same way, and says why.
            return Optional.empty();
        }
    }
}

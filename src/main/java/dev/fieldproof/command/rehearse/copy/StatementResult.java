package dev.fieldproof.command.rehearse.copy;

import dev.fieldproof.engine.Simulation;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one statement did to the copy.
 *
 * @param before the table that it names; so is {@code after}
 * @param gaps what leaves open whether the source would take it as the copy did
 *
 */
public record StatementResult(
        FileStatement statement,
        Attempt attempt,
        Consequence consequence,
        Optional<TableState> before,
        Optional<TableState> after,
        List<Gap> gaps) {
    public enum Consequence {
        NONE,
        CHANGED,
        /** A {@code DELETE} dropped whole files, and will on the source too. */
        DROPPED_FILES,
        /** The source would take the write, but it failed on a row that only the copy has. */
        DIVERGED
    }

    public static StatementResult unchanged(FileStatement statement, Attempt attempt) {
        return new StatementResult(statement, attempt, Consequence.NONE, Optional.empty(), Optional.empty(), List.of());
    }

    public Intent intent() {
        return statement.parsed().intent();
    }

    /** The first field that the statement added, dropped or altered. */
    public Optional<Field> changedField() {
        if (before.isEmpty() || after.isEmpty() || !(intent() instanceof Intent.OnColumn)) {
            return Optional.empty();
        }
        return Change.firstField(
                before.get().table().schema(), after.get().table().schema());
    }

    /**
     * Empty if the statement changed nothing.
     *
     * @param compared the columns of its table whose changes count
     */
    public Optional<Simulation.Step> toSimulate(Map<FieldPath, Accessor> compared) {
        return consequence == Consequence.NONE
                ? Optional.empty()
                : Optional.of(new Simulation.Step(
                        statement.parsed(),
                        before.map(table -> table.table().metadata()),
                        after.map(table -> table.table().metadata()),
                        compared));
    }

    public StatementResult tried(String how) {
        return new StatementResult(statement, attempt.tried(how), consequence, before, after, gaps);
    }
}

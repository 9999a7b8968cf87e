package dev.fieldproof.workspace;

import dev.fieldproof.command.rehearse.Failure;
import dev.fieldproof.command.rehearse.LocalCopy;
import dev.fieldproof.command.rehearse.SourceViews;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The views and queries that worked on the copy before the migration, tried again after each statement. */
public final class ConsumerQueries {
    private final LocalCopy stage;
    private final TrinoSession session;
    private final Consumer<String> notes;
    private final List<Trial> working = new ArrayList<>();
    private final Map<Trial, Optional<Field>> blamed = new HashMap<>();

    private record Trial(String title, ReferencedTables statement) {}

    public ConsumerQueries(LocalCopy stage, TrinoSession session, Consumer<String> notes) {
        this.stage = stage;
        this.session = session;
        this.notes = notes;
    }

    public void addViews(SourceViews around) {
        around.standIns()
                .forEach((name, query) -> createView(name, query)
                        .ifPresent(error -> notes.accept("Nothing stands in for " + name + ": " + error)));
        around.views()
                .forEach((name, query) -> createView(name, query)
                        .ifPresentOrElse(
                                error -> notes.accept("The view " + name
                                        + " was not tried, because it cannot be made on the copy: " + error),
                                () -> add(new Trial("The view " + name, everyRowOf(name)))));
    }

    public void addQueries(SqlFile file, TableName table) {
        List<ReferencedTables> statements = file.statements(Migration.beside(table));
        for (int i = 0; i < statements.size(); i++) {
            if (!statements.get(i).isUse()) {
                add(new Trial("Statement " + (i + 1) + " of " + file.name(), statements.get(i)));
            }
        }
    }

    /** @param changed the field that the last statement changed, which is blamed for what fails for the first time */
    public List<Failure> failures(Optional<Field> changed) {
        List<Failure> failures = new ArrayList<>();
        for (Trial trial : working) {
            error(trial)
                    .ifPresentOrElse(
                            error -> failures.add(new Failure(
                                    blamed.computeIfAbsent(trial, _ -> changed), trial.title() + " fails: " + error)),
                            () -> blamed.remove(trial));
        }
        return failures;
    }

    private void add(Trial trial) {
        error(trial)
                .ifPresentOrElse(
                        error -> notes.accept(
                                trial.title() + " does not count, because it fails before the migration: " + error),
                        () -> working.add(trial));
    }

    private Optional<String> error(Trial trial) {
        // A write that really ran would change the copy under the migration.
        return error(
                stage.run(session, trial.statement().isQuery() ? "" : "EXPLAIN (TYPE VALIDATE) ", trial.statement()));
    }

    private Optional<String> createView(TableName name, ReferencedTables query) {
        return error(stage.run(session, "CREATE VIEW " + Sql.name(stage.place(name)) + " AS ", query));
    }

    private Optional<String> error(Outcome outcome) {
        return outcome instanceof Outcome.Refused refused
                ? Optional.of(stage.inSourceNames(refused.describeWithoutPlace()))
                : Optional.empty();
    }

    private static ReferencedTables everyRowOf(TableName view) {
        try {
            return ReferencedTables.of("SELECT * FROM " + Sql.name(view), Migration.beside(view));
        } catch (SyntaxException e) {
            throw new IllegalStateException("Cannot parse a query on " + view, e);
        }
    }
}

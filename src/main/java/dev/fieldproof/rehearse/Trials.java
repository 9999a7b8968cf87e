package dev.fieldproof.rehearse;

import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.sql.SyntaxException;
import dev.fieldproof.table.Field;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Outcome;
import dev.fieldproof.trino.TrinoSession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The views and queries that worked on the copy before the migration, tried again after each statement. */
final class Trials {
    private final Stage stage;
    private final TrinoSession session;
    private final Consumer<String> notes;
    private final List<Trial> working = new ArrayList<>();
    private final Map<Trial, Optional<Field>> blamed = new HashMap<>();

    private record Trial(String title, Mentions statement) {}

    Trials(Stage stage, TrinoSession session, Consumer<String> notes) {
        this.stage = stage;
        this.session = session;
        this.notes = notes;
    }

    void addViews(Surroundings around) {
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

    void addQueries(SqlFile file, TableName table) {
        List<Mentions> statements = file.statements(Plan.beside(table));
        for (int i = 0; i < statements.size(); i++) {
            if (!statements.get(i).isUse()) {
                add(new Trial("Statement " + (i + 1) + " of " + file.name(), statements.get(i)));
            }
        }
    }

    /** @param changed the field that the last statement changed, which is blamed for what fails for the first time */
    List<Failure> failures(Optional<Field> changed) {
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

    private Optional<String> createView(TableName name, Mentions query) {
        return error(stage.run(session, "CREATE VIEW " + Sql.name(stage.place(name)) + " AS ", query));
    }

    private Optional<String> error(Outcome outcome) {
        return outcome instanceof Outcome.Refused refused
                ? Optional.of(stage.inSourceNames(refused.describeWithoutPlace()))
                : Optional.empty();
    }

    private static Mentions everyRowOf(TableName view) {
        try {
            return Mentions.of("SELECT * FROM " + Sql.name(view), Plan.beside(view));
        } catch (SyntaxException e) {
            throw new IllegalStateException("Cannot parse a query on " + view, e);
        }
    }
}

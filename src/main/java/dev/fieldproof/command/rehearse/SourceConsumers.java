package dev.fieldproof.command.rehearse;

import dev.fieldproof.base.Words;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ConsumerQueries;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Sets up the source's views and the user's queries on the copy, and says which of them cannot count. */
record SourceConsumers(
        LocalCopy copy, Session session, Dialect dialect, ConsumerQueries queries, Consumer<String> notes) {
    void watch(SourceTable source, List<SqlFile> files) {
        source.views()
                .standIns()
                .forEach((name, query) -> createView(name, query)
                        .ifPresent(error -> notes.accept("Nothing stands in for " + name + ": " + error)));
        source.views()
                .views()
                .forEach((name, query) -> createView(name, query)
                        .ifPresentOrElse(
                                error -> notes.accept("The view " + name
                                        + " was not tried, because it cannot be made on the copy: " + error),
                                () -> queries.watchView(copy.place(name), Set.of())
                                        .ifPresent(error ->
                                                failsAlready("The view " + name, error.describeWithoutPlace()))));
        for (SqlFile file : files) {
            List<ParsedStatement> statements = file.statements(source.name().namespace());
            for (int i = 0; i < statements.size(); i++) {
                if (!statements.get(i).isUse()) {
                    watch("Statement " + (i + 1) + " of " + file.name(), statements.get(i));
                }
            }
        }
    }

    private void watch(String title, ParsedStatement statement) {
        try {
            queries.watch(title, copy.localize(statement, sql -> sql))
                    .ifPresent(error -> failsAlready(title, error.describeWithoutPlace()));
        } catch (LocalCopy.OutsideException e) {
            failsAlready(title, Words.reason(e));
        }
    }

    private void failsAlready(String title, String error) {
        notes.accept(title + " does not count, because it fails before the migration: " + error);
    }

    private Optional<String> createView(TableName name, ParsedStatement query) {
        try {
            TableName view = copy.place(name);
            ParsedStatement create = copy.localize(query, sql -> dialect.createView(view, sql));
            session.useSchema(create.namespace().schema());
            return session.execute(create.sql()) instanceof Outcome.Refused refused
                    ? Optional.of(refused.describeWithoutPlace())
                    : Optional.empty();
        } catch (LocalCopy.OutsideException e) {
            return Optional.of(Words.reason(e));
        }
    }
}

package dev.fieldproof.command.rehearse;

import dev.fieldproof.base.Words;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ConsumerQueries;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sets up the source's views and the user's queries on the copy, and says which of them cannot be tried. */
record SourceConsumers(
        LocalCopy copy, Session session, Dialect dialect, ConsumerQueries queries, Migration plan, Consumer<Gap> gaps) {
    void watch(SourceTable source, Consumer<String> notes) {
        source.views()
                .standIns()
                .forEach((name, query) -> createView(name, query)
                        .ifPresent(error -> notes.accept("Nothing stands in for " + name + ": " + error)));
        source.views()
                .views()
                .forEach((name, query) -> createView(name, query)
                        .ifPresentOrElse(
                                error -> gaps.accept(new Gap(
                                        Gap.Kind.VIEW_NOT_TRIED,
                                        "The view " + name + " was not tried, because it cannot be made on the copy: "
                                                + error)),
                                () -> watch("The view " + name, trial -> queries.watchView(copy.place(name), trial))));
        for (SqlFile file : plan.queries()) {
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
            ParsedStatement local = copy.localize(statement, sql -> sql);
            watch(title, trial -> queries.watch(title, local, trial));
        } catch (LocalCopy.OutsideException e) {
            failsAlready(title, Words.reason(e));
        }
    }

    private void watch(String title, Function<ConsumerQueries.Trial, Optional<Outcome.Refused>> start) {
        start.apply(ConsumerQueries.Trial.RUN)
                // It was not written for generated values.
                .flatMap(error -> plan.data() == Migration.Data.NONE && dialect.failsOnValue(error)
                        ? start.apply(ConsumerQueries.Trial.VALIDATE)
                        : Optional.of(error))
                .ifPresent(error -> failsAlready(title, error.describeWithoutPlace()));
    }

    private void failsAlready(String title, String error) {
        gaps.accept(new Gap(
                Gap.Kind.QUERY_FAILS_ALREADY,
                title + " could not be tried, because it fails before the migration: " + error));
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

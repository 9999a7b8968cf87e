package dev.fieldproof.command.rehearse.verdict;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.OrderOfWork;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.WorkloadName;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Finds the safe way to make the change that a reason is against.
 *
 * @param table empty for a view
 * @param redefinitions of the views on the table that select all columns, each after those that it reads
 * @param all the reasons against the table
 */
public record Advisor(
        TableName name,
        Optional<AdvisedTable> table,
        Collection<List<String>> redefinitions,
        List<Reason> all,
        Migration migration,
        Syntax syntax,
        Author author) {
    /** Who writes the statements. Only a person can paste SQL in their place. */
    public enum Author {
        PERSON,
        DBT
    }

    public Advice advise(Reason reason) {
        if (reason.impact().cause()
                        instanceof Cause.Written(var _, var _, var _, Optional<String> write, Optional<String> comment)
                && write.isPresent()
                && comment.isPresent()) {
            return Advice.toAdd(
                    "If this is not intended, fix the migration. If it is, add above the statement at " + write.get()
                            + ":",
                    comment.get());
        }
        if (reason.impact().cause() instanceof Cause.NotAsDeclared wrong) {
            return Advice.toAdd(
                    "If the count is not intended, fix the migration. If it is, replace the comment at " + wrong.write()
                            + " with:",
                    wrong.declaration());
        }
        if (reason.impact().cause() instanceof Cause.Miswritten) {
            return Advice.inWords(
                    "Do not run this statement on this engine, because it changes values when it rewrites rows. Look for the column's type and the table's file format in docs/defects.md, and run the statement on an engine without that defect.");
        }
        if (reason.consumer().equals(TableConsumer.UNDO)) {
            return Advice.toAdd(
                    "Write an undo that restores the table, or fix the existing one. If there is no way back, keep a copy of the data, and add above the statement:",
                    AcceptComments.forNoUndoOf(name));
        }
        if (reason.consumer().equals(TableConsumer.RUNNING_WRITER)) {
            return Advice.toAdd(
                    "Stop the job, and wait for its last commit. Then run the migration, and start the job again, so that it reloads the table. Once that is arranged, add above the statement:",
                    comments().forHarmOf(reason.statement(), "the job is restarted with the migration"));
        }
        if (reason.impact().cause()
                        instanceof Cause.WorkloadFails(Cause.Activity activity, var _, Optional<KnownDefect> defect)
                && defect.isPresent()
                && activity != Cause.Activity.STREAM) {
            return Advice.toAdd(
                    Words.sentence(defect.get().workaround())
                            + " Once the writer is prepared for the change, add above the statement:",
                    comments().forHarmOf(reason.statement(), "the writer is prepared"));
        }
        if (reason.consumer() instanceof TableConsumer.Workload(var _, WorkloadName.Role role)) {
            return Advice.toAdd(
                    OrderOfWork.of(role, reason.impact().cause()) + " Once that is arranged, add above the statement:",
                    comments().forHarmOf(reason.statement(), "it is restarted with the migration"));
        }
        Intent intent = reason.statement().parsed().intent();
        if (reason.consumer().equals(TableConsumer.HISTORY)) {
            String alternative = switch (intent) {
                case Intent.Drop _, Intent.Rename _ ->
                    "To rebuild a table and keep its tags and branches, use CREATE OR REPLACE TABLE.";
                case Intent.ChangeRef _ -> "To keep the tag or the branch as it is, remove this statement.";
                default -> "If this is not intended, fix the migration.";
            };
            return Advice.toAdd(
                    alternative + " If nobody needs the old rows, add above the statement:",
                    comments().forHarmOf(reason.statement(), "nobody needs the old rows"));
        }
        if (author == Author.DBT && intent instanceof Intent.DropColumn drop && !reason.isDefectOfAReader()) {
            return Advice.toAdd(
                    "dbt drops " + drop.column()
                            + " with all of its values. It copies none of them to a column that replaces it. To keep them, keep the column in the model. If they are not needed, move the consumers first, and then add to the model:",
                    comments().forHarmOf(reason.statement()));
        }
        return table.filter(_ -> author == Author.PERSON)
                .flatMap(known ->
                        new SqlAdvisor(name, known, redefinitions, comments(), migration, syntax).advise(reason))
                .orElseGet(() -> inWords(reason));
    }

    private Advice inWords(Reason reason) {
        if (reason.impact().cause() instanceof Cause.Unloadable(Mismatch mismatch)) {
            return Advice.inWords("Do not run this statement, because the table cannot be loaded afterwards. "
                    + mismatch.error()
                            .flatMap(KnownDefect::ofUnloadable)
                            .map(defect -> Words.sentence(defect.workaround()))
                            .orElse(
                                    "Make the change in another way, or wait for a version of the engine without this defect.")
                    + " Only the rehearsal's copy was damaged.");
        }
        if (isFailedAssertion(reason)) {
            return Advice.toAdd(
                    "Fix the migration, so that the assertion holds, or update the assertion. To accept its failure, add above the statement:",
                    comments().forHarmOf(reason.statement()));
        }
        if (reason.isDefectOfAReader()) {
            return Advice.inWords(
                    "The change is legal, but this engine then reads the table wrongly. Use the workaround if one is named above, or make the change in another way, or wait for a version of the engine without this defect.");
        }
        if (reason.impact().cause() instanceof Cause.FirstDeletes) {
            return Advice.inWords("Scripts cannot apply delete files. Move them to an Iceberg reader, or compact the"
                    + " table with an engine that reads it correctly.");
        }
        if (reason.impact().cause() instanceof Cause.QueryFails(var _, Outcome.Refused error)
                && error.type().equals("INTERNAL_ERROR")) {
            String file = reason.query().orElse("the query");
            String fix = KnownDefect.ofQueryAfter(reason.statement().parsed().intent(), error)
                    .map(defect -> "This is a " + defect.advice() + ". Change " + file
                            + " in that way, or leave out this change.")
                    .orElse("After the migration, the engine fails with an internal error. Rewrite " + file
                            + " to avoid the error, or leave out this change.");
            return Advice.toAdd(
                    fix + " If the failure does not matter, add above the migration's statement:",
                    comments().forHarmOf(reason.statement(), "the failure does not matter"));
        }
        if (reason.query().isPresent()) {
            boolean moved = all.stream().anyMatch(other -> other.impact().cause() == Cause.InSql.MOVED);
            return Advice.toAdd(
                    (moved
                                    ? "The order of the columns changes, so SQL that relies on that order gets the wrong columns. "
                                    : "")
                            + "Fix the migration, or change the views, queries and jobs that it affects. If they may stay as they are, add above the statement:",
                    comments().forHarmOf(reason.statement()));
        }
        return Advice.toAdd(
                "If this is not intended, fix the migration. If it is, update the consumers first, and then add above the statement:",
                comments().forHarmOf(reason.statement()));
    }

    private boolean isFailedAssertion(Reason reason) {
        Cause cause = reason.impact().cause();
        return cause instanceof Cause.NotEmpty
                || (cause instanceof Cause.Differs
                        && migration.queries().stream()
                                .filter(query -> query.directives().assertion().isPresent())
                                .anyMatch(query -> reason.query()
                                        .equals(Optional.of(
                                                query.at().file().path().toString()))));
    }

    private AcceptComments comments() {
        return new AcceptComments(all);
    }
}

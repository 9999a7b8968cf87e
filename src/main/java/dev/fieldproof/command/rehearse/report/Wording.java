package dev.fieldproof.command.rehearse.report;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.DefinitionChange;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sentences with which a report sums up reasons. */
final class Wording {
    private static final Map<TableConsumer, String> WHO = Map.of(
            TableConsumer.BY_ID, "Trino's own reads",
            TableConsumer.SQL, "SQL that uses the table",
            TableConsumer.BY_NAME, "scripts that read the files by column name",
            TableConsumer.BY_POSITION, "scripts that read the files by column position",
            TableConsumer.HISTORY, "readers of tags, branches and old snapshots",
            TableConsumer.RUNNING_WRITER, "a job that is writing to the table",
            TableConsumer.UNDO, "the undo scripts");

    private Wording() {}

    /** What the reason's statement does, and what comes of it. It follows the statement's place. */
    static String headline(Reason reason, Rehearsal rehearsal) {
        if (reason.impact().cause() instanceof Cause.Written written
                && written.declaration().isPresent()) {
            Optional<String> change = change(written.difference());
            if (change.isPresent()) {
                return " " + change.get() + " of " + (written.sampled() ? "the sample of " : "") + name(reason.table())
                        + ", and does not declare it.";
            }
        }
        if (reason.impact().cause() instanceof Cause.NotAsDeclared wrong) {
            return " declares " + Words.quoted(wrong.declared()) + ", but the count is "
                    + Words.part(wrong.count(), wrong.rows(), "row") + " of " + name(reason.table()) + ".";
        }
        return " " + action(reason.statement().parsed().intent(), reason.table()) + earlierName(reason)
                + properties(reason, rehearsal) + ": " + reason.message().replaceFirst("[.:]?$", ".");
    }

    /** What a statement does to a table's properties, if no other statement changes the table. */
    private static String properties(Reason reason, Rehearsal rehearsal) {
        if (!(reason.statement().parsed().intent() instanceof Intent.Configure configure)
                || rehearsal.steps().stream()
                                .filter(step ->
                                        step.statement().parsed().changed().contains(configure.table()))
                                .count()
                        > 1) {
            return "";
        }
        String changes = rehearsal.tables().stream()
                .filter(table -> table.name().equals(configure.table()))
                .flatMap(table -> table.definition().stream())
                .map(DefinitionChange::describe)
                .collect(joining("; "));
        return changes.isEmpty() ? "" : " (" + changes + ")";
    }

    /** For a column that an earlier statement has renamed. */
    private static String earlierName(Reason reason) {
        return reason.statement().parsed().intent() instanceof Intent.OnColumn change
                        && reason.impact().cause() == Cause.InSql.NAME_GONE
                        && reason.columnNames().contains(change.column().toString())
                ? reason.impact()
                        .column()
                        .filter(name -> !name.equals(change.column().toString()))
                        .map(name -> ", which was named " + name + " before this migration")
                        .orElse("")
                : "";
    }

    private static Optional<String> change(Difference difference) {
        return Optional.ofNullable(
                switch (difference) {
                    case Difference.ValuesChanged(FieldPath column, long rows, long of) ->
                        "changes " + column + " in " + Words.part(rows, of, "row");
                    case Difference.ValuesLost(FieldPath column, long rows, long of) ->
                        "sets " + column + " to NULL in " + Words.part(rows, of, "row");
                    case Difference.RowsRemoved(long rows, long of) -> "removes " + Words.part(rows, of, "row");
                    case Difference.AllRowsGone(long rows) -> "removes " + Words.part(rows, rows, "row");
                    default -> null;
                });
    }

    private static String action(Intent intent, TableName hurt) {
        return switch (intent) {
            case Intent.AddColumn(TableName table, FieldPath column) ->
                "adds the column " + column + " to " + name(table);
            case Intent.DropColumn(TableName table, FieldPath column) ->
                "drops the column " + column + " of " + name(table);
            case Intent.RenameColumn(TableName table, FieldPath column, String to) ->
                "renames the column " + column + " of " + name(table) + " to " + to;
            case Intent.RetypeColumn(TableName table, FieldPath column) ->
                "changes the type of " + column + " in " + name(table);
            case Intent.Rename(TableName table, TableName to) -> "renames " + name(table) + " to " + name(to);
            case Intent.Drop(TableName table) -> "drops " + name(table);
            case Intent.Create create -> "creates or replaces " + name(create.table());
            case Intent.Write write -> "writes to " + name(write.table());
            case Intent.Rollback(TableName table) -> "rolls " + name(table) + " back";
            case Intent.Expire(TableName table) -> "removes old snapshots or files of " + name(table);
            case Intent.Configure configure -> "changes the properties of " + name(configure.table());
            case Intent.ChangeRef(TableName table) -> "changes the tags or branches of " + name(table);
            case Intent.OnTable other -> "changes " + name(other.table());
            case Intent.DropView(TableName view, var _) -> "drops the view " + name(view);
            case Intent.OnView other -> "changes the view " + name(other.view());
            default -> "affects " + name(hurt);
        };
    }

    /** A view, a file of queries, or a consumer with the name that flags and comments know it by. */
    static String victim(Reason reason) {
        String consumer = reason.consumer().name();
        if (reason.query().isEmpty()) {
            return consumer(reason.consumer());
        }
        return switch (reason.impact().query().orElseThrow()) {
            case QueryName.View(TableName view) -> "view " + name(view);
            case QueryName.Sql(String file) -> file;
            case QueryName.Ref(String ref) -> "readers of the tag or branch " + ref + " (" + consumer + ")";
        };
    }

    static String consumer(TableConsumer consumer) {
        return WHO.containsKey(consumer) ? WHO.get(consumer) + " (" + consumer.name() + ")" : consumer.name();
    }

    /** As in {@code sql: breaks on orders.amount: ...}. */
    static String detail(Reason reason) {
        return reason.consumer().name() + ": " + Words.key(reason.verdict()) + " on " + reason.place() + ": "
                + reason.message();
    }

    static String name(TableName table) {
        return table.namespace().equals(Migration.NOWHERE)
                ? table.table()
                : new FieldPath(List.of(table.schema(), table.table())).toString();
    }
}

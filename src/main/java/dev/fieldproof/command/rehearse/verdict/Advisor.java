package dev.fieldproof.command.rehearse.verdict;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.plan.PartitionLimit;
import dev.fieldproof.engine.ChangeSql;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.OrderOfWork;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.WorkloadName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the safe way to make the change that a reason is against.
 *
 * @param table empty for a view
 * @param redefinitions of the views on the table that select all columns, each after those that it reads
 * @param all the reasons against the table
 */
public record Advisor(
        TableName name,
        Optional<Advisor.Table> table,
        Collection<List<String>> redefinitions,
        List<Reason> all,
        Migration migration,
        Syntax syntax,
        Author author) {
    private static final String CONSUMERS_HAVE_MOVED = "its consumers have moved";

    /** Who writes the statements. Only a person can paste SQL in their place. */
    public enum Author {
        PERSON,
        DBT
    }

    /**
     * @param start the table before the migration
     * @param readCorrectly whether Trino was seen to read all of its rows correctly. A copy makes permanent what Trino reads
     * @param version tells a backup of it from an earlier one
     * @param canBeRewritten whether Trino is also known to write them back correctly
     */
    public record Table(Observation start, boolean readCorrectly, boolean canBeRewritten, String version) {
        /** @param last the table after the migration, unless it is gone */
        public static Table of(CopyAtStart.Table start, Optional<TableState> last, PartitionLimit limit) {
            List<TableState> states =
                    Stream.concat(Stream.of(start.state()), last.stream()).toList();
            boolean readCorrectly = start.source().auditNotes().isEmpty()
                    && start.gaps().isEmpty()
                    && states.stream().allMatch(state -> state.crossCheck().sawRightScan(TableConsumer.BY_ID));
            return new Table(
                    start.state().table(),
                    readCorrectly,
                    readCorrectly
                            && states.stream()
                                    .allMatch(state -> start.source()
                                            .isSafeToRewrite(state.table().metadata(), limit.ofCatalog())),
                    start.source()
                            .metadata()
                            .currentSnapshot()
                            .map(snapshot -> Long.toUnsignedString(snapshot.id()))
                            .orElse("empty"));
        }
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
                    comment(Stream.of("undo:" + word(name.table())), "it cannot be undone"));
        }
        if (reason.consumer().equals(TableConsumer.RUNNING_WRITER)) {
            return Advice.toAdd(
                    "Stop the job, and wait for its last commit. Then run the migration, and start the job again, so that it reloads the table. Once that is arranged, add above the statement:",
                    acceptance(reason.statement(), "the job is restarted with the migration"));
        }
        if (reason.impact().cause()
                        instanceof Cause.WorkloadFails(Cause.Activity activity, var _, Optional<KnownDefect> defect)
                && defect.isPresent()
                && activity != Cause.Activity.STREAM) {
            return Advice.toAdd(
                    Words.sentence(defect.get().workaround())
                            + " Once the writer is prepared for the change, add above the statement:",
                    acceptance(reason.statement(), "the writer is prepared"));
        }
        if (reason.consumer() instanceof TableConsumer.Workload(var _, WorkloadName.Role role)) {
            return Advice.toAdd(
                    OrderOfWork.of(role, reason.impact().cause()) + " Once that is arranged, add above the statement:",
                    acceptance(reason.statement(), "it is restarted with the migration"));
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
                    acceptance(reason.statement(), "nobody needs the old rows"));
        }
        if (author == Author.DBT && intent instanceof Intent.DropColumn drop && !isDefectOfAReader(reason)) {
            return Advice.toAdd(
                    "dbt drops " + drop.column()
                            + " with all of its values. It copies none of them to a column that replaces it. To keep them, keep the column in the model. If they are not needed, move the consumers first, and then add to the model:",
                    acceptance(reason.statement()));
        }
        Optional<ChangeSql> sql = syntax.changeSql(reason.statement().parsed().namespace());
        if (author == Author.DBT || sql.isEmpty() || table.isEmpty() || !keepsItsName(reason.statement())) {
            return inWords(reason);
        }
        return withSql(reason, table.get(), sql.get()).orElseGet(() -> inWords(reason));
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
                    acceptance(reason.statement()));
        }
        if (isDefectOfAReader(reason)) {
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
            KnownDefect defect = KnownDefect.OPTIMIZE_AFTER_REPARTITIONING;
            String fix = reason.statement().parsed().intent() instanceof Intent.Configure && defect.gives(error)
                    ? "This is a " + defect.advice() + ". Change " + file + " in that way, or keep the partitioning."
                    : "After the migration, the engine fails with an internal error. Rewrite " + file
                            + " to avoid the error, or leave out this change.";
            return Advice.toAdd(
                    fix + " If the failure does not matter, add above the migration's statement:",
                    acceptance(reason.statement(), "the failure does not matter"));
        }
        if (reason.query().isPresent()) {
            boolean moved = all.stream().anyMatch(other -> other.impact().cause() == Cause.InSql.MOVED);
            return Advice.toAdd(
                    (moved
                                    ? "The order of the columns changes, so SQL that relies on that order gets the wrong columns. "
                                    : "")
                            + "Fix the migration, or change the views, queries and jobs that it affects. If they may stay as they are, add above the statement:",
                    acceptance(reason.statement()));
        }
        return Advice.toAdd(
                "If this is not intended, fix the migration. If it is, update the consumers first, and then add above the statement:",
                acceptance(reason.statement()));
    }

    private Optional<Advice> withSql(Reason reason, Table table, ChangeSql sql) {
        FileStatement statement = reason.statement();
        Intent intent = statement.parsed().intent();
        if (reason.impact().cause() instanceof Cause.FirstDeletes) {
            return when(
                    table.canBeRewritten(),
                    "Compact the table after the last write, so that it has no delete files.",
                    Advice.Placement.AFTER,
                    List.of(sql.compact(name)),
                    List.of());
        }
        if (isDefectOfAReader(reason)) {
            return intent instanceof Intent.RetypeColumn
                    ? rewrite(
                            "Rewrite the old files right after the change. The UPDATE changes no value.",
                            Advice.Placement.AFTER,
                            table,
                            sql)
                    : Optional.empty();
        }
        return switch (intent) {
            case Intent.Rename(TableName from, TableName to) ->
                when(
                        from.equals(name)
                                && others(statement, to).isEmpty()
                                && others(statement, name).isEmpty(),
                        "Keep the old name as a view until its consumers have moved.",
                        Advice.Placement.AFTER,
                        List.of(sql.alias(name, to)),
                        List.of());
            case Intent.AddColumn _
            when reason.consumer().equals(TableConsumer.BY_NAME) && standsAlone(statement) ->
                rewrite(
                        "Old files hold another column under this name. Rewrite them first. The UPDATE changes no value.",
                        Advice.Placement.BEFORE,
                        table,
                        sql);
            case Intent.AddColumn add ->
                when(
                        reason.query().isPresent()
                                && !redefinitions.isEmpty()
                                && canRedefineViews(add.column().names().getLast()),
                        "Redefine the views that select all columns.",
                        Advice.Placement.AFTER,
                        redefineViews(),
                        List.of());
            case Intent.RenameColumn rename
            when standsAlone(statement) ->
                column(table, rename.column()).flatMap(old -> beside(old, rename.to(), table, sql));
            case Intent.DropColumn drop
            when standsAlone(statement) ->
                column(table, drop.column()).map(old -> deprecate(old, statement, table, sql));
            case Intent.Drop _ ->
                when(
                        table.readCorrectly()
                                && others(statement, name).isEmpty()
                                && statement.parsed().changed().contains(name),
                        "If the drop is not intended, fix the statement. If it is, copy the table's current rows, move the consumers, and then run the statement. The copy has no snapshots, tags or branches.",
                        Advice.Placement.INSTEAD,
                        List.of(sql.copyTable(
                                name, name.namespace().relation(name.table() + "_backup_" + table.version()))),
                        List.of(accepted(statement)));
            default -> Optional.empty();
        };
    }

    /** The statement updates a column that the migration leaves alone, or only widens. */
    private Optional<Advice> rewrite(String text, Advice.Placement placement, Table table, ChangeSql sql) {
        Set<String> moved = new HashSet<>();
        for (FileStatement statement : migration.statements()) {
            if (!(statement.parsed().intent() instanceof Intent.RetypeColumn)) {
                moved.addAll(columnsOf(statement));
            }
        }
        return table.start().schema().columns().stream()
                .map(Field::name)
                .filter(column -> !moved.contains(syntax.fold(column)))
                .findFirst()
                .flatMap(column -> when(table.canBeRewritten(), text, placement, sql.rewrite(name, column), List.of()));
    }

    /** Add and fill now. Later, once the writers have moved too, fill again, compare, and drop. */
    private Optional<Advice> beside(Field old, String renamed, Table table, ChangeSql sql) {
        Metadata metadata = table.start().metadata();
        List<String> now = Lists.newArrayList(sql.addColumn(name, renamed, old, comment(old, table)));
        now.addAll(redefineViews());
        now.addAll(List.of(sql.fill(name, old.name(), renamed), sql.compact(name)));

        String target = word(new FieldPath(List.of(name.table(), old.name())).toString());
        List<String> later = Lists.newArrayList(
                "-- Run this only after every writer writes both columns, and every reader uses the new one.\n"
                        + "-- Pause the writers first, and resume them without the old column.\n"
                        + "-- This statement fills the rows that the old writers added in the meantime.\n"
                        + sql.fill(name, old.name(), renamed),
                sql.compact(name),
                "-- Do not run the next statement if this check fails: the old column has values that the new one lacks.\n"
                        + sql.requireFilled(name, old.name(), renamed),
                comment(Stream.of("sql:" + target, "by_name:" + target), CONSUMERS_HAVE_MOVED) + "\n"
                        + sql.dropColumn(name, old.name()));
        later.addAll(redefineViews());
        return when(
                table.canBeRewritten()
                        && canRedefineViews(old.name(), renamed)
                        && isPlain(old, table.start())
                        && metadata.schema()
                                .field(FieldPath.ROOT.child(renamed))
                                .isEmpty(),
                "Add " + renamed + " beside " + old.name()
                        + ", and fill it. Make the writers write both columns, and move the readers to " + renamed
                        + ". Then fill it again, check that both columns agree, and drop " + old.name() + ".",
                Advice.Placement.INSTEAD,
                now,
                later);
    }

    /** Whether a new column can take its place: it has no constraint or default, and the table's layout does not use it. */
    private static boolean isPlain(Field column, Observation table) {
        Set<Integer> used = new HashSet<>();
        table.metadata().specs().forEach(spec -> spec.fields().forEach(field -> used.add(field.sourceId())));
        table.metadata().sortOrders().forEach(order -> order.fields().forEach(field -> used.add(field.sourceId())));
        for (LiveFile file : table.deleteFiles()) {
            if (file.entry().content() instanceof ContentFile.EqualityDeletes(List<Integer> ids)) {
                used.addAll(ids);
            }
        }
        return !column.required()
                && column.flatten()
                        .noneMatch(field -> used.contains(field.id())
                                || !field.writeDefault().isNull());
    }

    private Advice deprecate(Field old, FileStatement drop, Table table, ChangeSql sql) {
        String text = "Deprecated, and about to be dropped"
                + comment(old, table).map(". "::concat).orElse("");
        return new Advice(
                "Mark the column first, and drop it once its consumers have moved.",
                Optional.empty(),
                Advice.Placement.INSTEAD,
                List.of(sql.comment(name, old.name(), text)),
                List.of(accepted(drop)));
    }

    private static Optional<Field> column(Table table, FieldPath path) {
        return path.names().size() == 1 ? table.start().schema().field(path) : Optional.empty();
    }

    private static Optional<String> comment(Field column, Table table) {
        return Optional.ofNullable(
                table.start().metadata().declared().comments().get(column.id()));
    }

    /** @param columns that come or go. A definition that has one of their names would not run, or would mean something else */
    private boolean canRedefineViews(String... columns) {
        Set<String> spellings = Stream.of(columns)
                .map(syntax::fold)
                .flatMap(column -> Stream.of(column, '"' + column.replace("\"", "\"\"") + '"'))
                .collect(toSet());
        return redefinitions.stream().noneMatch(List::isEmpty)
                && redefinitions.stream()
                        .flatMap(List::stream)
                        .flatMap(sql -> syntax.tokens(sql).stream())
                        .noneMatch(token -> spellings.contains(syntax.fold(token.sql())))
                && migration.statements().stream()
                        .allMatch(statement -> !(statement.parsed().intent() instanceof Intent.OnView));
    }

    private List<String> redefineViews() {
        List<String> statements = new ArrayList<>();
        for (List<String> view : Iterables.filter(redefinitions, view -> !view.isEmpty())) {
            statements.add(
                    "-- Run this as the view's owner, because whoever runs it becomes the owner.\n" + view.getFirst());
            statements.addAll(view.subList(1, view.size()));
        }
        return statements;
    }

    /** Whether no other statement drops, replaces or renames the table, so that advice can name it. */
    private boolean keepsItsName(FileStatement statement) {
        return others(statement, name).stream()
                .map(FileStatement::parsed)
                .filter(other -> other.changed().contains(name))
                .map(ParsedStatement::intent)
                .noneMatch(other -> other instanceof Intent.Create
                        || other instanceof Intent.Drop
                        || other instanceof Intent.Rename);
    }

    /** Whether the other statements on the table only change comments and other columns, and so do not depend on this one. */
    private boolean standsAlone(FileStatement statement) {
        return others(statement, name).stream()
                .allMatch(other -> other.parsed().intent() instanceof Intent.Annotate
                        || (other.parsed().intent() instanceof Intent.OnColumn
                                && Collections.disjoint(columnsOf(other), columnsOf(statement))));
    }

    private List<FileStatement> others(FileStatement statement, TableName relation) {
        return migration.statements().stream()
                .filter(other ->
                        !other.equals(statement) && other.parsed().named().contains(relation))
                .toList();
    }

    private Set<String> columnsOf(FileStatement statement) {
        Set<String> columns = new HashSet<>();
        for (Intent part : statement.parsed().intent().parts()) {
            if (part instanceof Intent.OnColumn change && change.table().equals(name)) {
                change.column().names().stream().limit(1).map(syntax::fold).forEach(columns::add);
            }
            if (part instanceof Intent.RenameColumn rename && rename.table().equals(name)) {
                columns.add(syntax.fold(rename.to()));
            }
        }
        return columns;
    }

    /** An accept comment would cover any count of rows, so such harm is left to its declaration. */
    private static boolean needsDeclaration(Reason reason) {
        Cause cause = reason.impact().cause();
        return cause instanceof Cause.NotAsDeclared
                || (cause instanceof Cause.Written written
                        && written.write().isPresent()
                        && written.declaration().isPresent());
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

    private static boolean isDefectOfAReader(Reason reason) {
        Cause cause = reason.impact().cause();
        return cause instanceof Cause.Misread || cause instanceof Cause.Unloadable || cause instanceof Cause.Mismapped;
    }

    private String accepted(FileStatement statement) {
        return "-- Run this only after the consumers have moved.\n" + acceptance(statement) + "\n"
                + statement.parsed().sql();
    }

    /** A comment that accepts the statement's harm to consumers that can move. */
    private String acceptance(FileStatement statement) {
        return acceptance(statement, CONSUMERS_HAVE_MOVED);
    }

    private String acceptance(FileStatement statement, String why) {
        return comment(
                all.stream()
                        .filter(reason -> reason.verdict().isHarm()
                                && reason.statement().at().equals(statement.at())
                                && !isDefectOfAReader(reason)
                                && !(reason.impact().cause() instanceof Cause.Miswritten)
                                && !needsDeclaration(reason)
                                && !reason.consumer().equals(TableConsumer.UNDO))
                        .map(reason -> reason.consumer().name() + ":"
                                + word(reason.query().orElse(reason.place()))),
                why);
    }

    private static String comment(Stream<String> targets, String why) {
        return "-- fieldproof: accept " + targets.distinct().collect(joining(" ")) + " because " + why;
    }

    /** A name stays one word of one line. */
    private static String word(String name) {
        String line = name.replaceAll("\\R", " ");
        return line.matches("([^\\s,\"]|\"[^\"]*\")*") ? line : '"' + line.replace("\"", "") + '"';
    }

    private static Optional<Advice> when(
            boolean safe, String text, Advice.Placement placement, List<String> sql, List<String> later) {
        return safe ? Optional.of(new Advice(text, Optional.empty(), placement, sql, later)) : Optional.empty();
    }
}

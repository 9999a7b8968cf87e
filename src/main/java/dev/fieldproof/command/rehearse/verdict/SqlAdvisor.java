package dev.fieldproof.command.rehearse.verdict;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.engine.ChangeSql;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the statements that make a change to one table safely.
 *
 * @param redefinitions of the views on the table that select all columns, each after those that it reads
 */
record SqlAdvisor(
        TableName name,
        AdvisedTable table,
        Collection<List<String>> redefinitions,
        AcceptComments comments,
        Migration migration,
        Syntax syntax) {
    /** Empty unless its statements are known to run, and to lose nothing. */
    Optional<Advice> advise(Reason reason) {
        FileStatement statement = reason.statement();
        return syntax.changeSql(statement.parsed().namespace())
                .filter(_ -> keepsItsName(statement))
                .flatMap(sql -> advise(reason, sql));
    }

    private Optional<Advice> advise(Reason reason, ChangeSql sql) {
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
        if (reason.isDefectOfAReader()) {
            return intent instanceof Intent.RetypeColumn
                    ? rewrite(
                            "Rewrite the old files right after the change. The UPDATE changes no value.",
                            Advice.Placement.AFTER,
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
                        sql);
            case Intent.AddColumn add ->
                when(
                        reason.query().isPresent()
                                && !redefinitions.isEmpty()
                                && canRedefineViews(sql, add.column().names().getLast()),
                        "Redefine the views that select all columns.",
                        Advice.Placement.AFTER,
                        redefineViews(),
                        List.of());
            case Intent.RenameColumn rename
            when standsAlone(statement) -> column(rename.column()).flatMap(old -> beside(old, rename.to(), sql));
            case Intent.DropColumn drop
            when standsAlone(statement) -> column(drop.column()).map(old -> deprecate(old, statement, sql));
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
    private Optional<Advice> rewrite(String text, Advice.Placement placement, ChangeSql sql) {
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
    private Optional<Advice> beside(Field old, String renamed, ChangeSql sql) {
        Metadata metadata = table.start().metadata();
        List<String> now = Lists.newArrayList(sql.addColumn(name, renamed, old, comment(old)));
        now.addAll(redefineViews());
        now.addAll(List.of(sql.fill(name, old.name(), renamed), sql.compact(name)));

        List<String> later = Lists.newArrayList(
                "-- Run this only after every writer writes both columns, and every reader uses the new one.\n"
                        + "-- Pause the writers first, and resume them without the old column.\n"
                        + "-- This statement fills the rows that the old writers added in the meantime.\n"
                        + sql.fill(name, old.name(), renamed),
                sql.compact(name),
                "-- Do not run the next statement if this check fails: the old column has values that the new one lacks.\n"
                        + sql.requireFilled(name, old.name(), renamed),
                AcceptComments.forDropOf(name, old.name()) + "\n" + sql.dropColumn(name, old.name()));
        later.addAll(redefineViews());
        return when(
                table.canBeRewritten()
                        && canRedefineViews(sql, old.name(), renamed)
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

    private Advice deprecate(Field old, FileStatement drop, ChangeSql sql) {
        String text = "Deprecated, and about to be dropped"
                + comment(old).map(". "::concat).orElse("");
        return new Advice(
                "Mark the column first, and drop it once its consumers have moved.",
                Optional.empty(),
                Advice.Placement.INSTEAD,
                List.of(sql.comment(name, old.name(), text)),
                List.of(accepted(drop)));
    }

    private Optional<Field> column(FieldPath path) {
        return path.names().size() == 1 ? table.start().schema().field(path) : Optional.empty();
    }

    private Optional<String> comment(Field column) {
        return Optional.ofNullable(
                table.start().metadata().declared().comments().get(column.id()));
    }

    /** @param columns that come or go. A definition that has one of their names would not run, or would mean something else */
    private boolean canRedefineViews(ChangeSql sql, String... columns) {
        Set<String> spellings = Stream.of(columns)
                .map(syntax::fold)
                .flatMap(column -> Stream.of(column, sql.identifier(column)))
                .collect(toSet());
        return redefinitions.stream().noneMatch(List::isEmpty)
                && redefinitions.stream()
                        .flatMap(List::stream)
                        .flatMap(statement -> syntax.tokens(statement).stream())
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

    private String accepted(FileStatement statement) {
        return "-- Run this only after the consumers have moved.\n" + comments.forHarmOf(statement) + "\n"
                + statement.parsed().sql();
    }

    private static Optional<Advice> when(
            boolean safe, String text, Advice.Placement placement, List<String> sql, List<String> later) {
        return safe ? Optional.of(new Advice(text, Optional.empty(), placement, sql, later)) : Optional.empty();
    }
}

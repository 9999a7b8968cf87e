package dev.fieldproof.command.explore;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.engine.trino.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Says whether an operation is legal on a table, and what its SQL is. */
record OperationRules(Operation operation, GeneratedTable table) {
    private static final String ALTER = "ALTER TABLE " + GeneratedTable.NAME + " ";

    Optional<AppliedOperation> apply() {
        GeneratedField row = table.row();
        return switch (operation) {
            case Operation.Insert insert -> insert(insert);
            case Operation.Delete(int id, int number) ->
                condition(id, number).flatMap(where -> applied("DELETE FROM " + GeneratedTable.NAME + where, table));
            case Operation.Update(int id, int number) ->
                condition(id, number).flatMap(where -> update(id, number, where));
            case Operation.Add add -> row.find(add.parent()).flatMap(parent -> add(add, parent));
            case Operation.Drop(int id) -> row.find(id).flatMap(this::drop);
            case Operation.Rename(int id, String name) -> row.find(id).flatMap(place -> rename(place, name));
            case Operation.Widen(int id, SqlType type) -> row.find(id).flatMap(place -> widen(place, type));
            case Operation.Reorder(int id) -> row.find(id).flatMap(this::reorder);
            case Operation.Relax(int id) -> row.find(id).flatMap(this::relax);
            case Operation.SetDefault(int id, int number) -> row.find(id).flatMap(place -> setDefault(place, number));
            case Operation.Arrange(Layout layout) -> arrange(table.with(layout));
            case Operation.Upgrade _ ->
                table.formatVersion() >= 3
                        ? Optional.empty()
                        : applied(
                                ALTER + "SET PROPERTIES format_version = " + (table.formatVersion() + 1),
                                table.atVersion(table.formatVersion() + 1));
            case Operation.Optimize _ ->
                table.inserts().isEmpty() ? Optional.empty() : applied(ALTER + "EXECUTE optimize", table);
            case Operation.Rollback(int insert) ->
                table.inserts().contains(insert)
                        ? applied(
                                ALTER + "EXECUTE rollback_to_snapshot(${" + AppliedOperation.stepId(insert)
                                        + ".snapshot_id})",
                                table.after(table.inserts()
                                        .subList(0, table.inserts().indexOf(insert) + 1)))
                        : Optional.empty();
        };
    }

    private Optional<AppliedOperation> insert(Operation.Insert insert) {
        List<GeneratedField> columns = table.row().children();
        // Trino takes a lone row in brackets for the whole of the inserted row.
        String open = columns.size() == 1 && columns.getFirst().type() == SqlType.ROW ? "ROW(" : "(";
        String values = insert.rows().stream()
                .map(number ->
                        columns.stream().map(column -> column.value(number)).collect(joining(", ", open, ")")))
                .collect(joining(", "));
        return applied(
                "INSERT INTO " + GeneratedTable.NAME + " VALUES " + values,
                table.after(Stream.concat(table.inserts().stream(), Stream.of(insert.id()))
                        .toList()));
    }

    private Optional<String> condition(int id, int number) {
        if (table.formatVersion() == 1 || table.inserts().isEmpty()) {
            return Optional.empty();
        }
        return table.row()
                .find(id)
                .filter(FieldLocation::isReachable)
                .map(place -> " WHERE " + place.path()
                        + (place.member().type().isComparable()
                                ? " = " + place.member().present(number)
                                : " IS NOT NULL"));
    }

    private Optional<AppliedOperation> update(int id, int number, String where) {
        GeneratedField column = table.row().find(id).orElseThrow().column();
        return applied(
                "UPDATE " + GeneratedTable.NAME + " SET " + Sql.readable(column.name()) + " = "
                        + column.present(number + 1) + where,
                table);
    }

    private Optional<AppliedOperation> add(Operation.Add add, FieldLocation parent) {
        if (parent.member().type() != SqlType.ROW
                || parent.member().holds(add.added().name())
                || !table.canHold(add.added())) {
            return Optional.empty();
        }
        List<GeneratedField> siblings = new ArrayList<>(parent.member().children());
        siblings.add(
                switch (add.position()) {
                    case FIRST -> 0;
                    case SECOND -> 1;
                    case LAST -> siblings.size();
                },
                add.added());
        GeneratedField row = table.row().edit(add.parent(), member -> member.holding(siblings));
        FieldLocation place = row.find(add.member()).orElseThrow();
        if (!parent.isTable()) {
            return add.position() != Operation.Position.LAST || place.isInside(SqlType.MAP)
                    ? retype(place, row)
                    : alter("ADD COLUMN " + parent.path() + "." + add.added().definition(), row);
        }
        String position = switch (add.position()) {
            case FIRST -> " FIRST";
            case SECOND -> " AFTER " + Sql.readable(siblings.getFirst().name());
            case LAST -> "";
        };
        return alter("ADD COLUMN " + add.added().definition() + position, row);
    }

    private Optional<AppliedOperation> drop(FieldLocation place) {
        GeneratedField row = table.row().without(place.member().id());
        if (!table.layout().within(row).partitioning().equals(table.layout().partitioning())) {
            return Optional.empty();
        }
        return place.isInside(SqlType.MAP) ? retype(place, row) : alter("DROP COLUMN " + place.path(), row);
    }

    private Optional<AppliedOperation> rename(FieldLocation place, String name) {
        if (!place.isReachable() || place.parent().holds(name)) {
            return Optional.empty();
        }
        return alter(
                "RENAME COLUMN " + place.path() + " TO " + Sql.readable(name), edit(place, field -> field.named(name)));
    }

    private Optional<AppliedOperation> reorder(FieldLocation place) {
        GeneratedField row = edit(place, field -> field.holding(field.children().reversed()));
        return place.member().type() == SqlType.ROW ? retype(place, row) : Optional.empty();
    }

    private Optional<AppliedOperation> relax(FieldLocation place) {
        String clause = place.member().clause().equals(GeneratedField.NOT_NULL) ? GeneratedField.NOT_NULL : "DEFAULT";
        return alter("ALTER COLUMN " + place.path() + " DROP " + clause, edit(place, field -> field.with("")));
    }

    private GeneratedField edit(FieldLocation place, UnaryOperator<GeneratedField> change) {
        return table.row().edit(place.member().id(), change);
    }

    private Optional<AppliedOperation> widen(FieldLocation place, SqlType type) {
        if (!place.member().type().wider(table.formatVersion()).contains(type)) {
            return Optional.empty();
        }
        GeneratedField row = edit(place, field -> field.typed(type));
        return place.parent().type() == SqlType.ROW
                ? alter("ALTER COLUMN " + place.path() + " SET DATA TYPE " + type.sql(), row)
                : retype(place, row);
    }

    private Optional<AppliedOperation> setDefault(FieldLocation place, int number) {
        GeneratedField column = place.member();
        if (!place.isColumn()
                || !column.type().isComparable()
                || table.formatVersion() < 3
                || column.clause().equals(GeneratedField.NOT_NULL)) {
            return Optional.empty();
        }
        String clause = "DEFAULT " + column.present(number);
        return alter("ALTER COLUMN " + place.path() + " SET " + clause, edit(place, field -> field.with(clause)));
    }

    private Optional<AppliedOperation> arrange(GeneratedTable after) {
        List<String> properties = after.layout().propertiesSince(table.layout(), table.row());
        return properties.isEmpty()
                ? Optional.empty()
                : applied(ALTER + "SET PROPERTIES " + String.join(", ", properties), after);
    }

    /** What Trino has no statement for is said by giving the whole column its new type. */
    private Optional<AppliedOperation> retype(FieldLocation place, GeneratedField row) {
        GeneratedField column = row.find(place.column().id()).orElseThrow().member();
        return alter("ALTER COLUMN " + Sql.readable(column.name()) + " SET DATA TYPE " + column.typeSql(), row);
    }

    private Optional<AppliedOperation> alter(String action, GeneratedField row) {
        return row.equals(table.row()) ? Optional.empty() : applied(ALTER + action, table.with(row));
    }

    private Optional<AppliedOperation> applied(String sql, GeneratedTable after) {
        return Optional.of(new AppliedOperation(operation, sql, table, after));
    }
}

package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.engine.ChangeSql;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Advice in Trino's SQL, with names as short as they can be in this namespace. */
record TrinoChangeSql(Namespace namespace) implements ChangeSql {
    @Override
    public String identifier(String name) {
        return Sql.identifier(name);
    }

    @Override
    public String addColumn(TableName table, String name, Field like, Optional<String> comment) {
        return "ALTER TABLE " + name(table) + " ADD COLUMN " + Sql.readable(name) + " " + Sql.type(like)
                + comment.map(text -> " COMMENT " + Sql.string(text)).orElse("");
    }

    @Override
    public String fill(TableName table, String from, String to) {
        return "UPDATE %s SET %3$s = %2$s WHERE %3$s IS NULL AND %2$s IS NOT NULL"
                .formatted(name(table), Sql.readable(from), Sql.readable(to));
    }

    @Override
    public String requireFilled(TableName table, String from, String to) {
        return "SELECT if(count(*) = 0, true, fail('The columns differ')) FROM %s WHERE %2$s IS NOT NULL AND %3$s IS DISTINCT FROM %2$s"
                .formatted(name(table), Sql.readable(from), Sql.readable(to));
    }

    @Override
    public String dropColumn(TableName table, String column) {
        return "ALTER TABLE " + name(table) + " DROP COLUMN " + Sql.readable(column);
    }

    @Override
    public String comment(TableName table, String column, String text) {
        return "COMMENT ON COLUMN " + name(table) + "." + Sql.readable(column) + " IS " + Sql.string(text);
    }

    @Override
    public List<String> rewrite(TableName table, String anyColumn) {
        String column = Sql.readable(anyColumn);
        return List.of("UPDATE " + name(table) + " SET " + column + " = " + column, compact(table));
    }

    @Override
    public String compact(TableName table) {
        return "ALTER TABLE " + name(table) + " EXECUTE optimize";
    }

    @Override
    public String copyTable(TableName table, TableName to) {
        return "CREATE TABLE " + name(to) + " AS SELECT * FROM " + name(table);
    }

    @Override
    public String alias(TableName view, TableName table) {
        return "CREATE VIEW " + name(view) + " AS SELECT * FROM " + name(table);
    }

    private String name(TableName table) {
        int given = table.namespace().equals(namespace) ? 2 : table.catalog().equals(namespace.catalog()) ? 1 : 0;
        return Stream.of(table.catalog(), table.schema(), table.table())
                .skip(given)
                .map(Sql::readable)
                .collect(joining("."));
    }
}

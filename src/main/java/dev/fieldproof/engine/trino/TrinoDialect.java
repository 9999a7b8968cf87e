package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.ChangeSql;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.engine.Syntax.Piece;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Trino's SQL, as its own parser reads it. */
public record TrinoDialect() implements Dialect {
    static final String PARTITION_LIMIT = "max_partitions_per_writer";

    @Override
    public List<Piece> split(String script) {
        return Script.split(script);
    }

    @Override
    public List<Piece> tokens(String script) {
        return Script.tokens(script);
    }

    @Override
    public Analyzer analyzer(Namespace namespace) {
        return new TrinoAnalyzer(namespace);
    }

    @Override
    public String fold(String name) {
        return Sql.fold(name);
    }

    @Override
    public boolean isType(String text) {
        return Parser.isType(text) && !text.contains("--");
    }

    @Override
    public String identifier(String name) {
        return Sql.identifier(name);
    }

    @Override
    public String readable(String name) {
        return Sql.readable(name);
    }

    @Override
    public String values(List<Map.Entry<String, String>> columns, List<List<Optional<String>>> rows) {
        String casts = IntStream.range(0, columns.size())
                .mapToObj(i -> "CAST(r[%d] AS %s) AS %s"
                        .formatted(
                                i + 1,
                                columns.get(i).getValue(),
                                identifier(columns.get(i).getKey())))
                .collect(joining(", "));
        return "(SELECT " + casts + " FROM UNNEST(CAST(JSON " + Sql.string(Syntax.json(rows))
                + " AS array(array(varchar)))) AS csv(r))";
    }

    @Override
    public String createSchema(Namespace schema, Optional<String> location) {
        return "CREATE SCHEMA " + name(schema)
                + location.map(folder -> " WITH (location = " + Sql.string(folder) + ")")
                        .orElse("");
    }

    @Override
    public String dropSchema(Namespace schema) {
        return "DROP SCHEMA IF EXISTS " + name(schema);
    }

    @Override
    public List<String> openSession(Namespace schema, Map<String, String> properties) {
        List<String> statements = Lists.newArrayList("USE " + name(schema), "SET TIME ZONE 'UTC'");
        properties.forEach((name, value) -> statements.add("SET SESSION " + name + " = "
                + (value.matches("true|false|\\d+(\\.\\d+)?") ? value : Sql.string(value))));
        return statements;
    }

    @Override
    public String createTable(TableName table, String query) {
        return "CREATE TABLE " + Sql.name(table) + " AS " + query;
    }

    @Override
    public String createView(TableName view, String query) {
        return "CREATE VIEW " + Sql.name(view) + " AS " + query;
    }

    @Override
    public String renameView(TableName view, TableName to) {
        return "ALTER VIEW " + Sql.name(view) + " RENAME TO " + Sql.name(to);
    }

    @Override
    public String drop(ListingCatalog.Relation relation) {
        return "DROP " + relation.kind().name().replace('_', ' ') + " IF EXISTS " + Sql.name(relation.name());
    }

    @Override
    public String register(TableName table, String location, String metadataFile) {
        return call("register_table", table, location, metadataFile.substring(metadataFile.lastIndexOf('/') + 1));
    }

    @Override
    public String unregister(TableName table) {
        return call("unregister_table", table);
    }

    @Override
    public String selectAll(TableName relation) {
        return "SELECT * FROM " + Sql.name(relation);
    }

    @Override
    public Optional<String> selectMiswritten(TableName name, Metadata table, Set<String> formats) {
        return MiswrittenValues.query(name, table, formats);
    }

    @Override
    public boolean onlyAddsColumns(String query, String changed) {
        return AddedColumns.isAllThatDiffers(query, changed);
    }

    @Override
    public String selectNone(String query) {
        return "SELECT * FROM (\n" + query + "\n) WHERE false";
    }

    @Override
    public String selectAll(TableName table, String ref) {
        return selectAll(table) + " FOR VERSION AS OF " + Sql.string(ref);
    }

    @Override
    public String epochMillis(String time) {
        return "SELECT date_diff('millisecond', TIMESTAMP '1970-01-01 00:00:00 UTC', CAST(" + time
                + " AS timestamp(3) with time zone))";
    }

    @Override
    public String validate(String statement) {
        return "EXPLAIN (TYPE VALIDATE) " + statement;
    }

    @Override
    public boolean declines(Outcome.Refused refusal) {
        return TrinoErrors.declines(refusal);
    }

    @Override
    public boolean exceedsPartitionLimit(Outcome.Refused refusal) {
        return refusal.name().equals("ICEBERG_TOO_MANY_OPEN_PARTITIONS");
    }

    @Override
    public List<String> useMoreWriters() {
        // Trino plans no more writers than the query's memory has room for, and keeps to the node's own limit all the
        // same.
        return List.of("SET SESSION task_max_writer_count = 16", "SET SESSION query_max_memory_per_node = '8GB'");
    }

    @Override
    public boolean failsOnValue(Outcome.Refused refusal) {
        return TrinoErrors.failsOnValue(refusal);
    }

    @Override
    public Optional<ChangeSql> changeSql(Namespace namespace) {
        return Optional.of(new TrinoChangeSql(namespace));
    }

    private static String name(Namespace schema) {
        return Sql.identifier(schema.catalog()) + "." + Sql.readable(schema.schema());
    }

    private static String call(String procedure, TableName table, String... more) {
        return Lists.asList(table.schema(), table.table(), more).stream()
                .map(Sql::string)
                .collect(joining(", ", "CALL " + Sql.identifier(table.catalog()) + ".system." + procedure + "(", ")"));
    }
}

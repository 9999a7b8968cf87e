package dev.fieldproof.engine.trino;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the views in a table's catalog that read it, directly or through one another. */
final class ViewFinder {
    private final Session source;
    private final Map<TableName, String> definitions = new TreeMap<>(Comparator.comparing(TableName::toString));
    private final Set<String> untried = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();

    ViewFinder(Session source) {
        this.source = source;
    }

    Engine.DependentViews around(TableName table, List<ParsedStatement> statements) {
        list(
                "views",
                "SELECT table_schema, table_name, view_definition FROM " + Sql.identifier(table.catalog())
                        + ".information_schema.views WHERE ",
                "table_catalog",
                "table_schema",
                table);
        list(
                "materialized views",
                "SELECT schema_name, name, definition FROM system.metadata.materialized_views WHERE ",
                "catalog_name",
                "schema_name",
                table);
        Map<TableName, ParsedStatement> views = on(table);
        Map<TableName, ParsedStatement> standIns = new LinkedHashMap<>();
        Stream.concat(views.values().stream(), statements.stream())
                .flatMap(statement -> statement.read().stream())
                .distinct()
                .filter(other -> !other.owner().equals(table) && !views.containsKey(other))
                .forEach(other -> standIn(other).ifPresent(query -> standIns.put(other, query)));
        return new Engine.DependentViews(views, standIns, List.copyOf(untried), notes);
    }

    /** Each comes after the views that it reads. One that is broken already is left out. */
    private Map<TableName, ParsedStatement> on(TableName table) {
        Map<TableName, String> unseen = new LinkedHashMap<>(definitions);
        Map<TableName, ParsedStatement> found = new LinkedHashMap<>();
        Deque<TableName> targets = new ArrayDeque<>(List.of(table));
        while (!targets.isEmpty()) {
            TableName target = targets.remove();
            for (TableName view : List.copyOf(unseen.keySet())) {
                reading(view, requireNonNull(unseen.get(view)), target).ifPresent(query -> {
                    unseen.remove(view);
                    if (works(view)) {
                        found.put(view, query);
                        targets.add(view);
                    }
                });
            }
        }
        Map<TableName, ParsedStatement> ordered = new LinkedHashMap<>();
        Traverser.<TableName>forGraph(view ->
                        Sets.intersection(requireNonNull(found.get(view)).read(), found.keySet()))
                .depthFirstPostOrder(found.keySet())
                .forEach(view -> ordered.put(view, requireNonNull(found.get(view))));
        return ordered;
    }

    /** @param select gives each one's schema, name and query, and ends where a condition starts */
    private void list(String what, String select, String catalogColumn, String schemaColumn, TableName table) {
        String all = select + catalogColumn + " = " + Sql.string(table.catalog());
        Outcome listed = source.execute(all);
        if (!(listed instanceof Outcome.Rows)) {
            listed = source.execute(all + " AND " + schemaColumn + " = " + Sql.string(table.schema()));
            untried.add("the source would not list its " + what
                    + (listed instanceof Outcome.Rows ? " outside the table's own schema" : ""));
        }
        if (listed instanceof Outcome.Rows views) {
            for (List<Value> row : views.rows()) {
                definitions.put(
                        new TableName(
                                table.catalog(), row.get(0).text(), row.get(1).text()),
                        row.get(2).text());
            }
        }
    }

    private Optional<ParsedStatement> reading(TableName view, String definition, TableName target) {
        if (!definition.toLowerCase(Locale.ROOT).contains(target.table().replace("\"", "\"\""))) {
            return Optional.empty();
        }
        try {
            ParsedStatement query = parse(definition, view);
            if (reads(query, target)) {
                return Optional.of(query);
            }
            // Trino does not tell which schema was in use when a view was made. If it cannot be the view's own, it
            // was the target's.
            ParsedStatement elsewhere = parse(definition, target);
            return reads(elsewhere, target) && !query.read().stream().allMatch(this::exists)
                    ? Optional.of(elsewhere)
                    : Optional.empty();
        } catch (SyntaxException e) {
            untried.add("The view " + view + " cannot be parsed: " + e.reason());
            return Optional.empty();
        }
    }

    private static boolean reads(ParsedStatement query, TableName target) {
        return query.read().stream().map(TableName::owner).anyMatch(target::equals);
    }

    private boolean exists(TableName relation) {
        return source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows;
    }

    private boolean works(TableName view) {
        // A view that this user may not read is no less in use.
        if (isSafeToAnalyze(view, new HashSet<>())
                && source.execute("EXPLAIN (TYPE VALIDATE) SELECT * FROM " + Sql.name(view))
                        instanceof Outcome.Refused refused
                && !TrinoErrors.declines(refused)) {
            notes.add("The view " + view + " was not tried, because it fails on the source already: "
                    + refused.describe());
            return false;
        }
        return true;
    }

    /** To analyze a view is to analyze all beneath it, and a table function may pass its SQL on even then. */
    private boolean isSafeToAnalyze(TableName view, Set<TableName> seen) {
        String definition = definitions.get(view);
        if (definition == null || !seen.add(view)) {
            return true;
        }
        try {
            return TableFunctions.objections(definition).findAny().isEmpty()
                    && parse(definition, view).read().stream()
                            .allMatch(read -> read.catalog().equals(view.catalog()) && isSafeToAnalyze(read, seen));
        } catch (SyntaxException e) {
            return false;
        }
    }

    /** Without one, whatever reads the relation fails on the copy, and is reported there. */
    private Optional<ParsedStatement> standIn(TableName relation) {
        if (!(source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows columns)) {
            return Optional.empty();
        }
        String query = columns.rows().stream()
                .map(column -> "CAST(NULL AS " + column.get(1).text() + ") AS "
                        + Sql.identifier(column.getFirst().text()))
                .collect(joining(", ", "SELECT ", " WHERE false"));
        try {
            return Optional.of(parse(query, relation));
        } catch (SyntaxException typeOfANewerTrino) {
            return Optional.empty();
        }
    }

    private static ParsedStatement parse(String query, TableName beside) throws SyntaxException {
        return new TrinoAnalyzer(beside.namespace()).analyze(query);
    }
}

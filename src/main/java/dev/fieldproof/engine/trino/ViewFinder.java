package dev.fieldproof.engine.trino;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.AllColumns;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.GroupBy;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.SetOperation;
import io.trino.sql.tree.WithQuery;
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

/** Finds the views that read what a migration changes, directly or through one another, in the same catalogs. */
final class ViewFinder {
    private static final int MAX_LISTINGS = 3;

    private final Session source;
    private final Map<TableName, String> definitions = new TreeMap<>(Comparator.comparing(TableName::toString));
    private final Set<TableName> changed;
    private final Set<TableName> materialized = new HashSet<>();
    private final Map<TableName, String> broken = new LinkedHashMap<>();
    private final Map<TableName, SourceSession.Cast> casts = new LinkedHashMap<>();
    private final Set<SourceSession.Untried> untried = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();

    ViewFinder(Session source, Set<TableName> changed) {
        this.source = source;
        this.changed = changed;
    }

    SourceSession.Views around(Set<TableName> named) {
        changed.stream().map(TableName::catalog).distinct().forEach(this::list);
        Map<TableName, ParsedStatement> found = dependents();
        Deque<TableName> needed = new ArrayDeque<>(named);
        found.values().forEach(query -> needed.addAll(query.read()));
        Set<TableName> seen = new HashSet<>(Sets.union(found.keySet(), broken.keySet()));
        while (!needed.isEmpty()) {
            TableName view = needed.remove();
            if (definitions.containsKey(view) && seen.add(view)) {
                query(view).filter(query -> works(view, query)).ifPresent(query -> {
                    found.put(view, query);
                    needed.addAll(query.read());
                });
            }
        }
        Map<TableName, ParsedStatement> ordered = new LinkedHashMap<>();
        Traverser.<TableName>forGraph(view ->
                        Sets.intersection(requireNonNull(found.get(view)).read(), found.keySet()))
                .depthFirstPostOrder(found.keySet())
                .forEach(view -> ordered.put(view, requireNonNull(found.get(view))));
        Map<TableName, List<String>> redefinitions = new LinkedHashMap<>();
        ordered.forEach((view, query) -> {
            if (!materialized.contains(view) && selectsAllColumns((TrinoStatement) query)) {
                redefinitions.put(
                        view, takesAnyColumns((TrinoStatement) query) ? redefinition(view, query) : List.of());
            }
        });
        return new SourceSession.Views(
                ordered, redefinitions, Set.copyOf(materialized), broken, List.copyOf(untried), casts, notes);
    }

    private static boolean selectsAllColumns(TrinoStatement query) {
        return ReferencedTables.nodes(query.tree()).stream().anyMatch(AllColumns.class::isInstance);
    }

    /** In these, one more column can make the query fail, or give two columns one name. */
    private static boolean takesAnyColumns(TrinoStatement query) {
        return ReferencedTables.nodes(query.tree()).stream().noneMatch(node -> switch (node) {
            case SetOperation _, Join _, GroupBy _ -> true;
            case AliasedRelation alias -> alias.getColumnNames() != null;
            case WithQuery named -> named.getColumnNames().isPresent();
            case AllColumns all -> !all.getAliases().isEmpty();
            default -> false;
        });
    }

    /** The Iceberg connector has no ALTER VIEW ... REFRESH. This keeps the view's security and all of its comments. */
    private List<String> redefinition(TableName view, ParsedStatement query) {
        if (!(source.execute("SHOW CREATE VIEW " + Sql.name(view)) instanceof Outcome.Rows shown)
                || !(source.execute("DESCRIBE " + Sql.name(view)) instanceof Outcome.Rows columns)) {
            return List.of();
        }
        List<String> statements = new ArrayList<>();
        try {
            CreateView stored =
                    (CreateView) Parser.parse(shown.rows().getFirst().getFirst().text());
            String create = SqlFormatter.formatSql(CopyStatements.withoutFolders(stored, /* replace= */ true))
                    .strip();
            statements.add(ReferencedTables.inlined(create, Parser.parse(create), query.namespace(), Map.of()));
        } catch (SyntaxException ofANewerTrino) {
            return List.of();
        }
        for (List<Value> column : columns.rows()) {
            if (!column.getLast().isNull() && !column.getLast().text().isEmpty()) {
                statements.add("COMMENT ON COLUMN " + Sql.name(view) + "."
                        + Sql.identifier(column.getFirst().text()) + " IS "
                        + Sql.string(column.getLast().text()));
            }
        }
        return statements;
    }

    /** One that is broken already is left out. */
    private Map<TableName, ParsedStatement> dependents() {
        Map<TableName, String> unseen = new LinkedHashMap<>(definitions);
        Map<TableName, ParsedStatement> found = new LinkedHashMap<>();
        Deque<TableName> targets = new ArrayDeque<>(changed);
        while (!targets.isEmpty()) {
            TableName target = targets.remove();
            for (TableName view : List.copyOf(unseen.keySet())) {
                reading(view, requireNonNull(unseen.get(view)), target).ifPresent(query -> {
                    unseen.remove(view);
                    if (works(view, query)) {
                        found.put(view, query);
                        targets.add(view);
                    }
                });
            }
        }
        return found;
    }

    private void list(String catalog) {
        String schema = Sql.identifier(catalog) + ".information_schema";
        String listed = "SELECT table_schema, table_name FROM " + schema + ".tables WHERE table_type = 'VIEW'";
        String defined = "SELECT table_schema, table_name, view_definition FROM " + schema + ".views WHERE true";
        Set<TableName> names = rows("views", catalog, listed, "table_schema").keySet();
        definitions.putAll(rows("views", catalog, defined, "table_schema"));
        Map<TableName, String> stored = rows(
                "materialized views",
                catalog,
                "SELECT schema_name, name, definition FROM system.metadata.materialized_views WHERE catalog_name = "
                        + Sql.string(catalog),
                "schema_name");
        definitions.putAll(stored);
        materialized.addAll(stored.keySet());
        reportUnreadable(Sets.difference(names, definitions.keySet()));
    }

    /** Trino lists a view in another engine's dialect among the tables, and leaves it out of the views without a word. */
    private void reportUnreadable(Set<TableName> views) {
        List<TableName> elsewhere = new ArrayList<>();
        for (TableName view : views) {
            if (changed.stream().noneMatch(table -> table.namespace().equals(view.namespace()))) {
                elsewhere.add(view);
                continue;
            }
            String why = source.execute("SHOW CREATE VIEW " + Sql.name(view)) instanceof Outcome.Refused refused
                    ? ": " + refused.describeWithoutPlace()
                    : "";
            untried.add(new SourceSession.Untried(
                    Optional.of(view),
                    "The view " + view + " was not tried, because Trino cannot read its query" + why));
        }
        if (!elsewhere.isEmpty()) {
            notes.add("Views in other schemas were not tried, because Trino cannot read their queries: "
                    + Ascii.truncate(elsewhere.stream().map(TableName::toString).collect(joining(", ")), 500, "..."));
        }
    }

    /** @param select gives each one's schema, its name, and last its query; another condition can follow it */
    private Map<TableName, String> rows(String what, String catalog, String select, String schemaColumn) {
        Outcome listed = source.execute(select);
        // A list of all schemas' views can fail while somebody else drops a schema.
        for (int tries = 1; tries < MAX_LISTINGS && listed instanceof Outcome.Refused; tries++) {
            listed = source.execute(select);
        }
        if (!(listed instanceof Outcome.Rows)) {
            listed = source.execute(select + " AND " + schemaColumn
                    + changed.stream()
                            .map(table -> Sql.string(table.schema()))
                            .distinct()
                            .collect(joining(", ", " IN (", ")")));

            untried.add(new SourceSession.Untried(
                    Optional.empty(),
                    "the source would not list its " + what
                            + (listed instanceof Outcome.Rows
                                    ? " outside the schemas that the migration changes"
                                    : "")));
        }
        Map<TableName, String> views = new LinkedHashMap<>();
        if (listed instanceof Outcome.Rows rows) {
            rows.rows()
                    .forEach(row -> views.put(
                            new TableName(catalog, row.get(0).text(), row.get(1).text()),
                            row.getLast().text()));
        }
        return views;
    }

    private Optional<ParsedStatement> query(TableName view) {
        try {
            return Optional.of(parse(requireNonNull(definitions.get(view)), view));
        } catch (SyntaxException e) {
            untried.add(new SourceSession.Untried(
                    Optional.of(view), "The view " + view + " cannot be parsed: " + e.reason()));
            return Optional.empty();
        }
    }

    private Optional<ParsedStatement> reading(TableName view, String definition, TableName target) {
        if (!definition.toLowerCase(Locale.ROOT).contains(target.table().replace("\"", "\"\""))) {
            return Optional.empty();
        }
        return query(view).flatMap(query -> {
            if (reads(query, target)) {
                return Optional.of(query);
            }
            // Trino does not tell which schema was in use when a view was made. If it cannot be the view's own, it
            // was the target's.
            ParsedStatement elsewhere = ((TrinoStatement) query).in(target.namespace());
            return reads(elsewhere, target) && !query.read().stream().allMatch(this::exists)
                    ? Optional.of(elsewhere)
                    : Optional.empty();
        });
    }

    private static boolean reads(ParsedStatement query, TableName target) {
        return query.read().stream().map(TableName::owner).anyMatch(target::equals);
    }

    private boolean exists(TableName relation) {
        return source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows;
    }

    private boolean works(TableName view, ParsedStatement query) {
        if (!isSafeToAnalyze(view, new HashSet<>())) {
            return true;
        }
        Outcome types = storedAndGivenTypes(view, (TrinoStatement) query);
        if (types instanceof Outcome.Rows rows) {
            cast(view, rows.headings()).ifPresent(cast -> casts.put(view, cast));
            return true;
        }
        // Only an error of the view's own excuses it. One that this user may not read, or that the catalog fails on, is
        // in use.
        if (source.execute("EXPLAIN (TYPE VALIDATE) SELECT * FROM " + Sql.name(view)) instanceof Outcome.Refused refused
                && refused.type().equals("USER_ERROR")
                && !TrinoErrors.declines(refused)) {
            broken.put(view, refused.describeWithoutPlace());
            return false;
        }
        if (!(types instanceof Outcome.Refused refusal && refusal.type().equals("USER_ERROR"))) {
            String why = types instanceof Outcome.Refused failure ? failure.name() : "timeout";
            casts.put(
                    view,
                    new SourceSession.Cast(
                            "the source did not give the types of the view " + view + " (" + why + ")",
                            /* seen= */ false));
        }
        return true;
    }

    /** No rows, under the columns that the view has stored, followed by those that its query gives now. */
    private Outcome storedAndGivenTypes(TableName view, TrinoStatement query) {
        String inFull = ReferencedTables.inlined(query.sql(), query.tree(), query.namespace(), Map.of());
        return source.execute("SELECT * FROM " + Sql.name(view) + ", (\n" + inFull + "\n) WHERE false");
    }

    private static Optional<SourceSession.Cast> cast(TableName view, List<Outcome.Heading> storedAndGiven) {
        int columns = storedAndGiven.size() / 2;
        for (int i = 0; i < columns; i++) {
            Outcome.Heading stored = storedAndGiven.get(i);
            Outcome.Heading given = storedAndGiven.get(columns + i);
            if (!stored.column().hasTypeOf(given.column())) {
                return Optional.of(new SourceSession.Cast(
                        "Trino casts %s of the view %s from %s to %s, the type that the view has stored, and the copy of the view does not"
                                .formatted(stored.name(), view, given.type(), stored.type()),
                        /* seen= */ true));
            }
        }
        return Optional.empty();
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

    private static ParsedStatement parse(String query, TableName beside) throws SyntaxException {
        return new TrinoAnalyzer(beside.namespace()).analyze(query);
    }
}

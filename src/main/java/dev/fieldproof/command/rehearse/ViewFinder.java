package dev.fieldproof.command.rehearse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Finds the views in a table's catalog that read it, directly or through one another. */
final class ViewFinder {
    private final TrinoSession source;
    private final Consumer<String> notes;

    ViewFinder(TrinoSession source, Consumer<String> notes) {
        this.source = source;
        this.notes = notes;
    }

    /** Each comes after the views that it reads. One that is broken already is left out. */
    Map<TableName, ReferencedTables> on(TableName table) {
        Map<TableName, String> unseen = definitions(table);
        Map<TableName, ReferencedTables> found = new LinkedHashMap<>();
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
        Map<TableName, ReferencedTables> ordered = new LinkedHashMap<>();
        Traverser.<TableName>forGraph(view ->
                        Sets.intersection(requireNonNull(found.get(view)).read(), found.keySet()))
                .depthFirstPostOrder(found.keySet())
                .forEach(view -> ordered.put(view, requireNonNull(found.get(view))));
        return ordered;
    }

    private Map<TableName, String> definitions(TableName table) {
        String all = "SELECT table_schema, table_name, view_definition FROM " + Sql.identifier(table.catalog())
                + ".information_schema.views";
        Outcome listed = source.execute(all);
        if (!(listed instanceof Outcome.Rows)) {
            listed = source.execute(all + " WHERE table_schema = " + Sql.string(table.schema()));
            notes.accept(
                    listed instanceof Outcome.Rows
                            ? "Only views in the table's own schema were tried: the source would not list the others."
                            : "No view was tried: the source would not list them.");
        }
        Map<TableName, String> definitions = new TreeMap<>(Comparator.comparing(TableName::toString));
        if (listed instanceof Outcome.Rows views) {
            views.rows()
                    .forEach(row -> definitions.put(
                            new TableName(
                                    table.catalog(),
                                    row.get(0).text(),
                                    row.get(1).text()),
                            row.get(2).text()));
        }
        return definitions;
    }

    private Optional<ReferencedTables> reading(TableName view, String definition, TableName target) {
        if (!definition.toLowerCase(Locale.ROOT).contains(target.table().replace("\"", "\"\""))) {
            return Optional.empty();
        }
        try {
            ReferencedTables query = ReferencedTables.of(definition, Migration.beside(view));
            if (reads(query, target)) {
                return Optional.of(query);
            }
            // Trino does not tell which schema was in use when a view was made. If it cannot be the view's own, it
            // was the target's.
            ReferencedTables elsewhere = ReferencedTables.of(definition, Migration.beside(target));
            return reads(elsewhere, target) && !query.read().stream().allMatch(this::exists)
                    ? Optional.of(elsewhere)
                    : Optional.empty();
        } catch (SyntaxException e) {
            notes.accept("The view " + view + " was not tried: " + e.reason());
            return Optional.empty();
        }
    }

    private static boolean reads(ReferencedTables query, TableName target) {
        return query.read().stream().map(SourceViews::owner).anyMatch(target::equals);
    }

    private boolean exists(TableName relation) {
        return source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows;
    }

    private boolean works(TableName view) {
        // A view that this user may not read is no less in use.
        if (source.execute("EXPLAIN (TYPE VALIDATE) SELECT * FROM " + Sql.name(view)) instanceof Outcome.Refused refused
                && !refused.name().equals("PERMISSION_DENIED")) {
            notes.accept("The view " + view + " was not tried, because it fails on the source already: "
                    + refused.describe());
            return false;
        }
        return true;
    }
}

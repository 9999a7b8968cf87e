package dev.fieldproof.dbt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.catalog.ListingCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Brings the table of an incremental model up to date: first its columns, and then its rows. */
final class IncrementalBuild {
    private static final String SOURCE = "DBT_INTERNAL_SOURCE";
    private static final String TARGET = "DBT_INTERNAL_DEST";

    private final ModelBuild build;
    private final DbtNode model;
    private final ModelSession session;
    private final String table;
    private final String temporary;
    private final List<String> keys;

    IncrementalBuild(ModelBuild build) {
        this.build = build;
        this.model = build.model();
        this.session = build.session();
        this.table = session.name(model.relation());
        this.temporary = session.name(build.temporary());
        this.keys = model.list("unique_key");
    }

    static String strategy(DbtNode model) {
        return model.config("incremental_strategy").asText("default");
    }

    /** Whether two versions of a model put the same new rows into their table in the same way. */
    static boolean writeAlike(DbtNode one, DbtNode other) {
        return strategy(one).equals(strategy(other))
                && predicates(one).equals(predicates(other))
                && Stream.of("unique_key", "merge_update_columns", "merge_exclude_columns")
                        .allMatch(key -> one.list(key).equals(other.list(key)));
    }

    static List<String> predicates(DbtNode model) {
        return model.list(model.has("predicates") ? "predicates" : "incremental_predicates");
    }

    void run() throws ModelSession.Failure {
        boolean deletes = strategy(model).equals("delete+insert") && !keys.isEmpty();
        // Two statements must see the same new rows, which a view does not promise.
        boolean asView = model.config("views_enabled").asBoolean(true) && !deletes && !build.needsTableForView();
        if (asView) {
            build.createView(build.temporary());
        } else {
            build.createTemporaryTable();
        }
        List<String> columns = changeColumns();
        if (deletes) {
            session.send(delete());
            session.sendWrite(insert(columns));
        } else if (strategy(model).equals("merge") && !keys.isEmpty()) {
            session.sendWrite(merge(columns));
        } else {
            session.sendWrite(insert(columns)
                    + (build.rows() == ModelBuild.Rows.UNFILTERED
                            ? " EXCEPT ALL SELECT " + list(columns, "") + " FROM " + table
                            : ""));
        }
        session.drop(asView ? ListingCatalog.Kind.VIEW : ListingCatalog.Kind.TABLE, build.temporary());
    }

    /** Gives the columns that are then written. */
    private List<String> changeColumns() throws ModelSession.Failure {
        String mode = model.config("on_schema_change").asText();
        Map<String, String> stored = session.columnsOf(model.relation());
        if (!Set.of("fail", "append_new_columns", "sync_all_columns").contains(mode)) {
            return List.copyOf(stored.keySet());
        }
        Map<String, String> selected = session.columnsOf(build.temporary());
        // Any text fits the table's varchar, so dbt sees no change of type there.
        MapDifference<String, String> changes = Maps.difference(
                stored,
                Maps.transformEntries(
                        selected,
                        (name, type) ->
                                type.startsWith("varchar(") && "varchar".equals(stored.get(name)) ? "varchar" : type));
        if (mode.equals("fail") && !changes.areEqual()) {
            throw session.reject("dbt stops, because " + model.title() + " has on_schema_change: fail, and "
                    + describe(changes, "the table"));
        }
        for (Map.Entry<String, String> added : changes.entriesOnlyOnRight().entrySet()) {
            alter("ADD COLUMN " + session.identifier(added.getKey()) + " " + added.getValue());
        }
        if (mode.equals("sync_all_columns")) {
            for (String gone : changes.entriesOnlyOnLeft().keySet()) {
                alter("DROP COLUMN " + session.identifier(gone));
            }
            for (String name : Sets.intersection(
                    selected.keySet(), changes.entriesDiffering().keySet())) {
                retype(name, requireNonNull(selected.get(name)));
            }
        }
        return List.copyOf(selected.keySet());
    }

    /** @param changes from the other side's columns to the model's */
    static String describe(MapDifference<String, String> changes, String other) {
        List<String> parts = new ArrayList<>();
        changes.entriesOnlyOnRight().keySet().forEach(name -> parts.add(other + " lacks " + name));
        changes.entriesOnlyOnLeft().keySet().forEach(name -> parts.add("the model lacks " + name));
        changes.entriesDiffering()
                .forEach((name, types) -> parts.add(name + " is " + types.rightValue() + " in the model and "
                        + types.leftValue() + " in " + other));
        return String.join("; ", parts);
    }

    private void retype(String name, String type) throws ModelSession.Failure {
        String old = session.identifier(name);
        String next = session.identifier(name + "__dbt_alter");
        alter("ADD COLUMN " + next + " " + type);
        session.send("UPDATE " + table + " SET " + next + " = CAST(" + old + " AS " + type + ")");
        alter("DROP COLUMN " + old);
        alter("RENAME COLUMN " + next + " TO " + old);
    }

    private void alter(String change) throws ModelSession.Failure {
        session.send("ALTER TABLE " + table + " " + change);
    }

    private String insert(List<String> columns) {
        return "INSERT INTO " + table + " (" + list(columns, "") + ") SELECT " + list(columns, "") + " FROM "
                + temporary;
    }

    private String delete() {
        String matches = model.config("unique_key").isTextual()
                ? "(" + keys.getFirst() + ") IN (SELECT " + keys.getFirst() + " FROM " + temporary + ")"
                : keys.stream()
                        .map(key -> table + "." + key + " = " + temporary + "." + key)
                        .collect(joining(" AND ", "EXISTS (SELECT 1 FROM " + temporary + " WHERE ", ")"));
        return "DELETE FROM " + table + " WHERE " + matches
                + predicates(model).stream().map("\nAND "::concat).collect(joining());
    }

    private String merge(List<String> columns) throws ModelSession.Failure {
        String condition = Stream.concat(
                        predicates(model).stream(),
                        keys.stream().map(key -> SOURCE + "." + key + " = " + TARGET + "." + key))
                .collect(joining(") AND (", "(", ")"));
        return "MERGE INTO " + table + " AS " + TARGET + " USING " + temporary + " AS " + SOURCE + " ON " + condition
                + " WHEN MATCHED THEN UPDATE SET "
                + updated(columns).stream()
                        .map(column -> column + " = " + SOURCE + "." + column)
                        .collect(joining(", "))
                + " WHEN NOT MATCHED THEN INSERT (" + list(columns, "") + ") VALUES (" + list(columns, SOURCE + ".")
                + ")";
    }

    /** As SQL. */
    private List<String> updated(List<String> columns) throws ModelSession.Failure {
        if (model.has("merge_update_columns") && model.has("merge_exclude_columns")) {
            throw session.reject(
                    "dbt stops, because " + model.title() + " has both merge_update_columns and merge_exclude_columns");
        }
        if (model.has("merge_update_columns")) {
            return model.list("merge_update_columns");
        }
        return columns.stream()
                .filter(column -> model.list("merge_exclude_columns").stream().noneMatch(column::equalsIgnoreCase))
                .map(session::identifier)
                .toList();
    }

    private String list(List<String> columns, String prefix) {
        return columns.stream()
                .map(column -> prefix + session.identifier(column))
                .collect(joining(", "));
    }
}

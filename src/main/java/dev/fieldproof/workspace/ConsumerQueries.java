package dev.fieldproof.workspace;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The views and queries that have been seen to work, tried again after each statement. */
public final class ConsumerQueries {
    private final Workspace workspace;
    private final Tables tables;
    private final Map<String, Query> byTitle = new LinkedHashMap<>();
    private final Map<String, Blame> failing = new LinkedHashMap<>();

    /** @param table the UUID of the one that it depends on */
    private record Query(Namespace namespace, String sql, Optional<String> table) {}

    private record Blame(Optional<String> table, TableState.QueryFailure failure) {}

    ConsumerQueries(Workspace workspace, Tables tables) {
        this.workspace = workspace;
        this.tables = tables;
    }

    /** Gives the error of a view that fails already, and so does not count. */
    public Optional<Outcome.Refused> watchView(TableName view, Set<TableName> reads) {
        String all = workspace.dialect().selectAll(view);
        // What lies outside the workspace on a shared engine may be of any size.
        boolean small = workspace.isLocal() || reads.stream().allMatch(workspace.scope()::holds);
        String sql = small ? all : workspace.dialect().validate(all);
        return watch("The view " + view, view.namespace(), sql, reads);
    }

    /** Gives the error of a statement that fails already, and so does not count. */
    public Optional<Outcome.Refused> watch(String title, ParsedStatement statement) {
        // A write that really ran would change the table under the statements that are being judged.
        String sql = statement.isQuery() ? statement.sql() : workspace.dialect().validate(statement.sql());
        return watch(title, statement.namespace(), sql, statement.read());
    }

    private Optional<Outcome.Refused> watch(String title, Namespace namespace, String sql, Set<TableName> reads) {
        Query query =
                new Query(namespace, sql, tables.firstOf(reads).or(tables::last).map(TableState::uuid));
        Optional<Outcome.Refused> error = run(query);
        if (error.isEmpty()) {
            byTitle.put(title, query);
        }
        return error;
    }

    /** What fails for the first time is blamed on the statement's table, and on the field that it changed. */
    void after(ParsedStatement statement, Optional<TableState> before, Optional<TableState> after) {
        if (statement.intent() instanceof Intent.CreateView(TableName view)) {
            watchView(view, statement.read());
        }
        Optional<Field> changed = before.flatMap(was -> after.flatMap(
                is -> Change.between(was.table().schema(), is.table().schema()).stream()
                        .map(Change::field)
                        .findFirst()));
        byTitle.forEach((title, query) -> {
            Optional<Outcome.Refused> error = run(query);
            Blame first = failing.remove(title);
            if (error.isPresent()) {
                Optional<String> table =
                        first == null ? before.map(TableState::uuid).or(query::table) : first.table();
                Optional<Field> field =
                        first == null ? changed : first.failure().field();
                failing.put(title, new Blame(table, new TableState.QueryFailure(title, field, error.get())));
            }
        });
        tables.byUuid()
                .forEach((uuid, table) -> tables.put(table.withQueryFailures(failing.values().stream()
                        .filter(blame -> blame.table().equals(Optional.of(uuid)))
                        .map(Blame::failure)
                        .toList())));
    }

    private Optional<Outcome.Refused> run(Query query) {
        workspace.admin().useSchema(query.namespace().schema());
        return workspace.admin().execute(query.sql()) instanceof Outcome.Refused refused
                ? Optional.of(refused)
                : Optional.empty();
    }
}

package dev.fieldproof.command.rehearse;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.engine.trino.Analysis;
import dev.fieldproof.engine.trino.Analyzer;
import dev.fieldproof.engine.trino.Guard;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The source's schemas as the local stack plays them: each has a workspace in which relations keep their names. Every
 * statement passes the guard after its names are moved, because the source may be on this very stack.
 */
public final class LocalCopy implements AutoCloseable {
    private final Workspaces workspaces;
    private final Map<Namespace, Workspace> sandboxes = new LinkedHashMap<>();
    private final Map<TableName, Namespace> homes = new HashMap<>();

    LocalCopy(Workspaces workspaces) {
        this.workspaces = workspaces;
    }

    Workspace workspace(Namespace source) {
        return sandboxes.computeIfAbsent(source, _ -> Workspace.open(workspaces));
    }

    /** Gives a relation's name on the stage, to which statements that name it are led from now on. */
    public TableName place(TableName source) {
        Namespace home = homes.computeIfAbsent(source, _ -> home(Migration.beside(source)));
        return new TableName(home.catalog(), home.schema(), source.table());
    }

    /** Runs a statement that was written for the source. */
    public Outcome run(TrinoSession session, ReferencedTables statement) {
        return run(session, "", statement);
    }

    /** @param prefix SQL to put before the statement, with names that are the stage's already */
    public Outcome run(TrinoSession session, String prefix, ReferencedTables statement) {
        statement.read().stream()
                .filter(name -> homes.containsKey(SourceViews.owner(name)))
                .forEach(this::place);
        Namespace home = home(statement.namespace());
        String sql = prefix + statement.moved(homes);
        Optional<String> objection = objection(sql, home);
        if (objection.isPresent()) {
            String message = objection.get().replace("the scenario's own", "the copy's");
            return new Outcome.Refused("OUTSIDE_THE_COPY", "USER_ERROR", message, message, 0);
        }
        session.useSchema(home.schema());
        return session.execute(sql);
    }

    /** Text from Trino, with the source's names in place of the stage's. */
    public String inSourceNames(String text) {
        String translated = text;
        for (Map.Entry<Namespace, Workspace> played : sandboxes.entrySet()) {
            Namespace source = played.getKey();
            Namespace home = home(source);
            String name = Sql.readable(source.catalog()) + "." + Sql.readable(source.schema());
            translated = translated
                    .replace(played.getValue().location(), "<copy>")
                    .replace(Sql.identifier(home.catalog()) + "." + Sql.identifier(home.schema()), name)
                    .replace(home.catalog() + "." + home.schema(), name)
                    .replace(home.schema(), source.schema());
        }
        return translated;
    }

    private Namespace home(Namespace source) {
        return new Namespace(workspaces.endpoint().catalog(), workspace(source).schema());
    }

    private Optional<String> objection(String sql, Namespace home) {
        try {
            Analysis analysis = new Analyzer(home).analyze(sql);
            List<Optional<String>> objections = sandboxes.values().stream()
                    .map(workspace ->
                            new WriteScope(Optional.of(home.catalog()), workspace.schema(), workspace.location()))
                    .map(scope -> new Guard(scope).objection(analysis))
                    .toList();
            return objections.contains(Optional.<String>empty()) ? Optional.empty() : objections.getFirst();
        } catch (SyntaxException e) {
            return Optional.of(e.reason());
        }
    }

    @Override
    public void close() {
        sandboxes.values().forEach(Workspace::close);
        // A copy that Trino cannot load is only unregistered, and its files hold real rows.
        Cancelled.deferring(() -> {
            sandboxes.values().forEach(workspace -> workspaces.store().deleteFolder(workspace.location()));
            return sandboxes;
        });
    }
}

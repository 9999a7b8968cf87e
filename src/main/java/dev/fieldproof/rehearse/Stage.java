package dev.fieldproof.rehearse;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.run.Bench;
import dev.fieldproof.run.Sandbox;
import dev.fieldproof.sql.Analysis;
import dev.fieldproof.sql.Analyzer;
import dev.fieldproof.sql.Guard;
import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Namespace;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.sql.SyntaxException;
import dev.fieldproof.sql.Territory;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Outcome;
import dev.fieldproof.trino.TrinoSession;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The source's schemas as the local stack plays them: each has a sandbox in which relations keep their names. Every
 * statement passes the guard after its names are moved, because the source may be on this very stack.
 */
final class Stage implements AutoCloseable {
    private final Bench bench;
    private final Map<Namespace, Sandbox> sandboxes = new LinkedHashMap<>();
    private final Map<TableName, Namespace> homes = new HashMap<>();

    Stage(Bench bench) {
        this.bench = bench;
    }

    Sandbox sandbox(Namespace source) {
        return sandboxes.computeIfAbsent(source, _ -> Sandbox.open(bench));
    }

    /** Gives a relation's name on the stage, to which statements that name it are led from now on. */
    TableName place(TableName source) {
        Namespace home = homes.computeIfAbsent(source, _ -> home(Plan.beside(source)));
        return new TableName(home.catalog(), home.schema(), source.table());
    }

    /** Runs a statement that was written for the source. */
    Outcome run(TrinoSession session, Mentions statement) {
        return run(session, "", statement);
    }

    /** @param prefix SQL to put before the statement, with names that are the stage's already */
    Outcome run(TrinoSession session, String prefix, Mentions statement) {
        statement.read().stream()
                .filter(name -> homes.containsKey(Surroundings.owner(name)))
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
    String inSourceNames(String text) {
        String translated = text;
        for (Map.Entry<Namespace, Sandbox> played : sandboxes.entrySet()) {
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
        return new Namespace(bench.endpoint().catalog(), sandbox(source).schema());
    }

    private Optional<String> objection(String sql, Namespace home) {
        try {
            Analysis analysis = new Analyzer(home).analyze(sql);
            List<Optional<String>> objections = sandboxes.values().stream()
                    .map(sandbox -> new Territory(Optional.of(home.catalog()), sandbox.schema(), sandbox.location()))
                    .map(territory -> new Guard(territory).objection(analysis))
                    .toList();
            return objections.contains(Optional.<String>empty()) ? Optional.empty() : objections.getFirst();
        } catch (SyntaxException e) {
            return Optional.of(e.reason());
        }
    }

    @Override
    public void close() {
        sandboxes.values().forEach(Sandbox::close);
        // A copy that Trino cannot load is only unregistered, and its files hold real rows.
        Cancelled.deferring(() -> {
            sandboxes.values().forEach(sandbox -> bench.store().deleteFolder(sandbox.location()));
            return sandboxes;
        });
    }
}

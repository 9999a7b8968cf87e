package dev.fieldproof.engine.trino;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.Use;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * @param tree with its wrappers taken off: what will really run
 * @param texts the SQL as written, and then the SQL inside each {@code EXECUTE IMMEDIATE}
 */
record TrinoStatement(Statement tree, List<String> texts, Namespace namespace) implements ParsedStatement {
    @Override
    public String sql() {
        return texts.getFirst();
    }

    @Override
    public Intent intent() {
        return new Intents(namespace).of(tree);
    }

    @Override
    public boolean isQuery() {
        return tree instanceof Query;
    }

    @Override
    public boolean isUse() {
        return tree instanceof Use;
    }

    @Override
    public Set<TableName> read() {
        return ReferencedTables.read(tree, namespace);
    }

    @Override
    public String moved(Map<TableName, Namespace> homes) {
        return ReferencedTables.moved(sql(), namespace, homes);
    }

    @Override
    public Optional<String> objection(WriteScope scope) {
        return new Guard(scope).objection(this);
    }
}

package dev.fieldproof.engine.trino;

import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Statement;
import java.util.List;

/** A statement with its wrappers taken off: what will really run, and in which namespace. */
public final class Analysis {
    private final Statement statement;
    private final List<String> texts;
    private final Namespace namespace;

    Analysis(Statement statement, List<String> texts, Namespace namespace) {
        this.statement = statement;
        this.texts = List.copyOf(texts);
        this.namespace = namespace;
    }

    public Intent intent() {
        return Intents.of(statement, namespace);
    }

    public boolean isQuery() {
        return statement instanceof Query;
    }

    Statement statement() {
        return statement;
    }

    /** The SQL as written, and the SQL inside each {@code EXECUTE IMMEDIATE}. */
    List<String> texts() {
        return texts;
    }

    Namespace namespace() {
        return namespace;
    }
}

package dev.fieldproof.engine.trino;

import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.RowChoice;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.RefreshMaterializedView;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * @param tree with its wrappers taken off: what will really run
 * @param explained whether it is only to be planned
 * @param texts the SQL as written, and then the SQL inside each {@code EXECUTE IMMEDIATE}
 */
record TrinoStatement(Statement tree, boolean explained, List<String> texts, Namespace namespace, Intent intent)
        implements ParsedStatement {
    TrinoStatement(Statement tree, boolean explained, List<String> texts, Namespace namespace) {
        this(tree, explained, texts, namespace, explained ? new Intent.Inspect() : new Intents(namespace).of(tree));
    }

    @Override
    public String sql() {
        return texts.getFirst();
    }

    @Override
    public Set<TableName> read() {
        Set<TableName> read = ReferencedTables.read(tree, namespace);
        TableChanges.in(tree, namespace).forEach(call -> read.add(call.table()));
        return read;
    }

    @Override
    public ColumnUse columnUse() {
        return UsedColumns.of(tree);
    }

    @Override
    public List<Travel> travels() {
        return Travels.of(this);
    }

    @Override
    public Optional<RowChoice> unrepeatableChoice() {
        return RowChoices.unrepeatable(tree);
    }

    @Override
    public Optional<ParsedStatement> asQuery() {
        if (tree instanceof RefreshMaterializedView refresh && !explained) {
            Query rows = Ast.selectAll(new Table(Ast.AT, refresh.getName()));
            return Optional.of(new TrinoStatement(rows, false, List.of(SqlFormatter.formatSql(rows)), namespace));
        }
        return ParsedStatement.super.asQuery();
    }

    @Override
    public Optional<String> forCopy(String catalog) {
        return explained ? Optional.of(sql()) : CopyStatements.rewrite(this, catalog);
    }

    @Override
    public String moved(Map<TableName, Namespace> homes) {
        // The positions in the tree are those of the innermost text.
        String sql = texts.size() == 1 ? TableChanges.moved(sql(), tree, namespace, homes) : sql();
        return ReferencedTables.moved(sql, namespace, homes);
    }

    @Override
    public ParsedStatement reparsed(String text, Namespace other) throws SyntaxException {
        return new TrinoAnalyzer(other).analyze(text);
    }

    @Override
    public Optional<String> objection(WriteScope scope) {

        // To plan a write is to begin it, which on some connectors leaves a table behind.
        return new Guard(scope).objection(new TrinoStatement(tree, false, texts, namespace));
    }

    TrinoStatement in(Namespace other) {
        return new TrinoStatement(tree, explained, texts, other);
    }
}

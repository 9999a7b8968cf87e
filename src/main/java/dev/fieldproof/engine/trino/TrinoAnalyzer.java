package dev.fieldproof.engine.trino;

import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.sql.tree.Commit;
import io.trino.sql.tree.Deallocate;
import io.trino.sql.tree.Execute;
import io.trino.sql.tree.ExecuteImmediate;
import io.trino.sql.tree.Explain;
import io.trino.sql.tree.ExplainAnalyze;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.Prepare;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Follows {@code USE} and {@code PREPARE}. */
final class TrinoAnalyzer implements Analyzer {
    private static final int MAX_WRAPPERS = 16;
    /** Stands in for what cannot be read. Any statement that touches no table would do. */
    private static final Statement UNKNOWN = new Commit(new NodeLocation(1, 1));

    private final Map<String, Statement> prepared = new HashMap<>();
    private Namespace namespace;

    TrinoAnalyzer(Namespace namespace) {
        this.namespace = namespace;
    }

    @Override
    public Namespace namespace() {
        return namespace;
    }

    @Override
    public ParsedStatement analyze(String sql) throws SyntaxException {
        List<String> texts = new ArrayList<>(List.of(sql));
        Statement statement = Parser.parse(sql);
        boolean explained = false;
        for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
            switch (statement) {
                case ExplainAnalyze explain -> statement = explain.getStatement();
                case Explain explain -> {
                    statement = explain.getStatement();
                    explained = true;
                }
                case ExecuteImmediate immediate -> {
                    texts.add(immediate.getStatement().getValue());
                    statement = parseInner(texts.getLast());
                }
                case Execute execute -> statement = prepared(execute.getName().getValue());
                default -> {
                    return new TrinoStatement(statement, explained, texts, namespace);
                }
            }
        }
        throw new SyntaxException("EXECUTE is nested more than " + MAX_WRAPPERS + " deep", 0, null);
    }

    @Override
    public ParsedStatement unparsed(String sql) {
        return new TrinoStatement(UNKNOWN, false, List.of(sql), namespace);
    }

    @Override
    public void accepted(ParsedStatement statement) {
        TrinoStatement parsed = (TrinoStatement) statement;
        switch (parsed.explained() ? UNKNOWN : parsed.tree()) {
            case Use _
            when parsed.intent() instanceof Intent.Use(Optional<Namespace> schema) ->
                namespace = schema.orElse(namespace);
            // Trino keeps a prepared statement under its name as typed, so "A" and "a" are two.
            case Prepare prepare -> prepared.put(prepare.getName().getValue(), prepare.getStatement());
            case Deallocate deallocate -> prepared.remove(deallocate.getName().getValue());
            default -> {}
        }
    }

    /** If it prepares another, that one counts as harmless until the real text can be analyzed. */
    @Override
    public void assume(String sql) {
        List<Token> tokens = Parser.tokens(sql);
        if (tokens.size() > 1 && tokens.getFirst().getType() == SqlBaseLexer.PREPARE) {
            prepared.put(Parser.unquoted(tokens.get(1)), UNKNOWN);
        }
    }

    private Statement prepared(String name) throws SyntaxException {
        Statement statement = prepared.get(name);
        if (statement == null) {
            throw new SyntaxException("no statement was prepared as " + name, 0, null);
        }
        return statement;
    }

    private static Statement parseInner(String sql) throws SyntaxException {
        try {
            return Parser.parse(sql);
        } catch (SyntaxException e) {
            throw new SyntaxException("inside EXECUTE IMMEDIATE: " + e.reason(), 0, e);
        }
    }
}

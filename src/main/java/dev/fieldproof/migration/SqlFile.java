package dev.fieldproof.migration;

import com.google.common.base.CharMatcher;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.source.InvalidInputException;
import dev.fieldproof.source.Lookalikes;
import dev.fieldproof.source.Position;
import dev.fieldproof.source.Problems;
import dev.fieldproof.source.Source;
import java.util.ArrayList;
import java.util.List;

/** A user's file of statements. */
public record SqlFile(Source source, Dialect dialect) {
    public String name() {
        return source.path().toString();
    }

    /**
     * Parses each statement in the namespace that the {@code USE}s before it leave.
     *
     * @throws InvalidInputException with every statement that does not parse, or if there is none
     */
    public List<ParsedStatement> statements(Namespace start) {
        Analyzer analyzer = dialect.analyzer(start);
        List<ParsedStatement> statements = new ArrayList<>();
        Problems problems = new Problems();
        List<Dialect.Piece> pieces = dialect.split(source.text());
        for (Dialect.Piece piece : pieces) {
            try {
                statements.add(analyzer.analyze(piece.sql()));
                analyzer.accepted(statements.getLast());
            } catch (SyntaxException e) {
                int from = Math.min(piece.start() + e.offset(), piece.end());
                int space = CharMatcher.whitespace().indexIn(source.text(), from);
                Position word = new Position(source, from, space < 0 ? piece.end() : Math.min(space, piece.end()));
                problems.add(
                        word,
                        "cannot parse this SQL: " + e.reason(),
                        Lookalikes.advice(word.text()).stream().toArray(String[]::new));
            }
        }
        if (pieces.isEmpty()) {
            problems.add(source.start(), "this file holds no statement");
        }
        problems.throwIfAny();
        return statements;
    }
}

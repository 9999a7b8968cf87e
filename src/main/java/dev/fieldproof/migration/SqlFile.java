package dev.fieldproof.migration;

import com.google.common.base.CharMatcher;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.Analysis;
import dev.fieldproof.engine.trino.Analyzer;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.Script;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.source.InvalidInputException;
import dev.fieldproof.source.Lookalikes;
import dev.fieldproof.source.Position;
import dev.fieldproof.source.Problems;
import dev.fieldproof.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A user's file of statements. */
public record SqlFile(Source source) {
    public static SqlFile read(Path file) {
        return new SqlFile(Source.read(file));
    }

    public String name() {
        return source.path().toString();
    }

    /**
     * Parses each statement in the namespace that the {@code USE}s before it leave.
     *
     * @throws InvalidInputException with every statement that does not parse, or if there is none
     */
    public List<ReferencedTables> statements(Namespace start) {
        Analyzer analyzer = new Analyzer(start);
        List<ReferencedTables> statements = new ArrayList<>();
        Problems problems = new Problems();
        List<Script.Piece> pieces = Script.split(source.text());
        for (Script.Piece piece : pieces) {
            try {
                Analysis analysis = analyzer.analyze(piece.sql());
                analyzer.accepted(analysis);
                statements.add(new ReferencedTables(piece.sql(), analysis));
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

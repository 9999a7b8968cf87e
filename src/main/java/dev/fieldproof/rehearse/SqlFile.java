package dev.fieldproof.rehearse;

import com.google.common.base.CharMatcher;
import dev.fieldproof.sql.Analysis;
import dev.fieldproof.sql.Analyzer;
import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Namespace;
import dev.fieldproof.sql.Script;
import dev.fieldproof.sql.SyntaxException;
import dev.fieldproof.yaml.InvalidInputException;
import dev.fieldproof.yaml.Lookalikes;
import dev.fieldproof.yaml.Position;
import dev.fieldproof.yaml.Problems;
import dev.fieldproof.yaml.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A user's file of statements. */
public record SqlFile(Source source) {
    public static SqlFile read(Path file) {
        return new SqlFile(Source.read(file));
    }

    String name() {
        return source.path().toString();
    }

    /**
     * Parses each statement in the namespace that the {@code USE}s before it leave.
     *
     * @throws InvalidInputException with every statement that does not parse, or if there is none
     */
    List<Mentions> statements(Namespace start) {
        Analyzer analyzer = new Analyzer(start);
        List<Mentions> statements = new ArrayList<>();
        Problems problems = new Problems();
        List<Script.Piece> pieces = Script.split(source.text());
        for (Script.Piece piece : pieces) {
            try {
                Analysis analysis = analyzer.analyze(piece.sql());
                analyzer.accepted(analysis);
                statements.add(new Mentions(piece.sql(), analysis));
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

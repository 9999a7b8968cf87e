package dev.fieldproof.rehearse;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.sql.Analysis;
import dev.fieldproof.sql.Analyzer;
import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Namespace;
import dev.fieldproof.sql.Script;
import dev.fieldproof.sql.SyntaxException;
import java.util.ArrayList;
import java.util.List;

/** The text of a file of statements, and its name for messages. */
public record SqlFile(String name, String text) {
    /**
     * Parses each statement in the namespace that the {@code USE}s before it leave.
     *
     * @throws UsageException if there is no statement, or one does not parse
     */
    List<Mentions> statements(Namespace start) {
        Analyzer analyzer = new Analyzer(start);
        List<Mentions> statements = new ArrayList<>();
        for (Script.Piece piece : Script.split(text)) {
            try {
                Analysis analysis = analyzer.analyze(piece.sql());
                analyzer.accepted(analysis);
                statements.add(new Mentions(piece.sql(), analysis));
            } catch (SyntaxException e) {
                int offset = Math.min(text.length(), piece.start() + e.offset());
                long line = 1
                        + text.substring(0, offset)
                                .chars()
                                .filter(c -> c == '\n')
                                .count();
                throw new UsageException("Cannot parse " + name + ":" + line + ": " + e.reason(), e);
            }
        }
        if (statements.isEmpty()) {
            throw new UsageException("Cannot use " + name + ": it holds no statement");
        }
        return statements;
    }
}

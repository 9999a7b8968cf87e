package dev.fieldproof.scenario;

import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.Analysis;
import dev.fieldproof.engine.trino.Analyzer;
import dev.fieldproof.engine.trino.Guard;
import dev.fieldproof.source.Lookalikes;
import dev.fieldproof.source.Position;
import dev.fieldproof.source.Problem;
import dev.fieldproof.yaml.Node;
import java.util.Optional;

/** One SQL statement of a step, with its references replaced. */
public record Statement(Text text, Node.Scalar script) {
    public String sql() {
        return text.value();
    }

    /** Where this index of the SQL was written. */
    public Position positionOf(int offset) {
        return script.positionOf(text.origin(offset));
    }

    public Position at() {
        Position first = positionOf(0);
        return new Position(
                first.source(),
                first.start(),
                Math.max(first.end(), positionOf(sql().length()).end()));
    }

    /**
     * Tells what the statement means to do.
     *
     * @throws InvalidInputException if it cannot be parsed, or the guard objects to it
     */
    public Analysis admit(Analyzer analyzer, Optional<Guard> guard) {
        try {
            Analysis analysis = analyzer.analyze(sql());
            guard.flatMap(present -> present.objection(analysis)).ifPresent(objection -> {
                throw Problem.of(
                                at(),
                                "this statement is refused: " + objection,
                                "a scenario may write only its own tables; --allow-outside-writes lifts the refusal")
                        .toException();
            });
            return analysis;
        } catch (SyntaxException e) {
            if (guard.isEmpty()) {
                return analyzer.unparsed();
            }
            throw Problem.of(positionOf(e.offset()), "cannot parse this SQL: " + e.reason(), advice(e.offset()))
                    .toException();
        }
    }

    /** Like {@link #admit}, for the places where only a query makes sense. */
    public Analysis admitQuery(Analyzer analyzer, Optional<Guard> guard) {
        Analysis analysis = admit(analyzer, guard);
        if (!analysis.isQuery()) {
            throw Problem.of(at(), "this must be a query", "write a SELECT or VALUES")
                    .toException();
        }
        return analysis;
    }

    private String advice(int offset) {
        return Lookalikes.advice(sql().substring(offset, Math.min(offset + 1, sql().length())))
                .orElse("only if this is the syntax of a newer Trino, --allow-outside-writes sends it unchecked");
    }
}

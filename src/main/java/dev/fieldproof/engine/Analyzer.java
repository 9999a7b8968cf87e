package dev.fieldproof.engine;

import dev.fieldproof.model.Namespace;

/** Follows one connection's state, so that it knows what each next statement refers to. */
public interface Analyzer {
    Namespace namespace();

    ParsedStatement analyze(String sql) throws SyntaxException;

    /** Stands in for a statement that cannot be parsed but is sent all the same. Nothing is known of its intent. */
    ParsedStatement unparsed(String sql);

    /** Takes note of a statement of this analyzer's that the engine has accepted. */
    void accepted(ParsedStatement statement);

    /** Takes note of a statement whose text is not all known yet. */
    void assume(String sql);
}

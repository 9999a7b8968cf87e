package dev.fieldproof.migration;

import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Stands in a report where there is no SQL to send.
 *
 * @param sql what the report shows
 */
public record OpaqueStatement(String sql, Intent intent) implements ParsedStatement {
    private static final String NOT_SQL = "it is not a statement that can be sent";

    @Override
    public Namespace namespace() {
        return Migration.NOWHERE;
    }

    @Override
    public Set<TableName> read() {
        return Set.of();
    }

    @Override
    public ColumnUse columnUse() {
        return ColumnUse.NONE;
    }

    @Override
    public String moved(Map<TableName, Namespace> homes) {
        return sql;
    }

    @Override
    public ParsedStatement reparsed(String text, Namespace other) throws SyntaxException {
        throw new SyntaxException(NOT_SQL, 0, null);
    }

    @Override
    public Optional<String> objection(WriteScope scope) {
        return Optional.of(NOT_SQL);
    }

    @Override
    public List<Travel> travels() {
        return List.of();
    }
}

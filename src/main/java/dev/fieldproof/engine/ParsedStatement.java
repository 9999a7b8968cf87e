package dev.fieldproof.engine;

import com.google.common.collect.Sets;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A statement, with what its dialect can tell of it. */
public interface ParsedStatement {
    String sql();

    /** Where its short names are. */
    Namespace namespace();

    Intent intent();

    /** The tables and views that it reads. */
    Set<TableName> read();

    ColumnUse columnUse();

    /** Its SQL with these relations in other schemas. A name that gives no schema is left to the session's. */
    String moved(Map<TableName, Namespace> homes);

    /** Other text, read as this statement was but in this namespace. */
    ParsedStatement reparsed(String text, Namespace other) throws SyntaxException;

    /** Why it must not be sent, unless it is known to write nothing outside the scope. */
    Optional<String> objection(WriteScope scope);

    /** The points in tables' histories that it names. */
    List<Travel> travels();

    /**
     * SQL that has the same effect on a copy, which has another catalog, other folders and no materialized views. Its names
     * are still the source's. Empty if the statement changes nothing that the copy has.
     */
    default Optional<String> forCopy(String catalog) {
        return Optional.of(sql());
    }

    default Optional<RowChoice> unrepeatableChoice() {
        return Optional.empty();
    }

    /** The query that it runs, if it reads rows and writes to no table, as the refresh of a materialized view does. */
    default Optional<ParsedStatement> asQuery() {
        return intent() instanceof Intent.Query ? Optional.of(this) : Optional.empty();
    }

    default Set<TableName> changed() {
        return intent().changed();
    }

    default Set<TableName> named() {
        return Sets.union(changed(), read());
    }
}

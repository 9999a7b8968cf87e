package dev.fieldproof.engine;

import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A statement, with what its dialect can tell of it. */
public interface ParsedStatement {
    String sql();

    /** Where its short names are. */
    Namespace namespace();

    Intent intent();

    boolean isQuery();

    /** Whether it changes or removes the rows that match a condition, which leaves delete files if any do. */
    boolean mayDeleteRows();

    /** Whether it only changes the namespace of later statements. */
    boolean isUse();

    /** The tables and views that it reads. */
    Set<TableName> read();

    /** Its SQL with these relations in other schemas. A name that gives no schema is left to the session's. */
    String moved(Map<TableName, Namespace> homes);

    /** Why it must not be sent, unless it is known to write nothing outside the scope. */
    Optional<String> objection(WriteScope scope);
}

package dev.fieldproof.engine;

import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The SQL of the target's engine, in which Fieldproof writes its own statements too. It needs no server. */
public interface Dialect extends Syntax {
    String identifier(String name);

    /** Leaves out the quotes where none are needed, for SQL that a person will read. */
    String readable(String name);

    String createSchema(Namespace schema, Optional<String> location);

    String dropSchema(Namespace schema);

    /** Statements that put a new connection in the state of a session in this schema. */
    List<String> openSession(Namespace schema, Map<String, String> properties);

    String createTable(TableName table, String query);

    String createView(TableName view, String query);

    String renameView(TableName view, TableName to);

    String drop(ListingCatalog.Relation relation);

    String register(TableName table, String location, String metadataFile);

    /** Takes a table out of its catalog. */
    String unregister(TableName table);

    String selectAll(TableName relation);

    /** Whether the second query is the first with more columns, so that the old columns have the same values on any input. */
    boolean onlyAddsColumns(String query, String changed);

    /** A query with another's columns, and no rows. */
    String selectNone(String query);

    /** All rows of a tag or a branch. */
    String selectAll(TableName table, String ref);

    /**
     * A query for the rows with a value that the engine is known to store wrongly in this table. Empty if there can be none.
     *
     * @param formats of the files from which the values are read
     */
    Optional<String> selectMiswritten(TableName name, Metadata table, Set<String> formats);

    /** A query for a time in milliseconds since the epoch, as time travel understands the expression. */
    String epochMillis(String time);

    /** Whether the engine would not run a statement, for this user or for now, which says nothing about the statement. */
    boolean declines(Outcome.Refused refusal);

    /** Whether a write failed because one writer had too many partitions open. */
    boolean exceedsPartitionLimit(Outcome.Refused refusal);

    /** Statements after which one machine spreads a write's partitions over more writers, as a cluster does. */
    List<String> useMoreWriters();

    /** Fails as the statement would, but runs nothing. */
    String validate(String statement);
}

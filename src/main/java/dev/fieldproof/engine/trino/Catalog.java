package dev.fieldproof.engine.trino;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The few things that Fieldproof asks Trino about itself and its tables. */
public final class Catalog {
    private static final Set<String> NO_SUCH_TABLE = Set.of("TABLE_NOT_FOUND", "SCHEMA_NOT_FOUND", "CATALOG_NOT_FOUND");

    private final TrinoSession session;

    public Catalog(TrinoSession session) {
        this.session = session;
    }

    public sealed interface Lookup {}

    public record Found(String metadataFile) implements Lookup {}

    public record Absent() implements Lookup {}

    /** The name is a view's, another connector's, or that of a table that Trino cannot load. */
    public record Failed(String reason) implements Lookup {}

    /** Finds the table's current metadata file. This is all that the verifier takes from Trino on trust. */
    public Lookup locate(TableName table) {
        TableName log = new TableName(table.catalog(), table.schema(), table.table() + "$metadata_log_entries");
        // Timestamps can tie or be skewed; the log's own order cannot.
        return switch (session.execute("SELECT file FROM " + Sql.name(log))) {
            case Outcome.Rows rows
            when !rows.rows().isEmpty() ->
                new Found(rows.rows().getLast().getFirst().text());
            case Outcome.Refused refused ->
                NO_SUCH_TABLE.contains(refused.name()) ? new Absent() : new Failed(refused.describe());
            case Outcome.Stopped stopped ->
                throw new EnvironmentException("Cannot locate " + table + ": " + stopped.reason());
            case Outcome.Rows _, Outcome.Updated _ -> new Failed("its metadata log is empty");
        };
    }

    public record Relation(TableName name, boolean isView) {}

    /** A schema's tables and views by name. A materialized view counts as a table. */
    public List<Relation> relations(String catalog, String schema) {
        return session
                .require("SELECT table_name, table_type FROM " + Sql.identifier(catalog)
                        + ".information_schema.tables WHERE table_schema = " + Sql.string(schema))
                .stream()
                .map(row -> new Relation(
                        new TableName(catalog, schema, row.getFirst().text()),
                        row.getLast().text().equals("VIEW")))
                .sorted(Comparator.comparing(relation -> relation.name().table()))
                .toList();
    }
}

package dev.fieldproof.workspace;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.Observer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Removes one of Fieldproof's schemas without deleting any file outside that schema's folder. It never uses CASCADE,
 * which would drop tables unseen.
 */
final class SchemaCleaner {
    static final String PARQUET_FOLDER = "_write_parquet";

    /** A statement that was cancelled can still commit a moment later. */
    private static final int PASSES = 3;

    private final Endpoint endpoint;
    private final TrinoSession session;
    private final Observer observer;
    private final WorkspaceName mark;
    private final Set<String> notices = new LinkedHashSet<>();

    SchemaCleaner(Endpoint endpoint, TrinoSession session, Observer observer, WorkspaceName mark) {
        this.endpoint = endpoint;
        this.session = session;
        this.observer = observer;
        this.mark = mark;
    }

    /**
     * Returns whether the schema is gone.
     *
     * @param known current metadata files, which spare the queries that would find them
     */
    boolean sweep(Map<TableName, String> known) {
        Catalog catalog = new Catalog(session);
        known.forEach((table, metadataFile) -> {
            if (table.schema().equals(mark.schema()) && table.catalog().equalsIgnoreCase(endpoint.catalog())) {
                remove(table, new Catalog.Found(metadataFile));
            }
        });
        String dropSchema = "DROP SCHEMA IF EXISTS " + Workspace.sqlName(endpoint, mark);
        Optional<String> refusal = attempt(dropSchema);
        for (int pass = 0; pass < PASSES && refusal.isPresent(); pass++) {
            for (Catalog.Relation relation : catalog.relations(endpoint.catalog(), mark.schema())) {
                if (relation.isView()) {
                    attempt("DROP VIEW IF EXISTS " + Sql.name(relation.name()));
                } else {
                    remove(relation.name(), catalog.locate(relation.name()));
                }
            }
            refusal = attempt(dropSchema);
        }
        refusal.ifPresent(reason -> notices.add("left schema " + mark.schema() + " in place: " + reason));
        return refusal.isEmpty();
    }

    List<String> notices() {
        return List.copyOf(notices);
    }

    private void remove(TableName table, Catalog.Lookup lookup) {
        // DROP TABLE deletes every file the table refers to, even those that add_files only borrowed.
        Optional<String> obstacle = lookup instanceof Catalog.Found(String metadataFile)
                ? foreignPath(metadataFile).or(() -> attempt("DROP TABLE IF EXISTS " + Sql.name(table)))
                : attempt("DROP MATERIALIZED VIEW " + Sql.name(table)).map(_ -> "Trino cannot say where its files are");
        obstacle.ifPresent(reason -> {
            String metadata = lookup instanceof Catalog.Found(String file) ? "; its metadata is " + file : "";
            notices.add(attempt("CALL " + Sql.identifier(table.catalog()) + ".system.unregister_table("
                            + Sql.string(table.schema()) + ", " + Sql.string(table.table()) + ")")
                    .map(refusal -> "left table " + table + " in place, because " + reason
                            + " and it cannot be unregistered (" + refusal + "); do not DROP it")
                    .orElse("unregistered table " + table.table() + " and deleted none of its files, because " + reason
                            + metadata));
        });
    }

    /** Why not all of the table's paths are known to be the schema's own. */
    private Optional<String> foreignPath(String metadataFile) {
        Optional<WriteScope> own =
                mark.folderIn(metadataFile).map(folder -> new WriteScope(Optional.empty(), mark.schema(), folder));
        try {
            return own.map(scope -> observer.everyPath(metadataFile)
                            .filter(path -> !scope.holds(path))
                            .findFirst())
                    .orElse(Optional.of(metadataFile))
                    .map(path -> "it refers to " + path + ", which is not the scenario's");
        } catch (DamagedFileException e) {
            return Optional.of("not all of its files can be listed (" + e.getMessage() + ")");
        }
    }

    /** Gives the reason if the statement did not succeed. */
    private Optional<String> attempt(String sql) {
        return switch (session.execute(sql)) {
            case Outcome.Refused refused -> Optional.of(refused.describe());
            case Outcome.Stopped(String reason) -> Optional.of(reason);
            case Outcome.Rows _, Outcome.Updated _ -> Optional.empty();
        };
    }
}

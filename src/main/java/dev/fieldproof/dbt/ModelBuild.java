package dev.fieldproof.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Joiner;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.model.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Builds one model as dbt-trino does.
 *
 * @param code its compiled query
 * @param existing what has its name before the build
 */
record ModelBuild(
        DbtNode model,
        String code,
        Optional<String> deployedCode,
        Rows rows,
        Optional<ListingCatalog.Kind> existing,
        ModelSession session) {
    /** What an incremental model's query gives. */
    enum Rows {
        AS_COMPILED,
        /** The old rows too, because the query lacks its filter. Those that the table has are not added again. */
        UNFILTERED
    }

    private static final String TEMPORARY = "__dbt_tmp";
    private static final String BACKUP = "__dbt_backup";

    /** All names that a build may use. */
    static List<TableName> names(DbtNode model) {
        return List.of(model.relation(), beside(model, TEMPORARY), beside(model, BACKUP));
    }

    private static TableName beside(DbtNode model, String suffix) {
        return model.relation().namespace().relation(model.relation().table() + suffix);
    }

    static TableName temporary(DbtNode model) {
        return beside(model, TEMPORARY);
    }

    TableName temporary() {
        return temporary(model);
    }

    void run() throws ModelSession.Failure {
        switch (model.materialized()) {
            case "view" -> view();
            case "materialized_view" -> materializedView();
            case "incremental" -> incremental();
            default -> table();
        }
        persistDocs();
    }

    private boolean exists(ListingCatalog.Kind kind) {
        return existing.equals(Optional.of(kind));
    }

    private boolean isFullRefresh() {
        return model.config("full_refresh").asBoolean();
    }

    private void view() throws ModelSession.Failure {
        if (!exists(ListingCatalog.Kind.VIEW)) {
            dropExisting();
        }
        createView(model.relation());
    }

    private void materializedView() throws ModelSession.Failure {
        if (exists(ListingCatalog.Kind.MATERIALIZED_VIEW) && !isFullRefresh()) {
            session.send("REFRESH MATERIALIZED VIEW " + session.name(model.relation()));
            return;
        }
        session.send("CREATE MATERIALIZED VIEW " + session.name(existing.isPresent() ? temporary() : model.relation())
                + (model.has("grace_period")
                        ? " GRACE PERIOD " + model.config("grace_period").asText()
                        : "")
                + properties("") + " AS\n" + code);
        if (existing.isPresent()) {
            swap(existing.get(), ListingCatalog.Kind.MATERIALIZED_VIEW);
        }
    }

    private void incremental() throws ModelSession.Failure {
        if (existing.isEmpty() || exists(ListingCatalog.Kind.VIEW)) {
            dropExisting();
            createTable("CREATE TABLE", model.relation());
        } else if (isFullRefresh()) {
            table();
        } else {
            new IncrementalBuild(this).run();
        }
    }

    private void table() throws ModelSession.Failure {
        switch (model.config("on_table_exists").asText()) {
            case "drop" -> {
                dropExisting();
                createTable("CREATE TABLE", model.relation());
            }
            case "replace" -> createTable("CREATE OR REPLACE TABLE", model.relation());
            case "skip" -> createTable("CREATE TABLE IF NOT EXISTS", model.relation());
            default -> {
                createTable("CREATE TABLE", existing.isPresent() ? temporary() : model.relation());
                if (existing.isPresent()) {
                    swap(existing.get(), ListingCatalog.Kind.TABLE);
                }
            }
        }
    }

    private void swap(ListingCatalog.Kind old, ListingCatalog.Kind built) throws ModelSession.Failure {
        TableName backup = beside(model, BACKUP);
        session.send(
                "ALTER " + words(old) + " " + session.name(model.relation()) + " RENAME TO " + session.name(backup));
        session.send("ALTER " + words(built) + " " + session.name(temporary()) + " RENAME TO "
                + session.name(model.relation()));
        session.drop(old, backup);
    }

    private void dropExisting() throws ModelSession.Failure {
        if (existing.isPresent()) {
            session.drop(existing.get(), model.relation());
        }
    }

    private static String words(ListingCatalog.Kind kind) {
        return kind.name().replace('_', ' ');
    }

    void createView(TableName view) throws ModelSession.Failure {
        if (model.hasContract()) {
            new Contract(model, session).check(code);
        }
        session.send(defineView(view, code));
    }

    private String defineView(TableName view, String query) {
        String security = model.config("view_security").asText().equals("invoker") ? "INVOKER" : "DEFINER";
        return "CREATE OR REPLACE VIEW " + session.name(view) + " SECURITY " + security + " AS\n" + query;
    }

    /**
     * The copy's catalog takes only Iceberg's types in a view, while Hive's and Glue's take all, such as {@code timestamp(3)}. If the
     * deployed query has such a type, then production's catalog takes it.
     */
    boolean needsTableForView() {
        return deployedCode.isPresent()
                && session.isNotSupported(
                        defineView(temporary(), deployedCode.get()), "DROP VIEW " + session.name(temporary()));
    }

    private void createTable(String verb, TableName table) throws ModelSession.Failure {
        session.sendWrite(fill(verb, table, ""));
    }

    /** For the new rows of an incremental model. */
    void createTemporaryTable() throws ModelSession.Failure {
        session.send(fill("CREATE TABLE", temporary(), TEMPORARY));
    }

    /** Gives the statement that fills a new table. With a contract, the table is first created empty. */
    private String fill(String verb, TableName table, String folderSuffix) throws ModelSession.Failure {
        String create = verb + " " + session.name(table);
        String options = (model.persistsDocs("relation") && !model.description().isEmpty()
                        ? " COMMENT " + session.string(model.description())
                        : "")
                + properties(folderSuffix);
        if (!model.hasContract()) {
            return create + options + " AS (\n" + code + "\n)";
        }
        Contract contract = new Contract(model, session);
        contract.check(code);
        session.send(create + " " + contract.definitions() + options);
        return "INSERT INTO " + session.name(table) + " (" + contract.select(code) + ")";
    }

    /** Each value is SQL, as the project wrote it. */
    private String properties(String folderSuffix) {
        Map<String, String> properties = new LinkedHashMap<>();
        model.config("properties")
                .forEachEntry(
                        (key, value) -> properties.put(key, value.isValueNode() ? value.asText() : value.toString()));
        Map.of("file_format", "format", "table_format", "type").forEach((setting, key) -> {
            if (model.has(setting)) {
                properties.put(key, session.string(model.config(setting).asText()));
            }
        });
        properties.computeIfPresent("location", (_, location) -> location.replaceFirst("'$", folderSuffix + "'"));
        return properties.isEmpty()
                ? ""
                : " WITH (" + Joiner.on(", ").withKeyValueSeparator(" = ").join(properties) + ")";
    }

    private void persistDocs() throws ModelSession.Failure {
        if (model.materialized().equals("materialized_view")) {
            return;
        }
        String name = session.name(model.relation());
        if (model.persistsDocs("relation") && !model.description().isEmpty()) {
            session.send("COMMENT ON " + (model.materialized().equals("view") ? "VIEW " : "TABLE ") + name + " IS "
                    + session.string(model.description()));
        }
        if (model.persistsDocs("columns") && !model.columns().isEmpty()) {
            Set<String> present = session.columnsOf(model.relation()).keySet();
            for (JsonNode column : model.columns()) {
                String own = column.path("name").asText().toLowerCase(Locale.ROOT);
                String text = column.path("description").asText("");
                if (present.contains(own)) {
                    session.send("COMMENT ON COLUMN " + name + "." + session.identifier(own) + " IS "
                            + (text.isEmpty() ? "NULL" : session.string(text)));
                }
            }
        }
    }
}

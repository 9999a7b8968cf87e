package dev.fieldproof.catalog;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Asks Trino where tables keep their metadata. */
public final class TableFinder {
    private final TrinoSession session;
    private final Catalog catalog;

    public TableFinder(TrinoSession session) {
        this.session = session;
        this.catalog = new Catalog(session);
    }

    /**
     * Gives {@link Catalog.Found} or {@link Catalog.Failed}.
     *
     * @throws UsageException if the name is a view's or nobody's
     */
    public Catalog.Lookup find(TableName name) {
        Catalog.Lookup lookup = catalog.locate(name);
        if (lookup instanceof Catalog.Found) {
            return lookup;
        }
        List<Catalog.Relation> relations = relations(name.catalog(), name.schema());
        if (relations.contains(new Catalog.Relation(name, true))) {
            throw new UsageException("Cannot use " + name + ": it is a view; name the table under it");
        }
        if (lookup instanceof Catalog.Absent) {
            List<String> tables = relations.stream()
                    .filter(relation -> !relation.isView())
                    .map(relation -> relation.name().table())
                    .filter(table -> !table.equals(name.table()))
                    .toList();
            throw new UsageException(
                    "Cannot find the Iceberg table " + name + ": " + Words.suggestion(name.table(), tables));
        }
        return lookup;
    }

    /** A schema's tables by name. Views, materialized or not, have no files of their own and are passed over. */
    public Map<TableName, Catalog.Lookup> findAll(String catalogName, String schema) {
        Map<TableName, Catalog.Lookup> tables = new LinkedHashMap<>();
        for (Catalog.Relation relation : relations(catalogName, schema)) {
            Catalog.Lookup lookup = relation.isView() ? new Catalog.Absent() : catalog.locate(relation.name());
            if (!(lookup instanceof Catalog.Absent)) {
                tables.put(relation.name(), lookup);
            }
        }
        return tables;
    }

    private List<Catalog.Relation> relations(String catalogName, String schema) {
        requireAmong("catalog", catalogName, "", "SHOW CATALOGS");
        requireAmong(
                "schema", schema, " in the catalog " + catalogName, "SHOW SCHEMAS FROM " + Sql.identifier(catalogName));
        return catalog.relations(catalogName, schema.toLowerCase(Locale.ROOT));
    }

    private void requireAmong(String kind, String name, String place, String listing) {
        List<String> names = session.require(listing).stream()
                .map(row -> row.getFirst().text())
                .toList();
        if (!names.contains(name.toLowerCase(Locale.ROOT))) {
            throw new UsageException("Cannot find the " + kind + " " + Words.quoted(name) + place + ": "
                    + Words.suggestion(name, names));
        }
    }
}

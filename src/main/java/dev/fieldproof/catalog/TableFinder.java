package dev.fieldproof.catalog;

import com.google.common.collect.Maps;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the tables that a user named, and says what is wrong with a name that leads to none. */
public record TableFinder(ListingCatalog catalog) {
    /**
     * Never gives {@link Catalog.Absent}.
     *
     * @throws UsageException if the name is a view's or nobody's
     */
    public Catalog.Lookup find(TableName name) {
        Catalog.Lookup lookup = catalog.locate(name);
        if (lookup instanceof Catalog.Found) {
            return lookup;
        }
        List<ListingCatalog.Relation> relations = relations(name.namespace());
        if (relations.stream()
                .anyMatch(relation -> relation.name().equals(name) && relation.kind() != ListingCatalog.Kind.TABLE)) {
            throw new UsageException("Cannot use " + name + ": it is a view; name the table under it");
        }
        if (lookup instanceof Catalog.Absent) {
            List<String> others = tables(relations)
                    .map(TableName::table)
                    .filter(table -> !table.equals(name.table()))
                    .toList();
            throw new UsageException(
                    "Cannot find the Iceberg table " + name + ": " + Words.suggestion(name.table(), others));
        }
        return lookup;
    }

    /** A schema's tables by name. Views, materialized or not, have no files of their own and are passed over. */
    public Map<TableName, Catalog.Lookup> findAll(Namespace schema) {
        return Maps.filterValues(
                Maps.toMap(tables(relations(schema)).iterator(), catalog::locate),
                lookup -> !(lookup instanceof Catalog.Absent));
    }

    private static Stream<TableName> tables(List<ListingCatalog.Relation> relations) {
        return relations.stream()
                .filter(relation -> relation.kind() == ListingCatalog.Kind.TABLE)
                .map(ListingCatalog.Relation::name);
    }

    private List<ListingCatalog.Relation> relations(Namespace schema) {
        requireAmong("catalog", schema.catalog(), "", catalog.catalogs());
        requireAmong(
                "schema", schema.schema(), " in the catalog " + schema.catalog(), catalog.schemas(schema.catalog()));
        return catalog.relations(schema);
    }

    private static void requireAmong(String kind, String name, String place, List<String> names) {
        if (!names.contains(name)) {
            throw new UsageException("Cannot find the " + kind + " " + Words.quoted(name) + place + ": "
                    + Words.suggestion(name, names));
        }
    }
}

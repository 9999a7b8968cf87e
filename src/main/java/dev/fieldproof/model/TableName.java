package dev.fieldproof.model;

import java.util.List;
import java.util.Locale;

/** A table's or view's full name. Trino keeps names in lower case, whether they were quoted or not. */
public record TableName(String catalog, String schema, String table) {
    public TableName {
        catalog = catalog.toLowerCase(Locale.ROOT);
        schema = schema.toLowerCase(Locale.ROOT);
        table = table.toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return new FieldPath(List.of(catalog, schema, table)).toString();
    }
}

package dev.fieldproof.model;

import java.util.List;
import java.util.Optional;

/** The catalog and schema that short names are in. */
public record Namespace(String catalog, String schema) {

    /** Reads {@code table}, {@code schema.table} or {@code catalog.schema.table}, with SQL's quotes. */
    public Optional<TableName> table(String text) {
        return FieldPath.parse(text).filter(path -> path.names().size() <= 3).map(path -> table(path.names()));
    }

    public TableName relation(String name) {
        return new TableName(catalog, schema, name);
    }

    public TableName table(List<String> parts) {
        int size = parts.size();
        return new TableName(
                size > 2 ? String.join(".", parts.subList(0, size - 2)) : catalog,
                size > 1 ? parts.get(size - 2) : schema,
                parts.getLast());
    }
}

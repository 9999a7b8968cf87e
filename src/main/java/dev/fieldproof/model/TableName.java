package dev.fieldproof.model;

import java.util.List;
import java.util.function.UnaryOperator;

/** A table's or view's full name. */
public record TableName(String catalog, String schema, String table) {
    public Namespace namespace() {
        return new Namespace(catalog, schema);
    }

    /** The table itself, for the name of one of its metadata tables, such as {@code orders$files}. */
    public TableName owner() {
        return new TableName(catalog, schema, table.replaceFirst("\\$\\w+$", ""));
    }

    public TableName map(UnaryOperator<String> part) {
        return new TableName(part.apply(catalog), part.apply(schema), part.apply(table));
    }

    @Override
    public String toString() {
        return new FieldPath(List.of(catalog, schema, table)).toString();
    }
}

package dev.fieldproof.model;

import java.util.List;
import java.util.OptionalInt;

/** One level of a table's {@code schema.name-mapping.default}, which gives ids to columns that have none. */
public record NameMapping(List<Entry> entries) {
    public static final NameMapping NONE = new NameMapping(List.of());

    public record Entry(String name, OptionalInt id, NameMapping nested) {}

    public NameMapping {
        entries = List.copyOf(entries);
    }

    /** The mapping that matches these fields by their present names. */
    public static NameMapping of(List<Field> fields) {
        return new NameMapping(fields.stream()
                .map(field -> new Entry(field.name(), OptionalInt.of(field.id()), of(field.children())))
                .toList());
    }

    /** The columns with the ids that this mapping gives to those that lack one. */
    public List<Column> apply(List<Column> columns) {
        return columns.stream()
                .map(column -> Names.find(entries, Entry::name, column.name())
                        .map(entry -> new Column(
                                column.id().isPresent() ? column.id() : entry.id(),
                                column.name(),
                                column.type(),
                                column.physicalType(),
                                entry.nested().apply(column.children())))
                        .orElse(column))
                .toList();
    }
}

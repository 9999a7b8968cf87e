package dev.fieldproof.impact;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One way in which a table's definition has changed.
 *
 * @param subject the column or the property; empty for what the table has once
 * @param before empty if there was none; so is {@code after}
 */
public record DefinitionChange(
        Aspect aspect, Optional<String> subject, Optional<String> before, Optional<String> after) {
    public enum Aspect {
        COLUMN,
        NULLABILITY,
        COMMENT,
        DEFAULT,
        IDENTIFIER_FIELDS,
        PARTITIONING,
        SORT_ORDER,
        FORMAT_VERSION,
        PROPERTY
    }

    private static final String COMMENT = "comment";

    private record Key(Aspect aspect, Optional<String> subject) {}

    /** Columns are matched by name, as consumers know them. */
    public static List<DefinitionChange> between(Metadata before, Metadata after) {
        Map<Key, String> was = parts(before);
        Map<Key, String> is = parts(after);
        List<DefinitionChange> changes = new ArrayList<>();
        for (Key key : Sets.union(was.keySet(), is.keySet())) {
            Key column = new Key(Aspect.COLUMN, key.subject());
            // A column that comes or goes is said once.
            boolean implied = key.aspect() != Aspect.COLUMN
                    && key.aspect() != Aspect.PROPERTY
                    && was.containsKey(column) != is.containsKey(column);
            if (!implied && !Objects.equals(was.get(key), is.get(key))) {
                changes.add(new DefinitionChange(
                        key.aspect(),
                        key.subject(),
                        Optional.ofNullable(was.get(key)),
                        Optional.ofNullable(is.get(key))));
            }
        }
        changes.sort(Comparator.comparing(DefinitionChange::aspect));
        return changes;
    }

    private static Map<Key, String> parts(Metadata table) {
        Map<Key, String> parts = new LinkedHashMap<>();
        for (Field field : table.schema().fields()) {
            Optional<String> name = Optional.of(field.path().toString().toLowerCase(Locale.ROOT));
            parts.put(new Key(Aspect.COLUMN, name), field.type().toString());
            if (field.required()) {
                parts.put(new Key(Aspect.NULLABILITY, name), "NOT NULL");
            }
            // A default is a value, which the output must not show.
            if (!field.writeDefault().isNull()) {
                parts.put(new Key(Aspect.DEFAULT, name), "a default");
            }
            Optional.ofNullable(table.declared().comments().get(field.id()))
                    .ifPresent(comment -> parts.put(new Key(Aspect.COMMENT, name), Value.quote(comment)));
        }
        parts.put(
                new Key(Aspect.IDENTIFIER_FIELDS, Optional.empty()),
                describe(
                        table,
                        table.declared().identifierIds().stream()
                                .sorted()
                                .map(id -> new Metadata.Transformed(id, "identity"))
                                .toList()));
        parts.put(
                new Key(Aspect.PARTITIONING, Optional.empty()),
                describe(table, table.spec().fields()));
        table.sortOrders().stream()
                .filter(order -> order.id() == table.declared().sortOrderId())
                .forEach(order ->
                        parts.put(new Key(Aspect.SORT_ORDER, Optional.empty()), describe(table, order.fields())));
        parts.put(new Key(Aspect.FORMAT_VERSION, Optional.empty()), Integer.toString(table.formatVersion()));
        table.properties()
                .forEach((key, value) -> parts.put(
                        key.equals(COMMENT)
                                ? new Key(Aspect.COMMENT, Optional.empty())
                                : new Key(Aspect.PROPERTY, Optional.of(key)),
                        Value.quote(value)));
        parts.values().removeIf(String::isEmpty);
        return parts;
    }

    private static String describe(Metadata table, List<Metadata.Transformed> fields) {
        return fields.stream()
                .filter(field -> !field.transform().equals("void"))
                .map(field -> {
                    String column = table.lastKnown(field.sourceId())
                            .map(known -> known.path().toString())
                            .orElse("a dropped column");
                    return field.transform().equals("identity") ? column : field.transform() + "(" + column + ")";
                })
                .collect(joining(", "));
    }

    /** Whether the table had something that it lacks now. Columns have verdicts of their own. */
    public boolean isLoss() {
        return switch (aspect) {
            case COLUMN -> false;
            case FORMAT_VERSION ->
                after.map(Integer::valueOf).orElse(0)
                        < before.map(Integer::valueOf).orElse(0);
            case NULLABILITY, COMMENT, DEFAULT, IDENTIFIER_FIELDS, PARTITIONING, SORT_ORDER, PROPERTY ->
                before.isPresent();
        };
    }

    /** As in {@code partitioning: from day to none}. */
    public String describe() {
        String none = aspect == Aspect.NULLABILITY ? "nullable" : "none";
        String what = Words.key(aspect).replace('_', ' ')
                + subject.map(name -> (aspect == Aspect.COLUMN || aspect == Aspect.PROPERTY ? " " : " of ") + name)
                        .orElse("");
        if (aspect == Aspect.COLUMN && (before.isEmpty() || after.isEmpty())) {
            return what + after.map(type -> ": new, of type " + type).orElse(": gone");
        }
        return what + ": from " + before.orElse(none) + " to " + after.orElse(none);
    }
}

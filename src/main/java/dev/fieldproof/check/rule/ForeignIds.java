package dev.fieldproof.check.rule;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A footer's ids cannot be this table's, as when another table's files were added to it. */
final class ForeignIds implements ColumnRule {
    @Override
    public String id() {
        return "foreign-ids";
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    @Override
    public String message(String details) {
        return "files give this id to " + details + "; they seem to be another table's";
    }

    @Override
    public Stream<Occurrence> look(FileGroup group) {
        SchemaHistory history = new SchemaHistory(group.table());
        return group.footerIds()
                .flatMap(
                        held -> objection(held, group, history)
                                .map(detail -> new Occurrence(held.id(), history.path(held), detail))
                                .stream());
    }

    private static Optional<String> objection(FileGroup.Held held, FileGroup group, SchemaHistory history) {
        String name = Words.quoted(held.column().name());
        if (held.id() > group.table().lastColumnId()) {
            return Optional.of(name + ", above the table's last column id ("
                    + group.table().lastColumnId() + ")");
        }
        List<Field> forms = history.forms(held.id());
        Type stored = held.column().type();
        if (!forms.isEmpty() && forms.stream().noneMatch(field -> canHold(stored, field.type()))) {
            return Optional.of(name + " of type " + stored + ", which cannot be read as "
                    + forms.getLast().type());
        }
        return !history.knowsName(held) && history.isCompleteFor(group)
                ? Optional.of(name + ", a name that the field never had")
                : Optional.empty();
    }

    private static boolean canHold(Type stored, Type field) {
        return stored.equals(field)
                || stored.isNarrowerThan(field)
                || encoding(stored).equals(encoding(field));
    }

    /** Writers leave annotations out, and INT96 does not say whether it has a time zone. */
    private static Type encoding(Type type) {
        return switch (type.kind()) {
            case STRING, UUID, FIXED, BINARY, GEOMETRY, GEOGRAPHY -> Type.of(Type.Kind.BINARY);
            case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS -> Type.of(Type.Kind.TIMESTAMP);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, DECIMAL, DATE, TIME, VARIANT, UNKNOWN, STRUCT, LIST, MAP -> type;
        };
    }
}

package dev.fieldproof.impact;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Names;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What a script gets that opens Parquet files and finds columns by name or by position. */
record ScriptImpact(TableConsumer script) {
    /** The column that the script takes for a field, if it finds one. */
    private record Sighting(Field field, Optional<Column> column) {}

    /** A script that follows {@code schema}, on a file that is there already. */
    List<Assessment.Reason> onOldFile(Schema schema, List<Column> file) {
        return look(schema.columns(), file, Type.Kind.STRUCT)
                .flatMap(sighting -> {
                    Field field = sighting.field();
                    if (sighting.column().isPresent()) {
                        return judge(field, sighting.column().get(), "old");
                    }
                    Optional<Column> elsewhere = Column.withId(file, field.id());
                    if (elsewhere.isPresent()) {
                        return reason(
                                field,
                                Verdict.BREAKS,
                                "old files have no " + place(field) + "; they hold field " + field.id() + " as "
                                        + elsewhere.get().name());
                    }
                    return field.initialDefault().isNull()
                            ? reason(field, Verdict.CAUTION, "old files have no " + place(field))
                            : reason(
                                    field,
                                    Verdict.BREAKS,
                                    "old files have no " + place(field) + ", where the table shows its default");
                })
                .toList();
    }

    /** A script that still follows {@code before}, on the next file that is written. */
    List<Assessment.Reason> onNewFile(Schema before, Schema after) {
        return look(before.columns(), columns(after.columns()), Type.Kind.STRUCT)
                .flatMap(sighting -> {
                    Field field = sighting.field();
                    // A column that was dropped and added again under its name is lost rather than mistaken for
                    // another.
                    Optional<Column> found = sighting.column()
                            .filter(column -> !(column.name().equals(field.name())
                                    && after.field(field.id()).isEmpty()
                                    && before.field(column.id().orElseThrow()).isEmpty()));
                    return found.map(column -> judge(field, column, "new"))
                            .orElseGet(() -> reason(
                                    field,
                                    Verdict.BREAKS,
                                    sighting.column().isPresent()
                                            ? "in new files, " + place(field) + " is a new field"
                                            : "new files have no " + place(field)));
                })
                .toList();
    }

    private Stream<Sighting> look(List<Field> fields, List<Column> columns, Type.Kind parent) {
        return fields.stream().flatMap(field -> {
            Optional<Column> column = script == TableConsumer.BY_NAME && parent == Type.Kind.STRUCT
                    ? columns.stream()
                            .filter(candidate -> Names.isWrittenAs(field.name(), candidate.name()))
                            .findFirst()
                    : columns.stream().skip(field.position() - 1L).findFirst();
            Stream<Sighting> inside =
                    column.filter(found -> isSame(field, found) && found.type().equals(field.type())).stream()
                            .flatMap(found -> look(
                                    field.children(),
                                    found.children(),
                                    field.type().kind()));
            return Stream.concat(Stream.of(new Sighting(field, column)), inside);
        });
    }

    private Stream<Assessment.Reason> judge(Field field, Column column, String age) {
        if (!isSame(field, column)) {
            String other = column.id().isPresent() ? "field " + column.id().getAsInt() : column.name();
            return reason(
                    field,
                    Verdict.WRONG_DATA,
                    "in " + age + " files, " + place(field) + " is " + other + ", not field " + field.id());
        }
        if (column.type().equals(field.type())) {
            return Stream.empty();
        }
        boolean convertible =
                column.type().isNarrowerThan(field.type()) || field.type().isNarrowerThan(column.type());
        return reason(
                field,
                convertible ? Verdict.CAUTION : Verdict.BREAKS,
                "in " + age + " files, " + place(field) + " is " + column.type() + ", not " + field.type());
    }

    private static boolean isSame(Field field, Column column) {
        return column.id().isPresent()
                ? column.hasId(field.id())
                : column.name().equalsIgnoreCase(field.name());
    }

    private String place(Field field) {
        if (script == TableConsumer.BY_NAME) {
            return field.path().toString();
        }
        return "column " + field.position()
                + (field.path().names().size() > 1 ? " of " + field.path().parent() : "");
    }

    private Stream<Assessment.Reason> reason(Field field, Verdict verdict, String message) {
        return Stream.of(Assessment.Reason.of(script, field, verdict, message));
    }

    private static List<Column> columns(List<Field> fields) {
        return fields.stream()
                .map(field -> Column.planned(
                        OptionalInt.of(field.id()), field.name(), field.type(), columns(field.children())))
                .toList();
    }
}

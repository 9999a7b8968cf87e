package dev.fieldproof.impact;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Names;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What a script gets that opens data files and finds columns by name or by position. */
record ScriptImpact(TableName table, TableConsumer script) {
    /** The column that the script takes for a field, if it finds one. */
    private record Match(Field field, Optional<Column> column) {}

    /** A script that follows {@code schema}, on a file that is there already. */
    List<Impact> onOldFile(Schema schema, List<Column> file) {
        ListMultimap<OptionalInt, Column> byId =
                Multimaps.index(Column.flatten(file).iterator(), Column::id);
        return look(schema.columns(), file, Type.Kind.STRUCT)
                .flatMap(match -> {
                    Field field = match.field();
                    if (match.column().isPresent()) {
                        return judge(field, match.column().get(), Cause.Age.OLD);
                    }
                    List<Column> elsewhere = byId.get(OptionalInt.of(field.id()));
                    if (!elsewhere.isEmpty()) {
                        return impact(field, Verdict.BREAKS, new Cause.ColumnElsewhere(elsewhere.getFirst()));
                    }
                    return impact(
                            field,
                            field.initialDefault().isNull() ? Verdict.CAUTION : Verdict.BREAKS,
                            new Cause.NoColumn(Cause.Age.OLD));
                })
                .toList();
    }

    /** A script that still follows {@code before}, on the next file that is written. */
    List<Impact> onNewFile(Schema before, Schema after) {
        return look(before.columns(), Column.of(after.columns()), Type.Kind.STRUCT)
                .flatMap(match -> {
                    Field field = match.field();
                    if (match.column().isEmpty()) {
                        return impact(field, Verdict.BREAKS, new Cause.NoColumn(Cause.Age.NEW));
                    }
                    Column column = match.column().get();
                    // A column that was dropped and added again under its name is lost rather than mistaken for
                    // another.
                    boolean recreated = column.name().equals(field.name())
                            && after.field(field.id()).isEmpty()
                            && before.field(column.id().orElseThrow()).isEmpty();
                    return recreated
                            ? impact(field, Verdict.BREAKS, new Cause.ColumnRecreated())
                            : judge(field, column, Cause.Age.NEW);
                })
                .toList();
    }

    private Stream<Match> look(List<Field> fields, List<Column> columns, Type.Kind parent) {
        return fields.stream().flatMap(field -> {
            Optional<Column> column = script.equals(TableConsumer.BY_NAME) && parent == Type.Kind.STRUCT
                    ? columns.stream()
                            .filter(candidate -> Names.isWrittenAs(field.name(), candidate.name()))
                            .findFirst()
                    : columns.stream().skip(field.position() - 1L).findFirst();
            Stream<Match> inside = column.stream()
                    .filter(found -> found.holds(field) && found.type().equals(field.type()))
                    .flatMap(found -> look(
                            field.children(), found.children(), field.type().kind()));
            return Stream.concat(Stream.of(new Match(field, column)), inside);
        });
    }

    private Stream<Impact> judge(Field field, Column column, Cause.Age files) {
        if (!column.holds(field)) {
            return impact(field, Verdict.WRONG_DATA, new Cause.OtherColumn(files, column));
        }
        if (column.type().equals(field.type())) {
            return Stream.empty();
        }
        boolean convertible =
                column.type().isNarrowerThan(field.type()) || field.type().isNarrowerThan(column.type());
        return impact(field, convertible ? Verdict.CAUTION : Verdict.BREAKS, new Cause.OtherType(files, column.type()));
    }

    private Stream<Impact> impact(Field field, Verdict verdict, Cause cause) {
        return Stream.of(new Impact(table, script, Optional.of(field), verdict, cause));
    }
}

package dev.fieldproof.engine.trino;

import static dev.fieldproof.engine.trino.Ast.sql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Type;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.LambdaArgumentDeclaration;
import io.trino.sql.tree.LambdaExpression;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Expressions on values of any type. Two values have the same text here if they have the same hash in a {@code RowDigest}. */
final class ValueSql {
    /** How a value's text is made. */
    enum Spelling {
        EXACT,
        /** With floating-point numbers rounded. */
        ROUNDED,
        /** The same in every type that can hold the value. */
        LOOSE
    }

    private ValueSql() {}

    /** NULL for NULL. The fields of a struct that is not inside a list or a map are compared by themselves. */
    static Expression text(Expression value, Column column, Spelling spelling) {
        return column.type().kind() == Type.Kind.STRUCT
                ? sql("IF(_1 IS NOT NULL, '')", value)
                : text(value, column, spelling, 0);
    }

    private static Expression text(Expression value, Column column, Spelling spelling, int depth) {
        Identifier item = Ast.name("item" + depth);
        List<Column> children = column.children();
        BiFunction<Expression, Integer, Expression> field =
                (struct, i) -> text(Ast.field(struct, i), children.get(i), spelling, depth + 1);
        Expression plain = sql("CAST(_1 AS varchar)", value);
        return switch (column.type().kind()) {
            case STRUCT ->
                sql(
                        "IF(_1 IS NOT NULL, json_format(CAST(array_sort(filter(_2, named -> named IS NOT NULL)) AS json)))",
                        value,
                        Ast.array(IntStream.range(0, children.size())
                                .mapToObj(i -> sql(
                                        "concat(_1, _2)",
                                        Ast.string(children.get(i).name().toLowerCase(Locale.ROOT) + "="),
                                        field.apply(value, i)))
                                .toList()));
            case LIST -> json(transform(value, item, text(item, children.getFirst(), spelling, depth + 1)));
            case MAP ->
                json(sql(
                        "array_sort(_1)",
                        transform(
                                sql("map_entries(_1)", value),
                                item,
                                json(Ast.array(List.of(field.apply(item, 0), field.apply(item, 1)))))));
            case BOOLEAN, INT, LONG, DATE, UUID -> plain;
            case STRING ->
                spelling == Spelling.LOOSE
                        ? sql(
                                "IF(regexp_like(_1, _2), _3, _4)",
                                plain,
                                Ast.string(ColumnPair.SCIENTIFIC),
                                decimal(sql("TRY_CAST(_1 AS double)", plain)),
                                trimmed(plain))
                        : plain;
            case DECIMAL, TIME, TIMESTAMP, TIMESTAMP_NS -> trimmed(plain);
            case TIMESTAMPTZ, TIMESTAMPTZ_NS -> trimmed(sql("CAST(at_timezone(_1, 'UTC') AS varchar)", value));
            case FLOAT, DOUBLE ->
                switch (spelling) {
                    case EXACT -> sql("CAST(CAST(_1 AS double) AS varchar)", value);
                    case ROUNDED ->
                        sql(
                                "IF(_1 IS NOT NULL, format(_2, CAST(_1 AS double)))",
                                value,
                                Ast.string("%." + (ColumnPair.QUERY_DIGITS - 1) + "e"));
                    case LOOSE -> decimal(value);
                };
            case FIXED, BINARY -> sql("lower(to_hex(_1))", value);
            case VARIANT -> json(value);
            case GEOMETRY, GEOGRAPHY -> sql("ST_AsText(_1)", value);
            case UNKNOWN -> sql("IF(_1 IS NOT NULL, format('%s', _1))", value);
        };
    }

    /** For two values of one type. To SQL, the two floating-point zeros are equal. */
    static Expression differs(Expression one, Expression other, Column column) {
        boolean hasFloats = Column.flatten(List.of(column))
                .map(part -> part.type().kind())
                .anyMatch(kind -> kind == Type.Kind.FLOAT || kind == Type.Kind.DOUBLE);
        return hasFloats
                ? sql("_1 IS DISTINCT FROM _2", text(one, column, Spelling.EXACT), text(other, column, Spelling.EXACT))
                : sql("_1 IS DISTINCT FROM _2", one, other);
    }

    /** How many NULLs lie inside a value. */
    static Expression innerNulls(Expression value, Column column) {
        return innerNulls(value, column, 0);
    }

    private static Expression innerNulls(Expression value, Column column, int depth) {
        Identifier item = Ast.name("item" + depth);
        BiFunction<Expression, Column, Expression> nulls =
                (inner, type) -> sql("IF(_1 IS NULL, 1, _2)", inner, innerNulls(inner, type, depth + 1));
        List<Column> children = column.children();
        return switch (column.type().kind()) {
            case STRUCT ->
                IntStream.range(0, children.size())
                        .mapToObj(i -> nulls.apply(Ast.field(value, i), children.get(i)))
                        .reduce(Ast.number(0), (sum, next) -> sql("_1 + _2", sum, next));
            case LIST, MAP ->
                sql(
                        "coalesce(reduce(_1, BIGINT '0', (total, next) -> total + next, total -> total), 0)",
                        transform(
                                column.type().kind() == Type.Kind.MAP ? sql("map_values(_1)", value) : value,
                                item,
                                nulls.apply(item, children.getLast())));
            default -> Ast.number(0);
        };
    }

    /** A value of one version of a field as a later version gives it. Fields inside it are found by id. */
    static Expression evolved(Expression value, Field was, Field is) {
        return evolved(value, was, is, 0);
    }

    private static Expression evolved(Expression value, Field was, Field is, int depth) {
        if (was.fullType().equals(is.fullType())
                && was.flatten()
                        .map(Field::id)
                        .toList()
                        .equals(is.flatten().map(Field::id).toList())) {
            return value;
        }
        Identifier item = Ast.name("item" + depth);
        Function<Expression, Expression> fields = struct -> Ast.row(Lists.transform(is.children(), child -> {
            int index = Iterables.indexOf(was.children(), old -> old.id() == child.id());
            return index < 0
                    ? Ast.constant(child.initialDefault(), child)
                    : evolved(Ast.field(struct, index), was.children().get(index), child, depth + 1);
        }));
        return switch (is.type().kind()) {
            case STRUCT -> sql("IF(_1 IS NOT NULL, _2)", value, Ast.cast(fields.apply(value), is));
            case LIST ->
                transform(
                        value,
                        item,
                        evolved(item, was.children().getFirst(), is.children().getFirst(), depth + 1));
            case MAP -> sql("map_from_entries(_1)", transform(sql("map_entries(_1)", value), item, fields.apply(item)));
            default -> Ast.cast(value, is);
        };
    }

    /** The same for two rows if they are in the same partition. A bucket is drawn by another hash, which fills as many. */
    static Expression partition(Metadata table, Function<Field, Expression> columns) {
        List<Column> schema = Column.of(table.schema().columns());
        List<Expression> parts = Lists.newArrayList(Ast.TRUE);
        for (Metadata.Transformed field : table.spec().fields()) {
            Accessor.toId(schema, field.sourceId())
                    .ifPresent(source -> parts.add(transformed(
                            Ast.follow(
                                    columns.apply(table.schema()
                                            .columns()
                                            .get(source.indexes().getFirst())),
                                    source),
                            source.column(),
                            field.transform())));
        }
        return Ast.row(parts);
    }

    private static Expression transformed(Expression value, Column column, String transform) {
        List<String> words =
                Splitter.on(CharMatcher.anyOf("[]")).omitEmptyStrings().splitToList(transform);
        Supplier<Expression> width = () -> Ast.number(Long.parseLong(words.getLast()));
        return switch (words.getFirst()) {
            case "void" -> Ast.TRUE;
            case "year", "month", "day", "hour" -> sql("date_trunc(_1, _2)", Ast.string(transform), value);
            case "bucket" -> sql("crc32(xxhash64(to_utf8(_1))) % _2", text(value, column, Spelling.EXACT), width.get());
            case "truncate" ->
                switch (column.type().kind()) {
                    case STRING, BINARY -> sql("substr(_1, 1, _2)", value, width.get());
                    default ->
                        sql(
                                "floor(_1 * power(10, _3) / _2)",
                                value,
                                width.get(),
                                Ast.number(column.type().scale()));
                };
            default -> value;
        };
    }

    private static Expression transform(Expression array, Identifier item, Expression body) {
        return sql(
                "transform(_1, _2)",
                array,
                new LambdaExpression(Ast.AT, List.of(new LambdaArgumentDeclaration(Ast.AT, item)), body));
    }

    private static Expression json(Expression value) {
        return sql("json_format(CAST(_1 AS json))", value);
    }

    private static Expression decimal(Expression floatingPoint) {
        Expression rounded = sql("TRY_CAST(_1 AS decimal(38, " + ColumnPair.PLACES + "))", floatingPoint);
        return trimmed(sql(
                "IF(_2 IS NULL OR (abs(_1) < " + ColumnPair.TINY
                        + " AND _2 <> _1), CAST(_1 AS varchar), CAST(_2 AS varchar))",
                floatingPoint,
                rounded));
    }

    private static Expression trimmed(Expression text) {
        return sql(
                "regexp_replace(regexp_replace(_1, _2, '$1$2'), _3, '$1')",
                text,
                Ast.string(ColumnPair.PADDING),
                Ast.string(ColumnPair.MIDNIGHT));
    }
}

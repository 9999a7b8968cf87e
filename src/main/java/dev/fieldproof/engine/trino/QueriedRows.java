package dev.fieldproof.engine.trino;

import static dev.fieldproof.engine.trino.Ast.sql;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import dev.fieldproof.model.Value;
import io.trino.sql.QueryUtil;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Relation;
import io.trino.sql.tree.Unnest;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Rows before and after, compared by queries that return only counts and checksums. */
final class QueriedRows implements RowSets {
    private static final Identifier NET = Ast.name("net");
    private static final Identifier BEFORE = Ast.name("rows_before");
    private static final Identifier AFTER = Ast.name("rows_after");

    private final NamedQueries queries;
    private final Side before;
    private final Side after;
    private final List<ColumnPair> columns;
    private final ValueSql.Spelling spelling;

    /** @param width how many columns the relation has */
    record Side(Relation relation, int width) {}

    QueriedRows(NamedQueries queries, Side before, Side after, List<ColumnPair> columns, ValueSql.Spelling spelling) {
        this.queries = queries;
        this.before = before;
        this.after = after;
        this.columns = columns;
        this.spelling = spelling;
    }

    @Override
    public List<ColumnPair> columns() {
        return columns;
    }

    @Override
    public Summary before() {
        return summary(before, ColumnPair::before);
    }

    @Override
    public Summary after() {
        return summary(after, ColumnPair::after);
    }

    /** It computes the columns that are not compared too, so that an expression that fails on a row fails the query. */
    private Summary summary(Side side, Function<ColumnPair, Accessor> accessor) {
        List<Expression> values = columns.stream()
                .map(pair -> isComparedAsItIs(pair) ? value(accessor.apply(pair)) : text(pair, accessor.apply(pair)))
                .toList();
        List<Expression> aggregates = Lists.newArrayList(
                sql("count(*)"),
                sql("checksum(_1)", Ast.row(Lists.asList(Ast.TRUE, values.toArray(Expression[]::new)))));
        values.forEach(value -> aggregates.add(sql("checksum(_1)", value)));
        IntStream.range(0, side.width()).forEach(column -> aggregates.add(sql("count(_1)", Ast.position(column))));
        List<Value> row = queries.ask(Ast.select(aggregates, Ast.byPosition(side.relation(), side.width()), Ast.TRUE))
                .rows()
                .getFirst();
        return new Summary(
                NamedQueries.number(row.getFirst()), row.get(1), List.copyOf(row.subList(2, 2 + values.size())));
    }

    private static boolean isComparedAsItIs(ColumnPair pair) {
        return !pair.isRetyped()
                && switch (pair.before().column().type().kind()) {
                    case BOOLEAN, INT, LONG, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID, FIXED, BINARY -> true;
                    default -> false;
                };
    }

    @Override
    public List<Overlap> overlaps() {
        Identifier hash = Ast.name("hash");
        Identifier column = Ast.name("column");
        Relation values = new Join(
                Ast.AT,
                Join.Type.CROSS,
                bothSides(),
                new AliasedRelation(
                        Ast.AT,
                        new Unnest(Ast.AT, List.of(Ast.array(each(QueriedRows::hash))), true),
                        Ast.name("hashes"),
                        List.of(hash, column)),
                Optional.empty());
        Query byValue = Ast.grouped(
                ImmutableMap.of(
                        column,
                        column,
                        hash,
                        hash,
                        BEFORE,
                        sql("count_if(_1 > 0)", NET),
                        AFTER,
                        sql("count_if(_1 < 0)", NET)),
                values,
                List.of(column, hash));
        Query byColumn = Ast.grouped(
                ImmutableMap.of(
                        column,
                        column,
                        Ast.name("nulls"),
                        sql("count_if(_1 IS NULL)", hash),
                        Ast.name("shared"),
                        sql("sum(least(_1, _2))", BEFORE, AFTER),
                        Ast.name("distinct_before"),
                        sql("count_if(_1 > 0)", BEFORE),
                        Ast.name("distinct_after"),
                        sql("count_if(_1 > 0)", AFTER),
                        Ast.name("rows_before"),
                        sql("sum(_1)", BEFORE),
                        Ast.name("rows_after"),
                        sql("sum(_1)", AFTER)),
                QueryUtil.subquery(byValue),
                List.of(column));
        return queries.ask(byColumn).rows().stream()
                .map(row -> Lists.transform(row, NamedQueries::number))
                .sorted(Comparator.comparing(List::getFirst))
                .map(row -> new Overlap(
                        row.get(1) == 0
                                && RowSets.fewRepeats(row.get(3), row.get(5))
                                && RowSets.fewRepeats(row.get(4), row.get(6)),
                        row.get(2)))
                .toList();
    }

    @Override
    public long distinct(List<Integer> key) {
        List<Expression> parts = Lists.newArrayList(Ast.TRUE);
        key.forEach(column -> parts.add(hash(column)));
        return queries.numbers(Ast.select(
                        List.of(sql("count(DISTINCT _1)", Ast.row(parts))),
                        QueryUtil.subquery(hashed(before, ColumnPair::before, 1)),
                        Ast.TRUE))
                .getFirst();
    }

    @Override
    public RowChanges pairBy(List<Integer> key) {
        Expression paired = sql("least(_1, _2)", BEFORE, AFTER);
        Expression removed = sql("_1 - _2", BEFORE, paired);
        List<Expression> overwritten = each(column -> sql("_1 AND _2 > 0", differs(column), had(column)));
        List<Expression> sums = Lists.newArrayList(
                sql("sum(IF(_1 OR NOT _2, _3, 0))", Ast.any(overwritten), Ast.any(each(QueriedRows::differs)), paired),
                sql("sum(_1)", removed),
                sql("sum(_1 - _2)", AFTER, paired));
        for (int column = 0; column < columns.size(); column++) {
            Expression counts = sql("_1 > 0 AND _2", paired, differs(column));
            sums.add(sql("sum(IF(_1, least(_2, _3), 0))", counts, paired, had(column)));
            sums.add(sql(
                    "sum(IF(_1, greatest(_2 - _3 - _4, IF(_2 > 0 AND _5 < 0, 1, 0)), 0))",
                    counts,
                    had(column),
                    removed,
                    has(column),
                    nulls(column)));
            sums.add(sql("sum(IF(_1 AND _2 = 0, least(_3, _4), 0))", counts, had(column), paired, has(column)));
        }
        List<Long> row = queries.numbers(Ast.select(sums, groups(key), Ast.TRUE));
        return new RowChanges(
                before().rows(),
                row.get(0),
                row.get(1),
                row.get(2),
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new RowChanges.InColumn(
                                columns.get(i).name(),
                                row.get(3 * i + 3),
                                row.get(3 * i + 4),
                                row.get(3 * i + 5),
                                Optional.empty()))
                        .toList());
    }

    /** One row for each value of the key, about the rows that have no equal on the other side. */
    private Relation groups(List<Integer> key) {
        Map<Identifier, Expression> distinct = new LinkedHashMap<>(Map.of(NET, sql("sum(_1)", NET)));
        Map<Identifier, Expression> group = new LinkedHashMap<>(
                ImmutableMap.of(BEFORE, sql("sum(greatest(_1, 0))", NET), AFTER, sql("sum(greatest(-_1, 0))", NET)));
        for (int column = 0; column < columns.size(); column++) {
            distinct.put(hash(column), hash(column));
            distinct.put(nulls(column), sql("max(_1)", nulls(column)));
            group.put(
                    differs(column), sql("coalesce(sum(_1 * CAST(_2 AS decimal(19, 0))), 0) <> 0", NET, hash(column)));
            group.put(had(column), sql("sum(IF(_2 IS NULL, 0, greatest(_1, 0)))", NET, hash(column)));
            group.put(has(column), sql("sum(IF(_2 IS NULL, 0, greatest(-_1, 0)))", NET, hash(column)));
            group.put(nulls(column), sql("sum(_1 * _2)", NET, nulls(column)));
        }
        Query unequal = Ast.select(
                Maps.<Identifier, Expression>toMap(distinct.keySet(), name -> name),
                QueryUtil.subquery(Ast.grouped(distinct, bothSides(), each(QueriedRows::hash))),
                sql("_1 <> 0", NET));
        return QueryUtil.subquery(
                Ast.grouped(group, QueryUtil.subquery(unequal), Lists.transform(key, QueriedRows::hash)));
    }

    /** A hash of each value. A row from before counts 1, and one from after counts -1. */
    private Relation bothSides() {
        return QueryUtil.subquery(
                Ast.union(List.of(hashed(before, ColumnPair::before, 1), hashed(after, ColumnPair::after, -1))));
    }

    private Query hashed(Side side, Function<ColumnPair, Accessor> accessor, int weight) {
        Map<Identifier, Expression> row = new LinkedHashMap<>(Map.of(NET, Ast.number(weight)));
        for (int column = 0; column < columns.size(); column++) {
            ColumnPair pair = columns.get(column);
            Accessor own = accessor.apply(pair);
            row.put(hash(column), sql("from_big_endian_64(xxhash64(to_utf8(_1)))", text(pair, own)));
            row.put(nulls(column), pair.hasSameShape() ? ValueSql.innerNulls(value(own), own.column()) : Ast.number(0));
        }
        return Ast.select(row, Ast.byPosition(side.relation(), side.width()), Ast.TRUE);
    }

    private Expression text(ColumnPair pair, Accessor side) {
        return ValueSql.text(value(side), side.column(), pair.needsLooseText() ? ValueSql.Spelling.LOOSE : spelling);
    }

    private static Expression value(Accessor accessor) {
        return Ast.follow(Ast.position(accessor.indexes().getFirst()), accessor);
    }

    private List<Expression> each(IntFunction<Expression> ofColumn) {
        return IntStream.range(0, columns.size()).mapToObj(ofColumn).toList();
    }

    private static Identifier hash(int column) {
        return Ast.name("hash" + column);
    }

    private static Identifier nulls(int column) {
        return Ast.name("nulls" + column);
    }

    private static Identifier differs(int column) {
        return Ast.name("differs" + column);
    }

    private static Identifier had(int column) {
        return Ast.name("had" + column);
    }

    private static Identifier has(int column) {
        return Ast.name("has" + column);
    }
}

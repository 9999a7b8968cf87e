package dev.fieldproof.engine.trino;

import static dev.fieldproof.engine.trino.Ast.sql;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.Type;
import io.trino.sql.tree.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a query must count to tell what one part of a write does: its updates, its deletes or its inserts. */
final class WriteCounts {
    private final Simulation.Step step;
    private final List<Expression> aggregates = new ArrayList<>();
    private final Map<Field, Expression> written = new LinkedHashMap<>();
    private final List<Function<Function<Expression, Long>, RowChanges.InColumn>> columns = new ArrayList<>();
    private final List<Expression> overwrites = new ArrayList<>();
    private Expression updated = Ast.FALSE;
    private Expression deleted = Ast.FALSE;
    private Expression inserted = Ast.FALSE;
    private Expression repeats = Ast.number(0);
    private Expression partitions = Ast.number(0);

    WriteCounts(Simulation.Step step) {
        this.step = step;
    }

    WriteCounts updates(Expression condition) {
        updated = condition;
        return this;
    }

    WriteCounts deletes(Expression condition) {
        deleted = condition;
        return this;
    }

    WriteCounts inserts() {
        inserted = Ast.TRUE;
        return this;
    }

    /** @param row tells the target's rows apart, none of which a MERGE may match twice */
    WriteCounts matchesOnce(Expression row) {
        repeats = sql("count(_1) - count(DISTINCT _1)", row);
        return this;
    }

    /** @param partition NULL in the rows that are not written */
    WriteCounts into(Expression partition) {
        if (step.after().filter(table -> !table.spec().fields().isEmpty()).isPresent()) {
            partitions = sql("count(DISTINCT _1)", partition);
        }
        return this;
    }

    /** To count a column's new values is to compute each, so an expression that fails on one row fails the query. */
    void writes(Field field, Expression value) {
        written.put(field, sql("count(_1)", value));
    }

    /** Both values are NULL in the rows that are not updated. */
    void replaces(Field field, Expression oldValue, Expression newValue) {
        writes(field, newValue);
        List<Column> present = Column.of(step.before().orElseThrow().schema().columns());
        step.compared().forEach((name, known) -> {
            // Earlier statements of the same span may have moved the column.
            Accessor leaf =
                    Accessor.toId(present, known.column().id().orElse(-1)).orElse(null);
            if (leaf == null || leaf.indexes().getFirst() != field.position() - 1) {
                return;
            }
            Expression was = Ast.follow(oldValue, leaf);
            Expression is = Ast.follow(newValue, leaf);
            Expression changed = leaf.column().type().kind() == Type.Kind.STRUCT
                    ? sql("_1 IS NOT NULL AND _2 IS NULL", was, is)
                    : sql("_1 IS NOT NULL AND _2", was, ValueSql.differs(was, is, leaf.column()));
            Expression inside = leaf.column().isCollection()
                    ? sql("_1 > _2", ValueSql.innerNulls(is, leaf.column()), ValueSql.innerNulls(was, leaf.column()))
                    : Ast.FALSE;
            List<Expression> counts = Lists.transform(
                    List.of(
                            changed,
                            sql("_1 IS NOT NULL AND (_2 IS NULL OR _3)", was, is, inside),
                            sql("_1 IS NULL AND _2 IS NOT NULL", was, is)),
                    WriteCounts::rows);
            overwrites.add(changed);
            aggregates.addAll(counts);
            columns.add(answer -> new RowChanges.InColumn(
                    name,
                    answer.apply(counts.get(0)),
                    answer.apply(counts.get(1)),
                    answer.apply(counts.get(2)),
                    Optional.empty()));
        });
    }

    /** No other row counts, so a scan can skip the partitions that have none. */
    Expression touches() {
        return repeats.equals(Ast.number(0)) ? Ast.any(List.of(updated, deleted, inserted)) : Ast.TRUE;
    }

    List<Expression> aggregates() {
        return Streams.concat(
                        Stream.of(updated, deleted, inserted, Ast.any(overwrites))
                                .map(WriteCounts::rows),
                        Stream.of(repeats, partitions),
                        written.values().stream(),
                        aggregates.stream())
                .toList();
    }

    /**
     * @param answer gives the value of each of the {@link #aggregates}
     * @throws NoAnswerException if the statement would fail
     */
    Simulation.Written read(Function<Expression, Long> answer, long rowsBefore) {
        long updates = answer.apply(rows(updated));
        long deletes = answer.apply(rows(deleted));
        long inserts = answer.apply(rows(inserted));
        if (answer.apply(repeats) > 0) {
            throw fails(
                    "MERGE_TARGET_ROW_MULTIPLE_MATCHES", "One MERGE target table row matched more than one source row");
        }
        written.forEach((field, count) -> {
            if (field.required() && answer.apply(count) < updates + inserts) {
                throw fails("CONSTRAINT_VIOLATION", "NULL value not allowed for NOT NULL column: " + field.name());
            }
        });
        return new Simulation.Written(
                new RowChanges(
                        rowsBefore,
                        answer.apply(rows(Ast.any(overwrites))),
                        deletes,
                        inserts,
                        Lists.transform(columns, column -> column.apply(answer))),
                updates + deletes,
                answer.apply(partitions));
    }

    private static Expression rows(Expression condition) {
        return sql("count_if(_1)", condition);
    }

    private static NoAnswerException fails(String name, String message) {
        return new NoAnswerException(
                new Outcome.Refused(name, "USER_ERROR", message, message, 0, Outcome.Origin.STATEMENT));
    }
}

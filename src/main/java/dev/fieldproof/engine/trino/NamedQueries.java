package dev.fieldproof.engine.trino;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.fieldproof.base.Durations;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import io.trino.sql.QueryUtil;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QueryPeriod;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.With;
import io.trino.sql.tree.WithQuery;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Queries that others refer to by name. Each question is sent with those that it needs, as one read-only {@code SELECT}. */
final class NamedQueries {
    /** Trino's default limit. */
    private static final int MAX_LENGTH = 1_000_000;

    private final Session session;
    private final Duration timeout;
    private final Map<QualifiedName, WithQuery> definitions = new LinkedHashMap<>();
    private final Map<QualifiedName, Runnable> afterReading = new HashMap<>();
    private final Map<String, Outcome> answers = new HashMap<>();
    private int names;

    NamedQueries(Session session, Duration timeout) {
        this.session = session;
        this.timeout = timeout;
    }

    /** A name that no column and no table of the user's has. */
    Identifier freshName() {
        return Ast.name("fieldproof$" + ++names);
    }

    Table define(Query query) {
        Identifier name = freshName();
        Table table = new Table(Ast.AT, QualifiedName.of(List.of(name)));
        definitions.put(table.getName(), new WithQuery(Ast.AT, name, query, Optional.empty()));
        return table;
    }

    /** The rows of a relation, as they were in the snapshot that was copied. */
    Table stored(Simulation.Stored stored) {
        Optional<Metadata.Snapshot> snapshot = stored.pinnedTo().flatMap(Metadata::currentSnapshot);
        if (snapshot.isPresent()
                && snapshot.get()
                        .schemaId()
                        .equals(OptionalInt.of(stored.pinnedTo().get().currentSchemaId()))) {
            return atSnapshot(stored.name(), snapshot.get());
        }
        // Trino's time travel filters wrongly on a snapshot of an older schema. A table that has had no write since its
        // schema changed is read as it is, and the answer counts only if it still has had none.
        Table current = define(Ast.selectAll(new Table(Ast.AT, qualified(stored.name()))));
        snapshot.ifPresent(
                copied -> afterReading.put(current.getName(), () -> requireCurrent(stored.name(), copied.id())));
        return current;
    }

    /** The rows of a snapshot, in its own schema. */
    Table atSnapshot(TableName table, Metadata.Snapshot snapshot) {
        QueryPeriod period = new QueryPeriod(Ast.AT, QueryPeriod.RangeType.VERSION, Ast.number(snapshot.id()));
        return define(Ast.selectAll(new Table(Ast.AT, qualified(table), period, Optional.empty())));
    }

    private static QualifiedName qualified(TableName table) {
        return QualifiedName.of(Stream.of(table.catalog(), table.schema(), table.table())
                .map(Ast::name)
                .toList());
    }

    private void requireCurrent(TableName table, long snapshot) {
        String refs = Sql.name(table.namespace().relation(table.table() + "$refs"));
        if (!(session.execute("SELECT snapshot_id FROM " + refs + " WHERE name = 'main'", timeout)
                        instanceof Outcome.Rows rows
                && rows.only().equals(Optional.of(Value.Exact.of(snapshot))))) {
            throw new NoAnswerException(table + " was written to after it was copied");
        }
    }

    List<Long> numbers(Query question) {
        return ask(question).rows().getFirst().stream()
                .map(NamedQueries::number)
                .toList();
    }

    /** The sum of no rows is zero. */
    static long number(Value value) {
        return value.isNull() ? 0 : Long.parseLong(value.text());
    }

    Outcome.Rows ask(Query question) {
        Set<QualifiedName> needed = ImmutableSet.copyOf(Traverser.<QualifiedName>forGraph(
                        name -> used(requireNonNull(definitions.get(name)).getQuery()))
                .breadthFirst(used(question)));
        List<WithQuery> with =
                List.copyOf(Maps.filterKeys(definitions, needed::contains).values());
        Query whole = new Query(
                Ast.AT,
                List.of(),
                List.of(),
                with.isEmpty() ? Optional.empty() : Optional.of(new With(Ast.AT, false, with)),
                question.getQueryBody(),
                question.getOrderBy(),
                question.getOffset(),
                question.getLimit());
        String sql = SqlFormatter.formatSql(Ast.selectAll(QueryUtil.subquery(whole)));
        if (sql.length() > MAX_LENGTH) {
            throw new NoAnswerException("the query would be longer than " + Words.count(MAX_LENGTH, "character"));
        }
        TableFunctions.objections(sql).findFirst().ifPresent(objection -> {
            throw new NoAnswerException(objection);
        });
        Outcome outcome = answers.computeIfAbsent(sql, _ -> {
            Outcome answer = session.execute(sql, timeout);
            needed.forEach(name -> afterReading.getOrDefault(name, () -> {}).run());
            return answer;
        });
        return switch (outcome) {
            case Outcome.Rows rows -> rows;
            case Outcome.Refused refused when TrinoErrors.failsOnValue(refused) -> throw new NoAnswerException(refused);
            case Outcome.Refused refused ->
                throw new NoAnswerException("the source refused the query: " + Disclosure.HIDDEN.describe(refused));
            case Outcome.Stopped _, Outcome.Updated _ ->
                throw new NoAnswerException(
                        "the source gave no answer in " + Durations.format(timeout) + ", the --scan-timeout");
        };
    }

    private List<QualifiedName> used(Query query) {
        return Streams.stream(Iterables.filter(ReferencedTables.nodes(query), Table.class))
                .map(Table::getName)
                .filter(definitions::containsKey)
                .toList();
    }
}

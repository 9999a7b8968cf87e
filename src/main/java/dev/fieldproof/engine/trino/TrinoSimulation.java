package dev.fieldproof.engine.trino;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import dev.fieldproof.scenario.Step;
import io.trino.sql.QueryUtil;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.AllColumns;
import io.trino.sql.tree.Cast;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.SetPath;
import io.trino.sql.tree.SetTimeZone;
import io.trino.sql.tree.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps, for each point of a migration, a query for each table and view as it would be then. */
final class TrinoSimulation implements Simulation {
    private final NamedQueries queries;
    private final List<Map<TableName, Named>> states = new ArrayList<>();
    private final Map<Integer, Supplier<Written>> writes = new HashMap<>();
    private final Map<Result, Table> results = new HashMap<>();
    /** The latest state of a table that still carries each update or delete. */
    private final Map<WriteCounts, SimulatedTable> scans = new HashMap<>();

    /** The tables whose snapshots, tags and branches stay as they are, so that time travel can read them in place. */
    private final Map<TableName, Metadata> sameHistory = new HashMap<>();

    /** Whether expressions have come to mean something else than in the session that asks. */
    private boolean otherSession;

    /** Whether a view's query may have come to give other types than the view has stored. */
    private boolean otherTypes;

    /** What a name stands for. */
    private sealed interface Named {}

    private record Rows(SimulatedTable table, Table plain, LongSupplier count) implements Named {}

    /** @param stored the columns that its query had when the view was defined */
    private record View(String query, Supplier<List<Outcome.Heading>> stored) implements Named {}

    private record Unknown(String reason) implements Named {}

    TrinoSimulation(Session session, Duration timeout, Start start, List<Optional<Step>> steps) {
        this.queries = new NamedQueries(session, timeout);
        Map<TableName, Named> state = new HashMap<>();
        start.views().forEach((name, query) -> state.put(name, view(name, query, state)));
        start.tables().forEach((name, stored) -> {
            stored.pinnedTo().ifPresent(metadata -> sameHistory.put(name, metadata));
            Table rows = queries.stored(stored);
            state.put(
                    name,
                    new Rows(SimulatedTable.of(rows), rows, () -> stored.rows().orElseGet(() -> count(rows))));
        });
        follow(Lists.transform(start.baseline(), Optional::of), state);
        Map<TableName, Named> baseline = states.getLast();
        states.clear();
        writes.clear();
        follow(steps, state);
        states.set(0, baseline);
    }

    private void follow(List<Optional<Step>> steps, Map<TableName, Named> start) {
        Map<TableName, Named> state = new HashMap<>(start);
        states.add(Map.copyOf(state));
        for (Optional<Step> step : steps) {
            step.ifPresent(taken -> follow(taken, state));
            states.add(Map.copyOf(state));
        }
    }

    private void follow(Step step, Map<TableName, Named> state) {
        Intent intent = step.statement().intent();
        if (intent instanceof Intent.Rename
                || intent instanceof Intent.Drop
                || !(step.statement() instanceof TrinoStatement || intent instanceof Intent.OnColumn)) {
            sameHistory.keySet().removeAll(intent.changed());
        }
        otherTypes |= intent instanceof Intent.OnColumn
                || intent instanceof Intent.Create
                || intent instanceof Intent.Rename
                || intent instanceof Intent.OnView;
        try {
            switch (intent) {
                case Intent.DefineView define ->
                    state.put(define.view(), view(define.view(), define.query(), states.getLast()));
                case Intent.RenameView(TableName view, TableName to, var _) ->
                    Optional.ofNullable(state.remove(view)).ifPresent(moved -> state.put(to, moved));
                case Intent.Rename(TableName table, TableName to) ->
                    Optional.ofNullable(state.remove(table)).ifPresent(moved -> state.put(to, moved));
                case Intent.Drop _, Intent.DropView _ -> state.keySet().removeAll(intent.changed());
                case Intent.OnColumn change -> {
                    Rows before = rows(change.table(), state);
                    Schema after =
                            step.after().orElseThrow(SimulatedTable::missing).schema();
                    SimulatedTable altered = before.table()
                            .altered(
                                    queries,
                                    step.before()
                                            .orElseThrow(SimulatedTable::missing)
                                            .schema(),
                                    after);
                    state.put(change.table(), new Rows(altered, altered.rows(queries, after), before.count()));
                }
                case Intent.Setting _
                when step.statement() instanceof TrinoStatement setting
                        && (setting.tree() instanceof SetTimeZone || setting.tree() instanceof SetPath) ->
                    otherSession = true;
                case Intent.Create create -> state.put(create.table(), written(step, create.table()));
                case Intent.Write write -> state.put(write.table(), written(step, write.table()));
                case Intent.Rollback(TableName table) ->
                    state.put(table, rolledBack(table, step.after().orElseThrow(SimulatedTable::missing)));
                default -> {}
            }
        } catch (NoAnswerException e) {
            intent.changed().forEach(name -> state.put(name, new Unknown(e.reason())));
            writes.put(states.size() - 1, () -> {
                throw new NoAnswerException(e.reason());
            });
        }
    }

    /** The copy's snapshots have the ids of the source's. */
    private Rows rolledBack(TableName name, Metadata after) {
        Metadata source = sameHistory.get(name);
        Optional<Metadata.Snapshot> snapshot = after.currentSnapshot();
        if (source == null || snapshot.isEmpty()) {
            throw new NoAnswerException("the table was renamed or replaced before the rollback");
        }
        // Trino's time travel filters wrongly on a snapshot whose columns are not the table's present ones.
        if (!after.schemaOf(snapshot.get())
                .map(Schema::columns)
                .equals(Optional.of(source.schema().columns()))) {
            throw new NoAnswerException("the rollback's snapshot has other columns than the table has on the source");
        }
        Table rows = queries.atSnapshot(name, snapshot.get());
        SimulatedTable table = SimulatedTable.of(rows).altered(queries, source.schema(), after.schema());
        return new Rows(table, table.rows(queries, after.schema()), () -> count(rows));
    }

    private Rows written(Step step, TableName name) {
        if (!(step.statement() instanceof TrinoStatement statement)) {
            throw new NoAnswerException("a write in another engine's SQL cannot be put to Trino as a query");
        }
        if (otherSession) {
            throw new NoAnswerException("an earlier statement set the time zone or the path");
        }
        Map<TableName, Named> state = states.getLast();
        SimulatedWrite write = new SimulatedWrite.Builder(
                        queries, step, query -> bind(query, statement.namespace(), state))
                .build(
                        statement.tree(),
                        Ast.name(name.table()),
                        () -> rows(name, state).table());
        write.after().pending().forEach(counts -> scans.put(counts, write.after()));
        boolean truncates = statement.intent() instanceof Intent.Write how && how.mode() == Intent.WriteMode.TRUNCATE;
        Supplier<Written> written = Suppliers.memoize(() -> {
            long before = statement.intent() instanceof Intent.Create
                    ? 0
                    : rows(name, state).count().getAsLong();
            return write.parts().stream()
                    .map(part -> count(part, before))
                    .reduce(
                            new Written(new RowChanges(before, 0, truncates ? before : 0, 0, List.of()), 0, 0),
                            TrinoSimulation::sum);
        });
        writes.put(states.size() - 1, written);
        return new Rows(
                write.after(),
                write.after()
                        .rows(
                                queries,
                                step.after()
                                        .orElseThrow(SimulatedTable::missing)
                                        .schema()),
                () -> written.get().changes().rows()
                        - written.get().changes().removed()
                        + written.get().changes().added());
    }

    private Written count(SimulatedWrite.Part part, long rowsBefore) {
        SimulatedTable scan = scans.get(part.counts());
        if (scan != null && scan.pending().size() > 1) {
            try {
                return part.counts().read(ask(scan.relation(), scan.pending()), rowsBefore);
            } catch (NoAnswerException _) {
                // One of the writes fails. Each is asked by itself, to find which.
            }
        }
        return part.counts().read(ask(part.relation(), List.of(part.counts())), rowsBefore);
    }

    private Function<Expression, Long> ask(Table relation, List<WriteCounts> counts) {
        List<Expression> aggregates = counts.stream()
                .flatMap(each -> each.aggregates().stream())
                .distinct()
                .toList();
        List<Long> answers = queries.numbers(
                Ast.select(aggregates, relation, Ast.any(Lists.transform(counts, WriteCounts::touches))));
        return aggregate -> answers.get(aggregates.indexOf(aggregate));
    }

    /** A partition that gets both updated and inserted rows counts twice. */
    private static Written sum(Written one, Written other) {
        RowChanges first = one.changes();
        RowChanges second = other.changes();
        return new Written(
                new RowChanges(
                        first.rows(),
                        first.changed() + second.changed(),
                        first.removed() + second.removed(),
                        first.added() + second.added(),
                        Stream.concat(first.columns().stream(), second.columns().stream())
                                .toList()),
                one.matched() + other.matched(),
                one.partitions() + other.partitions());
    }

    /** The query with each of its tables and views replaced by what the name stands for. */
    private Query bind(Query query, Namespace namespace, Map<TableName, Named> state) {
        for (Travel travel : new TrinoStatement(query, /* explained= */ false, List.of(), namespace).travels()) {
            if (!sameHistory.containsKey(travel.table())
                    || !travel.isReproducible()
                    || travel.point().equals(new Travel.ToRef(Metadata.MAIN))) {
                throw new NoAnswerException("time travel on " + travel.table() + " cannot be simulated on the source");
            }
        }
        Map<TableName, String> replacements = Maps.toMap(
                ReferencedTables.read(query, namespace),
                name -> SqlFormatter.formatSql(
                                state.get(name) instanceof View view
                                        ? rows(view, name, state)
                                        : rows(name, state).plain())
                        .strip());
        String formatted = SqlFormatter.formatSql(query);
        return replacements.isEmpty()
                ? query
                : parse(ReferencedTables.inlined(formatted, parse(formatted), namespace, replacements));
    }

    private View view(TableName name, String query, Map<TableName, Named> definedIn) {
        return new View(
                query,
                Suppliers.memoize(() -> headings(queries.define(bind(parse(query), name.namespace(), definedIn)))));
    }

    /** Trino casts a view's columns to the types that the view has stored. It casts a struct by the positions of its fields. */
    private Table rows(View view, TableName name, Map<TableName, Named> state) {
        Table rows = queries.define(bind(parse(view.query()), name.namespace(), state));
        if (!otherTypes) {
            return rows;
        }
        List<Outcome.Heading> stored = view.stored().get();
        List<Outcome.Heading> given = headings(rows);
        if (given.equals(stored) || given.size() != stored.size()) {
            return rows;
        }
        Map<Identifier, Expression> columns = new LinkedHashMap<>();
        for (int i = 0; i < stored.size(); i++) {
            Outcome.Heading column = stored.get(i);
            // Trino never cuts a value short here, as a cast from varchar(5) to varchar(3) would.
            boolean same = column.column().hasTypeOf(given.get(i).column());
            columns.put(Ast.name(column.name()), same ? Ast.position(i) : cast(Ast.position(i), column.type()));
        }
        return queries.define(Ast.select(columns, Ast.byPosition(rows, stored.size()), Ast.TRUE));
    }

    private static Expression cast(Expression value, String type) {
        // The driver does not quote the names of a struct's fields.
        if (!Parser.isType(type)) {
            throw new NoAnswerException("a view's column has the type " + type + ", which cannot be written as SQL");
        }
        return new Cast(Ast.AT, value, Parser.type(type));
    }

    private List<Outcome.Heading> headings(Table relation) {
        return queries.ask(QueryUtil.simpleQuery(QueryUtil.selectList(new AllColumns(Ast.AT)), relation, Ast.FALSE))
                .headings();
    }

    private static Query parse(String query) {
        try {
            return (Query) Parser.parse(query);
        } catch (SyntaxException e) {
            throw new NoAnswerException("it cannot be written as a query: " + e.reason());
        }
    }

    private static Rows rows(TableName name, Map<TableName, Named> state) {
        return switch (state.get(name)) {
            case Rows rows -> rows;
            case Unknown(String reason) -> throw new NoAnswerException(reason);
            case null, default ->
                throw new NoAnswerException("Fieldproof cannot read " + name + " on the source with a read-only query");
        };
    }

    @Override
    public Written write(int step) {
        return requireNonNull(writes.get(step), "The step is no write").get();
    }

    @Override
    public List<Column> columns(Result result) {
        return Lists.transform(headings(relation(result)), Outcome.Heading::column);
    }

    @Override
    public long count(Result result) {
        return compareTables(result, result, List.of()).after().rows();
    }

    private long count(Table relation) {
        return queries.numbers(Ast.select(List.of(Ast.sql("count(*)")), relation, Ast.TRUE))
                .getFirst();
    }

    @Override
    public RowSets compareTables(Result before, Result after, List<ColumnPair> pairs) {
        return new QueriedRows(queries, side(before), side(after), pairs, ValueSql.Spelling.EXACT);
    }

    @Override
    public RowSets compareQueries(Result before, Result after, List<ColumnPair> pairs) {
        return new QueriedRows(queries, side(before), side(after), pairs, ValueSql.Spelling.ROUNDED);
    }

    private QueriedRows.Side side(Result result) {
        return new QueriedRows.Side(relation(result), columns(result).size());
    }

    private Table relation(Result result) {
        return results.computeIfAbsent(
                result,
                _ -> queries.define(bind(
                        (Query) ((TrinoStatement) result.query()).tree(),
                        result.query().namespace(),
                        states.get(result.steps()))));
    }
}

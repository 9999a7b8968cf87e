package dev.fieldproof.workspace;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.ViewGraph;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tries views and queries before a change, and again after each statement that changes what they read. */
public final class ConsumerQueries {
    private final Workspace workspace;
    private final Dialect dialect;
    private final Tables tables;
    private final Map<String, Query> queries = new HashMap<>();
    private final Map<String, QueryTrial> trials = new LinkedHashMap<>();
    private final Set<TableName> consumersViews = new HashSet<>();
    private ViewGraph views = ViewGraph.EMPTY;

    /** How far a query is tried. */
    public enum Depth {
        /** Its rows are compared. */
        ROWS,
        /** The same, with a table's, so floating-point numbers are not rounded. */
        EXACT_ROWS,
        RUNS,
        /** The engine checks its names and types, and reads no row. */
        VALIDATES
    }

    private record Query(
            String title,
            Namespace namespace,
            String sql,
            Optional<TableName> view,
            Set<TableName> named,
            Depth depth) {
        Query validated() {
            return new Query(title, namespace, sql, view, named, Depth.VALIDATES);
        }
    }

    ConsumerQueries(Workspace workspace, Tables tables) {
        this.workspace = workspace;
        this.dialect = workspace.dialect();
        this.tables = tables;
    }

    public static String title(TableName view) {
        return "The view " + view;
    }

    /** By title. */
    public Map<String, QueryTrial> trials() {
        return ImmutableMap.copyOf(trials);
    }

    public QueryTrial watch(String title, ParsedStatement query, Depth depth) {
        return watch(
                new Query(title, query.namespace(), query.sql(), Optional.empty(), query.named(), depth),
                Session.DEFAULT_TIMEOUT);
    }

    /** For a view that has consumers already. A later definition is compared with this one. */
    public QueryTrial watch(TableName view, Set<TableName> reads, Depth depth) {
        views = views.with(view, reads);
        consumersViews.add(view);
        return watch(selectAll(view, depth), Session.DEFAULT_TIMEOUT);
    }

    public QueryResult readAsTable(TableName view) {
        return run(selectAll(view, Depth.EXACT_ROWS), Session.DEFAULT_TIMEOUT);
    }

    /** Empty if the view cannot be read, whatever its rows. */
    public Optional<List<Column>> columnsOf(TableName view) {
        return workspace.admin().execute(dialect.selectNone(dialect.selectAll(view))) instanceof Outcome.Rows rows
                ? Optional.of(Lists.transform(rows.headings(), Outcome.Heading::column))
                : Optional.empty();
    }

    public QueryResult readRounded(TableName view) {
        return run(selectAll(view, Depth.ROWS), Session.DEFAULT_TIMEOUT);
    }

    /** Reads a table of a few test rows that no catalog has. */
    public Outcome readUnregistered(Metadata table) {
        TableName name = workspace.namespace().relation("fieldproof_unregistered");
        workspace.admin().require(dialect.register(name, table.location(), table.file()));
        try {
            return workspace.admin().execute(dialect.selectAll(name));
        } finally {
            workspace.admin().require(dialect.unregister(name));
        }
    }

    /** Runs a query once, without watching it. */
    public QueryResult read(String title, ParsedStatement query) {
        return run(
                new Query(title, query.namespace(), query.sql(), Optional.empty(), query.named(), Depth.ROWS),
                Session.DEFAULT_TIMEOUT);
    }

    private QueryTrial watch(Query query, Duration timeout) {
        QueryResult first = run(query, timeout);
        if (first instanceof QueryResult.Rows rows) {
            first = rows.repeatedAs(run(query, timeout));
        }
        // One that was too slow or too large is not waited for again. Validating it can still show harm.
        return remember(first instanceof QueryResult.NotTried ? query.validated() : query, first);
    }

    private QueryTrial remember(Query query, QueryResult first) {
        QueryTrial trial = new QueryTrial(query.title(), views.beneath(query.named()), first, first, Optional.empty());
        queries.put(query.title(), query);
        trials.put(query.title(), trial);
        return trial;
    }

    /**
     * For a statement that took effect.
     *
     * @param field the one that it changed
     */
    void after(ParsedStatement statement, Optional<Field> field, Duration timeout, CrossCheckMode mode) {
        Intent intent = statement.intent();
        views = views.after(intent, statement.read());
        for (QueryTrial trial : List.copyOf(trials.values())) {
            Query query = requireNonNull(queries.get(trial.title()));
            Set<TableName> beneath = views.beneath(query.named());
            // Without the guard, a statement that is not understood may change anything.
            Set<TableName> touched = tables.isCertain() || !intent.changed().isEmpty()
                    ? Sets.intersection(intent.changed(), beneath)
                    : beneath;
            if (!touched.isEmpty()
                    && !(intent instanceof Intent.Annotate)
                    && !(trial.before() instanceof QueryResult.Fails)) {
                QueryResult result = mode == CrossCheckMode.OFF
                        ? new QueryResult.NotTried(new Gap(Gap.Kind.CROSS_CHECK_OFF, trial.title() + " was not tried"))
                        : run(query, timeout);
                trials.put(
                        trial.title(),
                        trial.then(
                                result,
                                beneath,
                                new QueryTrial.Blame(touched.iterator().next(), field)));
            }
        }
        if (intent instanceof Intent.DefineView define && !consumersViews.contains(define.view())) {
            if (mode == CrossCheckMode.OFF) {
                remember(ofNewView(define), new QueryResult.Works());
            } else {
                watch(ofNewView(define), timeout);
            }
        }
    }

    private Query ofNewView(Intent.DefineView define) {
        TableName view = define.view();
        if (define.materialized()) {
            // Trino analyzes neither a query on it nor its REFRESH while it is fresh.
            String sql = dialect.selectAll(view) + " UNION ALL (" + define.query() + ")";
            return new Query(title(view), view.namespace(), sql, Optional.of(view), Set.of(view), Depth.VALIDATES);
        }
        // What lies outside the workspace on a shared engine may be of any size.
        boolean small =
                workspace.isLocal() || views.beneath(Set.of(view)).stream().allMatch(workspace.scope()::holds);
        return selectAll(view, small ? Depth.RUNS : Depth.VALIDATES);
    }

    private Query selectAll(TableName view, Depth depth) {
        return new Query(
                title(view), view.namespace(), dialect.selectAll(view), Optional.of(view), Set.of(view), depth);
    }

    private QueryResult run(Query query, Duration timeout) {
        if (query.view()
                .filter(view -> !views.contains(view) && tables.seen(view).isEmpty())
                .isPresent()) {
            return new QueryResult.Gone();
        }
        Session session = workspace.admin();
        session.useSchema(query.namespace().schema());
        if (query.depth() == Depth.RUNS || query.depth() == Depth.VALIDATES) {
            return result(
                    query,
                    session.execute(
                            query.depth() == Depth.RUNS ? query.sql() : dialect.validate(query.sql()), timeout));
        }
        List<RowDigest.Builder> digest = new ArrayList<>();
        try {
            Outcome outcome = session.stream(query.sql(), timeout, headings -> {
                List<Column> columns = Lists.transform(headings, Outcome.Heading::column);
                digest.add(
                        query.depth() == Depth.ROWS
                                ? RowDigest.ofQuery(columns)
                                : RowDigest.ofTable(columns, Disclosure.HIDDEN));
                return digest.getFirst()::add;
            });
            return outcome instanceof Outcome.Rows
                    ? new QueryResult.Rows(digest.getFirst().build())
                    : result(query, outcome);
        } catch (CannotCheckException tooLarge) {
            return new QueryResult.NotTried(new Gap(
                    Gap.Kind.VALUES_NOT_COMPARED,
                    query.title() + " has too many rows to compare (" + Words.reason(tooLarge) + ")"));
        }
    }

    /** A query whose result was cut off for its size works. */
    private QueryResult result(Query query, Outcome outcome) {
        return switch (outcome) {
            case Outcome.Stopped stopped
            when stopped.limit() == Outcome.Limit.TIME || query.depth() != Depth.RUNS ->
                new QueryResult.NotTried(new Gap(
                        Gap.Kind.QUERY_TIMED_OUT, query.title() + " did not finish (" + stopped.reason() + ")"));
            case Outcome.Refused refused
            when dialect.declines(refused) ->
                new QueryResult.NotTried(new Gap(
                        Gap.Kind.QUERY_NOT_ALLOWED,
                        query.title() + " was not run (" + Disclosure.HIDDEN.describe(refused) + ")"));
            case Outcome.Refused refused -> new QueryResult.Fails(refused, dialect.failsOnValue(refused));
            case Outcome.Rows _, Outcome.Updated _, Outcome.Stopped _ -> new QueryResult.Works();
        };
    }
}

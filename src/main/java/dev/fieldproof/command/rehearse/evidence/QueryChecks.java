package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.evidence.QuerySubject.Role;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.command.rehearse.values.ValueCheck;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Job;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import dev.fieldproof.workspace.ConsumerQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The checks of views and of the statements of {@code --query}, on the copy. */
final class QueryChecks {
    private final LocalCopy copy;
    private final ConsumerQueries queries;
    private final Lineage start;
    private final ViewUses views;
    private final Map<TableName, ValueCheck> values;

    /** Each one's title on the copy. */
    private final Map<QuerySubject, String> watched = new LinkedHashMap<>();

    private final Map<QuerySubject, Assertion> assertions = new LinkedHashMap<>();
    private final Map<QuerySubject, ResultTracker> trackers = new HashMap<>();
    private final List<JobChecks> jobs = new ArrayList<>();
    private final Map<RequiredCheck, Evidence> untried = new HashMap<>();

    /** @param excused how many rows it may give */
    private record Assertion(ParsedStatement local, long excused) {}

    /**
     * @param blame in the source's names
     * @param causes empty for a query that is only tried after the last statement
     */
    record Tried(
            QuerySubject subject,
            QueryTrial trial,
            QueryTrial.Blame blame,
            Evidence evidence,
            Optional<ResultCauses> causes) {
        Tried {
            trial = trial.withoutLatestDigest();
        }
    }

    /**
     * Tries each one before the first statement.
     *
     * @param values of the source's tables
     */
    QueryChecks(CheckContext context, CopyAtStart atStart, Map<TableName, ValueCheck> values) {
        RehearsalPlan plan = context.plan();
        RequiredChecks required = context.required();
        this.copy = context.copy();
        this.queries = context.pipeline().queries();
        this.start = atStart.lineage();
        this.values = values;
        this.views = new ViewUses(copy.dialect());
        List<Gap> unlisted = new ArrayList<>();
        for (SourceSession.Untried view : plan.source().views().untried()) {
            Gap gap = new Gap(Gap.Kind.VIEW_NOT_TRIED, view.reason());
            view.view()
                    .ifPresentOrElse(
                            name -> untried.put(required.ofUnreadView(name), Evidence.missing(gap)),
                            () -> unlisted.add(gap));
        }
        untried.put(required.viewList(), Evidence.except(unlisted));
        plan.source()
                .views()
                .casts()
                .forEach((view, cast) -> untried.put(
                        required.ofCastView(view),
                        Evidence.missing(
                                cast.seen() ? Gap.Kind.VIEW_IS_CAST : Gap.Kind.VIEW_NOT_DESCRIBED, cast.clause())));
        required.views().forEach((view, check) -> {
            if (atStart.unavailable().containsKey(view)) {
                giveUp(check, Gap.Kind.VIEW_NOT_TRIED, atStart.unavailable().get(view));
            } else {
                Set<TableName> reads = requireNonNull(start.views().reads().get(view)).stream()
                        .map(copy::place)
                        .collect(toSet());
                watch(
                        new QuerySubject(check, copy.selectAll(view), Role.READS),
                        depth -> queries.watch(copy.place(view), reads, depth));
            }
        });
        Map<FileStatement, RequiredCheck.Query> single = new LinkedHashMap<>(required.queries());
        for (Job job : plan.migration().jobs()) {
            try {
                for (FileStatement statement : job.statements()) {
                    requireInCopy(statement, plan);
                }
                jobs.add(new JobChecks(job, context, start, views, values));
            } catch (LocalCopy.OutsideException e) {
                job.statements()
                        .forEach(statement -> giveUp(
                                requireNonNull(single.get(statement)), Gap.Kind.QUERY_FAILS_ALREADY, Words.reason(e)));
            }
            job.statements().forEach(single::remove);
        }
        single.forEach((query, check) -> {
            QuerySubject subject = new QuerySubject(check, query.parsed(), QuerySubject.role(query, plan));
            try {
                requireInCopy(query, plan);
                ParsedStatement local = copy.localize(query.parsed(), sql -> sql);
                if (subject.role() == Role.MUST_BE_EMPTY) {
                    assertions.put(subject, new Assertion(local, 0));
                } else if (subject.role() == Role.MUST_NOT_GROW) {
                    assertions.put(
                            subject,
                            new Assertion(
                                    local,
                                    queries.read(check.title(), local) instanceof QueryResult.Rows rows
                                            ? rows.digest().rows()
                                            : 0));
                } else {
                    watch(subject, depth -> queries.watch(check.title(), local, depth));
                }
            } catch (LocalCopy.OutsideException e) {
                giveUp(check, Gap.Kind.QUERY_FAILS_ALREADY, Words.reason(e));
            }
        });
    }

    private static void requireInCopy(FileStatement query, RehearsalPlan plan) throws LocalCopy.OutsideException {
        for (Travel travel : query.parsed().travels()) {
            // The copy's changes between two snapshots are other rows than the source's, which only an assertion minds.
            if (travel.point() instanceof Travel.Elsewhere
                    || (!travel.isReproducible()
                            && query.directives().assertion().isPresent())) {
                throw new LocalCopy.OutsideException("the copy does not have the part of the history that it reads");
            }
        }
        for (TableName name : query.parsed().changed()) {
            if (plan.source().standIns().containsKey(name)) {
                throw new LocalCopy.OutsideException(
                        "the job writes to " + name + ", which is not an Iceberg table of this catalog");
            }
        }
    }

    private void watch(QuerySubject subject, Function<ConsumerQueries.Depth, QueryTrial> attempt) {
        QueryTrial trial = attempt.apply(
                subject.role() == Role.ONLY_VALIDATED ? ConsumerQueries.Depth.VALIDATES : ConsumerQueries.Depth.ROWS);
        // It was not written for generated values, or for rows that are deleted.
        if (trial.before() instanceof QueryResult.Fails fails
                && fails.onValue()
                && start.basis(subject.named()) == QueryTrial.Basis.DOUBTFUL_ROWS) {
            trial = attempt.apply(ConsumerQueries.Depth.VALIDATES);
        }
        watched.put(subject, trial.title());
    }

    private void giveUp(RequiredCheck.Query check, Gap.Kind kind, String why) {
        untried.put(check, Evidence.missing(kind, check.title() + " was not tried: " + why));
    }

    /** The records of those that cannot be tried. */
    Map<RequiredCheck, Evidence> untried() {
        return Map.copyOf(untried);
    }

    void watchNew(RequiredCheck.Query check, TableName view) {
        watched.put(
                new QuerySubject(check, copy.selectAll(view), Role.NEW_VIEW), ConsumerQueries.title(copy.place(view)));
    }

    /** Makes the records of those that read what a statement has changed, and after the first statement those of all. */
    List<Tried> judge(int index, Intent intent, Lineage now) {
        Map<String, QueryTrial> trials = queries.trials();
        List<Tried> tried = new ArrayList<>();
        watched.forEach((subject, title) -> {
            QueryTrial trial = trials.get(title);
            Set<TableName> beneath = start.beneathOr(now, subject.named());
            if (trial == null || (index > 0 && Collections.disjoint(beneath, intent.changed()))) {
                return;
            }
            Map<TableName, ValueCheck> tables = now.among(values, beneath);
            TableName table = trial.blame()
                    .map(blame -> copy.sourceName(blame.table()))
                    .orElse(subject.check().table());
            QueryTrial.Blame blame = new QueryTrial.Blame(
                    table,
                    trial.blame()
                            .flatMap(QueryTrial.Blame::field)
                            .or(() -> Optional.ofNullable(tables.get(table))
                                    .flatMap(check -> check.ledger().harmedField())));
            ResultTracker tracker = trackers.computeIfAbsent(
                    subject, _ -> new ResultTracker(List.of(subject), trial.before(), start, views, values));
            ResultCauses causes = tracker.after(index, now, trial.now());
            Evidence seen = withoutComparison(subject, trial, now)
                    .orElseGet(() -> trial.evidence(
                                    subject.check(), blame, tracker.basis(now), tracker.allowance(causes))
                            .and(dependsOnRows(subject, trial) ? tracker.ofSamples(now, causes) : Evidence.NO_HARM));
            tried.add(new Tried(subject, trial, blame, seen, Optional.of(causes)));
        });
        return tried;
    }

    private static boolean dependsOnRows(QuerySubject subject, QueryTrial trial) {
        return subject.role() != Role.NEW_VIEW
                && subject.role() != Role.ONLY_VALIDATED
                && !(trial.now() instanceof QueryResult.Fails || trial.now() instanceof QueryResult.Gone);
    }

    /** The record of a query whose rows say nothing, if it is one. */
    private Optional<Evidence> withoutComparison(QuerySubject subject, QueryTrial trial, Lineage now) {
        if (subject.role() == Role.NEW_VIEW
                && (trial.before() instanceof QueryResult.Fails || trial.now() instanceof QueryResult.Gone)) {
            return Optional.of(Evidence.NO_HARM);
        }
        Optional<TableName> view = subject.query().travels().stream()
                .map(Travel::table)
                .filter(name -> now.views().contains(name) && !start.views().contains(name))
                .findFirst();
        if (view.isPresent() && trial.now() instanceof QueryResult.Compared) {
            return Optional.of(Evidence.of(new Impact(
                    view.get(),
                    TableConsumer.SQL,
                    Optional.empty(),
                    Verdict.WRONG_DATA,
                    new Cause.Differs(
                            subject.check().title(),
                            new Difference.TravelsOnView(view.get().table()),
                            false),
                    Optional.of(subject.check().name()))));
        }
        return Optional.empty();
    }

    List<Tried> runJobs(int index, StatementResult change, Lineage now) {
        return jobs.stream()
                .flatMap(job -> job.after(index, change, now).stream())
                .toList();
    }

    /** The queries that must give no rows after the last statement. */
    List<Tried> atTheEnd(Lineage now) {
        List<Tried> tried = new ArrayList<>();
        assertions.forEach((subject, assertion) -> {
            RequiredCheck.Query check = subject.check();
            QueryTrial trial = new QueryTrial(
                    check.title(),
                    Set.of(),
                    new QueryResult.Works(),
                    queries.read(check.title(), assertion.local()),
                    Optional.empty());
            QueryTrial.Blame blame = new QueryTrial.Blame(check.table(), Optional.empty());
            Evidence seen = trial.evidence(check, blame, now.basis(subject.named()), QueryTrial.Allowance.NONE);
            Set<TableName> samples = now.samples(subject.named());
            if (trial.now() instanceof QueryResult.Rows rows) {
                seen = samples.isEmpty()
                        ? subject.ofEmptiness(rows.digest().rows(), assertion.excused())
                        : Evidence.missing(now.gap(check.title(), samples));
            }
            tried.add(new Tried(subject, trial, blame, seen, Optional.empty()));
        });
        return tried;
    }

    List<String> notes(Disclosure disclosure) {
        List<String> notes = new ArrayList<>();
        Map<String, QueryTrial> trials = queries.trials();
        watched.forEach((subject, title) -> {
            switch (trials.containsKey(title) ? trials.get(title).before() : new QueryResult.Gone()) {
                case QueryResult.Rows rows
                when !rows.repeatable() ->
                    notes.add(subject.check().title()
                            + (rows.stable().isEmpty()
                                    ? " gives different rows each time, so only the names and types of its columns are compared."
                                    : " has columns whose values differ each time, and those are not compared."));
                case QueryResult.Fails fails
                when subject.role() == Role.NEW_VIEW ->
                    notes.add("The new view " + subject.check().name().text() + " fails when it is read: "
                            + disclosure.describe(fails.error()));
                default -> {}
            }
        });
        return notes;
    }
}

package dev.fieldproof.command.rehearse.evidence;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.DbtBaseline;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.evidence.QuerySubject.Role;
import dev.fieldproof.command.rehearse.values.Checkpoint;
import dev.fieldproof.command.rehearse.values.Count;
import dev.fieldproof.command.rehearse.values.Span;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RowComparison;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.RowSets;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** Puts to the source, one at a time, the questions that the copy left open. An answer that cannot be had leaves the copy's gap. */
record SourceQuestions(Simulation source, LocalCopy copy, Progress progress) {
    /** @param steps one for each statement that ran on the copy */
    static SourceQuestions of(
            Simulation.Factory scan,
            CheckContext context,
            CopyAtStart start,
            List<Optional<Simulation.Step>> steps,
            Progress progress) {
        Map<TableName, Simulation.Stored> stored = new HashMap<>(Maps.transformEntries(
                start.sources(),
                (name, table) -> new Simulation.Stored(name, Optional.of(table.metadata()), table.exactRows())));
        // A view in another catalog may do more than read.
        Maps.filterValues(context.plan().source().standIns(), SourceSession.StandIn::scannable)
                .keySet()
                .forEach(name -> stored.put(name, new Simulation.Stored(name, Optional.empty(), OptionalLong.empty())));
        Simulation source = scan.simulate(
                new Simulation.Start(
                        stored, start.lineage().definitions(), start.baseline().steps()),
                steps);
        return new SourceQuestions(source, context.copy(), progress);
    }

    /**
     * Empty for a query.
     *
     * @throws NoAnswerException also if the statement fails on a row
     */
    Optional<Simulation.Written> run(int index, FileStatement statement) {
        announce("the statement at " + statement.place());
        Optional<ParsedStatement> query = statement.parsed().asQuery();
        if (query.isPresent()) {
            source.count(new Simulation.Result(index, query.get()));
            return Optional.empty();
        }
        return Optional.of(source.write(index));
    }

    /** Where Trino misreads the table, its counts prove nothing, and the files of the sample are all there is to go by. */
    Count count(Span span, Count ofCopy) {
        Optional<DbtBaseline.Table> baseline = span.from().baseline();
        Optional<String> miswritten = span.selectMiswritten(copy.dialect());
        if (ofCopy.isExact()
                || span.from().isMisread()
                || (span.kind() == Span.Kind.COMPACTION && (miswritten.isEmpty() || ofCopy.losesData()))
                || baseline.flatMap(DbtBaseline.Table::gap).isPresent()) {
            return ofCopy;
        }
        try {
            if (span.kind() == Span.Kind.COMPACTION) {
                return stored(span, RowChanges.none(0), miswritten);
            }
            if (span.kind() == Span.Kind.ONE_WRITE) {
                Simulation.Written written = source.write(span.to().steps() - 1);
                return written.matched() > written.changes().removed()
                        ? stored(span, written.changes(), miswritten)
                        : Count.exact(written.changes());
            }
            announce("the rows of " + span.from().name().table());
            List<ColumnPair> pairs = span.from().pairedWith(span.to());
            RowSets rows = baseline.isPresent()
                    ? source.compareQueries(rows(span.from()), rows(span.to()), pairs)
                    : source.compareTables(rows(span.from()), rows(span.to()), pairs);
            return stored(span, RowComparison.ofValues(rows, span.from().identifiers()), miswritten);
        } catch (NoAnswerException e) {
            return ofCopy.with(unanswered(ofCopy.gaps().getFirst(), e));
        }
    }

    /** A query shows what a write computes, and not what the engine then stores. */
    private Count stored(Span span, RowChanges computed, Optional<String> miswritten) {
        if (miswritten.isEmpty()) {
            return Count.exact(computed);
        }
        String table = span.from().name().table();
        announce("the values of " + table + " that Trino cannot store");
        long rows = source.count(new Simulation.Result(
                span.to().steps(), copy.parse(miswritten.get(), span.to().name().namespace())));
        return rows == 0
                ? Count.exact(computed)
                : Count.exact(computed)
                        .with(new Gap(
                                Gap.Kind.MAY_BE_MISWRITTEN,
                                "the migration rewrites rows of " + table + ", which has " + Words.count(rows, "row")
                                        + " with a value that Trino would store as another"));
    }

    /**
     * What has become of a table's rows after this many steps.
     *
     * @throws NoAnswerException if the source cannot say
     */
    RowChanges sinceStart(TableName table, int steps) {
        announce("the rows of " + table.table() + " after the undo");
        Simulation.Result before = new Simulation.Result(0, copy.selectAll(table));
        Simulation.Result after = new Simulation.Result(steps, copy.selectAll(table));
        return RowComparison.ofValues(source.compareTables(before, after, byName(before, after)), Set.of());
    }

    private List<ColumnPair> byName(Simulation.Result before, Simulation.Result after) {
        return ColumnPair.byName(Accessor.byPath(source.columns(before)), Accessor.byPath(source.columns(after)));
    }

    private Simulation.Result rows(Checkpoint checkpoint) {
        return new Simulation.Result(checkpoint.steps(), copy.selectAll(checkpoint.name()));
    }

    /** @param ledgers of the source's tables, with the source's counts */
    Evidence query(QueryChecks.Tried tried, int steps, Map<TableName, ValueLedger> ledgers) {
        QuerySubject subject = tried.subject();
        QueryTrial trial = tried.trial();
        if (trial.before() instanceof QueryResult.Fails
                || subject.role() == Role.ONLY_VALIDATED
                || subject.role() == Role.NEW_VIEW) {
            return tried.evidence();
        }
        boolean unaffected =
                tried.causes().filter(causes -> causes.isUnaffected(ledgers)).isPresent();
        if (subject.role() == Role.IN_JOB) {
            return ofJob(tried, unaffected);
        }
        if (trial.now() instanceof QueryResult.Compared compared && unaffected) {
            return judge(
                    tried,
                    trial.with(new QueryResult.Compared(
                            compared.columns(), compared.rows().map(rows -> RowChanges.none(rows.rows())))),
                    allowance(tried, ledgers, _ -> true));
        }
        announce(subject.check().name().text());
        Simulation.Result before = new Simulation.Result(0, subject.query());
        Simulation.Result after = new Simulation.Result(steps, subject.query());
        // The source answers for the start too, if the copy could not.
        QueryTrial asked = trial.before() instanceof QueryResult.Rows ? trial : trial.from(new QueryResult.Works());
        try {
            if (subject.role() == Role.MUST_BE_EMPTY || subject.role() == Role.MUST_NOT_GROW) {
                long rows = source.count(after);
                boolean mayBeOld = rows > 0
                        && subject.role() == Role.MUST_NOT_GROW
                        && failure(() -> source.columns(before)).isEmpty();
                return subject.ofEmptiness(rows, mayBeOld ? source.count(before) : 0);
            }
            RowSets rows = results(trial, before, after);
            Optional<QueryResult> failsAlready = failure(rows::before);
            if (failsAlready.isPresent()) {
                return judge(tried, trial.from(failsAlready.get()), QueryTrial.Allowance.NONE);
            }
            rows.after();
            Optional<RowChanges> changes = trial.before() instanceof QueryResult.Rows first
                            && first.stable().isEmpty()
                    ? Optional.empty()
                    : Optional.of(RowComparison.ofValues(rows, Set.of()));
            return judge(
                    tried,
                    asked.with(new QueryResult.Compared(
                            RowComparison.ofColumns(source.columns(before), source.columns(after)), changes)),
                    allowance(
                            tried,
                            ledgers,
                            between ->
                                    changes.stream().allMatch(RowChanges::isEmpty) || givesSameRows(tried, between)));
        } catch (NoAnswerException e) {
            return e.failure().isPresent()
                    ? judge(
                            tried,
                            asked.with(new QueryResult.Fails(e.failure().get(), true)),
                            QueryTrial.Allowance.NONE)
                    : unanswered(tried.evidence(), e);
        }
    }

    private static QueryTrial.Allowance allowance(
            QueryChecks.Tried tried,
            Map<TableName, ValueLedger> ledgers,
            Predicate<ResultCauses.Comparison> givesSameRows) {
        return tried.causes()
                .map(causes -> causes.allowance(ledgers, givesSameRows))
                .orElse(QueryTrial.Allowance.NONE);
    }

    private static Evidence judge(QueryChecks.Tried tried, QueryTrial onSource, QueryTrial.Allowance allowance) {
        return onSource.evidence(tried.subject().check(), tried.blame(), QueryTrial.Basis.ALL_ROWS, allowance);
    }

    /** Without the columns that differ from run to run. */
    private RowSets results(QueryTrial trial, Simulation.Result before, Simulation.Result after) {
        return source.compareQueries(
                before,
                after,
                byName(before, after).stream()
                        .filter(pair -> !(trial.before() instanceof QueryResult.Rows first)
                                || first.stable().contains(pair.name()))
                        .toList());
    }

    private boolean givesSameRows(QueryChecks.Tried tried, ResultCauses.Comparison between) {
        ParsedStatement query = tried.subject().query();
        RowSets rows = results(
                tried.trial(),
                new Simulation.Result(between.from(), query),
                new Simulation.Result(between.to(), query));
        return failure(rows::before).isEmpty() && rows.before().equals(rows.after());
    }

    /** A job runs only on the copy. Its sample speaks for all rows if the source has shown that the job's input is the same. */
    private static Evidence ofJob(QueryChecks.Tried tried, boolean sameInput) {
        List<Gap> gaps = new ArrayList<>();
        for (Gap gap : tried.evidence().gaps()) {
            if (gap.kind() != Gap.Kind.WRITE_ON_SAMPLE) {
                gaps.add(gap);
            } else if (!sameInput) {
                gaps.add(
                        new Gap(Gap.Kind.SOURCE_NOT_SCANNED, gap.detail() + ", and a job cannot be put to the source"));
            }
        }
        return new Evidence(tried.evidence().impacts(), gaps);
    }

    private static Optional<QueryResult> failure(Runnable question) {
        try {
            question.run();
            return Optional.empty();
        } catch (NoAnswerException e) {
            return Optional.of(new QueryResult.Fails(e.failure().orElseThrow(() -> e), true));
        }
    }

    static Evidence unanswered(Evidence ofCopy, NoAnswerException why) {
        return new Evidence(ofCopy.impacts(), Lists.transform(ofCopy.gaps(), gap -> unanswered(gap, why)));
    }

    static Gap unanswered(Gap ofCopy, NoAnswerException why) {
        return new Gap(
                Gap.Kind.SOURCE_NOT_SCANNED,
                ofCopy.detail() + ", and the source could not be asked about the rest (" + why.reason() + ")");
    }

    private void announce(String what) {
        progress.say("Asking the source about " + what);
    }
}

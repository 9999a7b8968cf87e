package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.values.ValueCheck;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Job;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ThrowawayState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs one job before the migration, and again after each statement that changes what it uses. */
final class JobChecks {
    private final Job job;
    private final Participants participants;
    private final LocalCopy copy;
    private final Lineage start;
    private final List<QuerySubject> subjects;
    private final List<ParsedStatement> local = new ArrayList<>();

    /** One for each statement, up to the first that fails before the migration. */
    private final List<QueryTrial> trials = new ArrayList<>();

    private final List<ResultTracker> trackers = new ArrayList<>();

    /**
     * @param values of the source's tables
     * @throws LocalCopy.OutsideException if a statement cannot be sent to the copy
     */
    JobChecks(Job job, CheckContext context, Lineage start, ViewUses views, Map<TableName, ValueCheck> values)
            throws LocalCopy.OutsideException {
        this.job = job;
        this.participants = context.participants();
        this.copy = context.copy();
        this.start = start;
        Map<FileStatement, RequiredCheck.Query> checks = context.required().queries();
        this.subjects = job.statements().stream()
                .map(statement -> new QuerySubject(
                        requireNonNull(checks.get(statement)), statement.parsed(), QuerySubject.Role.IN_JOB))
                .toList();
        for (FileStatement statement : job.statements()) {
            local.add(copy.localizeForCopy(statement.parsed()));
        }
        List<QueryResult> results = run(start, local.size());
        List<QueryResult> repeated = run(start, results.size());
        for (int i = 0; i < results.size(); i++) {
            QueryResult first = results.get(i) instanceof QueryResult.Rows rows
                    ? rows.repeatedAs(Iterables.get(repeated, i, new QueryResult.Works()))
                    : results.get(i);
            trials.add(new QueryTrial(subjects.get(i).check().title(), Set.of(), first, first, Optional.empty()));
        }
        for (int i = 0; i < subjects.size(); i++) {
            trackers.add(new ResultTracker(subjects.subList(0, i + 1), trial(i).before(), start, views, values));
        }
    }

    /** Up to the first statement that does not finish. */
    private List<QueryResult> run(Lineage lineage, int statements) {
        Set<TableName> changed = job.statements().stream()
                .flatMap(statement -> statement.parsed().changed().stream())
                .collect(Collectors.toSet());
        EngineName engine = participants.engineOf(job);
        List<QueryResult> results = new ArrayList<>();
        try (ThrowawayState state = copy.throwaway(changed, lineage);
                SqlConnection connection = participants.connect(engine, copy.home())) {
            for (ParsedStatement statement : local.subList(0, statements)) {
                results.add(state.run(connection, participants.engines().syntax(engine), statement));
                if (results.getLast() instanceof QueryResult.Fails
                        || results.getLast() instanceof QueryResult.NotTried) {
                    break;
                }
            }
        }
        return results;
    }

    /**
     * Makes the records if a statement has changed what the job uses, and after the first statement.
     *
     * @param change the migration's latest statement
     */
    List<QueryChecks.Tried> after(int index, StatementResult change, Lineage now) {
        Set<TableName> touched = Sets.intersection(change.intent().changed(), start.beneathOr(now, job.named()));
        if (!touched.isEmpty()
                && change.consequence() != StatementResult.Consequence.NONE
                && !change.attempt().ends()
                && !(change.intent() instanceof Intent.Annotate)) {
            List<QueryResult> results = run(now, trials.size());
            QueryTrial.Blame blame = new QueryTrial.Blame(touched.iterator().next(), change.changedField());
            for (int i = 0; i < trials.size(); i++) {
                // The failure of an earlier statement speaks for those that were not reached.
                QueryResult result = i < results.size() ? compared(i, results.get(i)) : new QueryResult.Works();
                trials.set(i, trials.get(i).then(result, Set.of(), blame));
            }
        }
        if (index > 0 && touched.isEmpty()) {
            return List.of();
        }
        return IntStream.range(0, subjects.size())
                .mapToObj(statement -> judge(statement, index, now))
                .toList();
    }

    private QueryChecks.Tried judge(int statement, int index, Lineage now) {
        QuerySubject subject = subjects.get(statement);
        QueryTrial trial = trial(statement);
        ResultTracker tracker = trackers.get(statement);
        ResultCauses causes = tracker.after(index, now, trial.now());
        QueryTrial.Allowance allowance = tracker.allowance(causes);
        QueryTrial.Blame blame =
                trial.blame().orElse(new QueryTrial.Blame(subject.check().table(), Optional.empty()));
        Evidence seen;
        if (subject.givesWholeTable()
                && allowance != QueryTrial.Allowance.NONE
                && trial.now() instanceof QueryResult.Compared) {
            // The table's rows differ by the migration's own writes, so a comparison would not show what the job does.
            seen = allowance == QueryTrial.Allowance.UNCLEAR
                    ? Evidence.missing(
                            Gap.Kind.TWO_CAUSES, trial.title() + " leaves different rows, " + QueryTrial.TWO_CAUSES)
                    : Evidence.NO_HARM;
        } else {
            seen = trial.evidence(subject.check(), blame, tracker.basis(now), allowance);
        }
        if (!(trial.now() instanceof QueryResult.Fails)) {
            seen = seen.and(tracker.ofSamples(now, causes));
        }
        return new QueryChecks.Tried(subject, trial, blame, seen, Optional.of(causes));
    }

    /** A statement that fails before the migration speaks for those after it. */
    private QueryTrial trial(int statement) {
        return trials.get(Math.min(statement, trials.size() - 1));
    }

    /** A written table's columns have verdicts of their own. */
    private QueryResult compared(int statement, QueryResult result) {
        if (trials.get(statement).before() instanceof QueryResult.Rows before
                && result instanceof QueryResult.Rows after
                && subjects.get(statement).query().intent() instanceof Intent.Write) {
            QueryResult.Compared compared = before.compareWith(after.digest());
            return new QueryResult.Compared(List.of(), compared.rows(), compared.digest());
        }
        return result;
    }
}

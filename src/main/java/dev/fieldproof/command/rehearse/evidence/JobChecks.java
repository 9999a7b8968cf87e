package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.values.ValueLedger;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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
    /** @throws LocalCopy.OutsideException if a statement cannot be sent to the copy */
    JobChecks(Job job, CheckContext context, Lineage start) throws LocalCopy.OutsideException {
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
     * @param change the migration's latest statement
     * @param ledgers of the source's tables
     */
    List<QueryChecks.Tried> after(StatementResult change, Lineage now, Map<TableName, ValueLedger> ledgers) {
        Set<TableName> touched = Sets.intersection(
                change.intent().changed(),
                Sets.union(start.views().beneath(job.named()), now.views().beneath(job.named())));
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
        List<QueryChecks.Tried> tried = new ArrayList<>();
        Set<TableName> inputs = new HashSet<>();
        for (int i = 0; i < subjects.size(); i++) {
            QuerySubject subject = subjects.get(i);
            inputs.addAll(isAppend(subject) ? subject.query().read() : subject.named());
            QueryTrial trial = trials.get(Math.min(i, trials.size() - 1));
            QueryTrial.Blame blame =
                    trial.blame().orElse(new QueryTrial.Blame(subject.check().table(), Optional.empty()));
            tried.add(new QueryChecks.Tried(
                    subject, trial, blame, evidence(subject, trial, blame, inputs, now, ledgers)));
        }
        return tried;
    }

    /** @param inputs all that the statement and those before it read */
    private Evidence evidence(
            QuerySubject subject,
            QueryTrial trial,
            QueryTrial.Blame blame,
            Set<TableName> inputs,
            Lineage now,
            Map<TableName, ValueLedger> ledgers) {
        List<ValueLedger.Effect> effects = now
                .among(
                        ledgers,
                        Sets.union(start.views().beneath(inputs), now.views().beneath(inputs)))
                .values()
                .stream()
                .map(ValueLedger::effect)
                .toList();
        // After an update, the rows are all of the table's, with whatever the migration did to them.
        boolean updates = subject.query().intent() instanceof Intent.Write && !isAppend(subject);
        QueryText text = new QueryText(subjects.subList(0, subjects.indexOf(subject) + 1).stream()
                .flatMap(earlier -> earlier.text(start, now).parts().stream())
                .toList());
        boolean otherInput =
                effects.stream().anyMatch(updates ? ValueLedger.Effect::changesRows : text::readsChangedRows);
        QueryTrial judged = otherInput && updates && trial.now() instanceof QueryResult.Compared
                ? trial.with(new QueryResult.Works())
                : trial;
        Evidence seen = judged.evidence(
                subject.check(),
                blame,
                Comparators.max(start.basis(inputs), now.basis(inputs)),
                otherInput ? QueryTrial.Allowance.OTHER_ROWS : QueryTrial.Allowance.NONE);
        if (otherInput
                && trial.now() instanceof QueryResult.Compared
                && subject.query().intent() instanceof Intent.Write
                && subject.text(start, now).dependsOnPositions()
                && now.among(ledgers, subject.beneath(start, now)).values().stream()
                        .anyMatch(ledger -> ledger.effect().shape().reordered())) {
            seen = seen.and(Evidence.missing(
                    Gap.Kind.COLUMNS_BY_POSITION,
                    subject.check().title()
                            + " takes columns by position, and the migration changes both their order and the rows"));
        }
        Set<TableName> samples = Sets.union(start.samples(inputs), now.samples(inputs));
        if (samples.isEmpty() || now.isUnchangedSince(start, inputs) || trial.now() instanceof QueryResult.Fails) {
            return seen;
        }
        return seen.and(Evidence.missing(now.gap(subject.check().title(), samples)));
    }

    /** A written table's columns have verdicts of their own. */
    private QueryResult compared(int statement, QueryResult result) {
        return trials.get(statement).before() instanceof QueryResult.Rows before
                        && result instanceof QueryResult.Rows after
                        && subjects.get(statement).query().intent() instanceof Intent.Write
                ? new QueryResult.Compared(
                        List.of(), before.compareWith(after.digest()).rows())
                : result;
    }

    private static boolean isAppend(QuerySubject subject) {
        return subject.query().intent() instanceof Intent.Write write && write.mode() == Intent.WriteMode.APPEND;
    }
}

package dev.fieldproof.workspace;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.engine.Workload;
import dev.fieldproof.impact.BatchComparison;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Cause.Activity;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.oracle.SpecReader;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.storage.TableTransition;
import dev.fieldproof.storage.TrialTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One writer or stream across one change, on trial tables of its own. Only harm that is new counts. */
final class WorkloadTrial {
    private final TableName name;
    private final WorkloadName workload;
    private final TableTransition change;
    private final Workload engine;
    private final ObjectStore store;
    private final String folder;
    private final List<String> key;
    private final TestBatch oldRows;
    private final TestBatch newRows;
    private final BatchComparison unchanged;
    private final BatchComparison across;

    /** @param folder is empty, and the caller removes it */
    WorkloadTrial(
            TableName name,
            WorkloadName workload,
            TableTransition change,
            Workload engine,
            ObjectStore store,
            String folder) {
        this.name = name;
        this.workload = workload;
        this.change = change;
        this.engine = engine;
        this.store = store;
        this.folder = folder;
        Schema old = change.before().metadata().schema();
        Schema now = change.after().metadata().schema();
        this.key = TestBatch.key(change.before().metadata(), change.after().metadata());
        this.oldRows = new TestBatch(old, key);
        this.newRows = new TestBatch(now, key);
        this.unchanged = new BatchComparison(old, old, true);
        this.across = new BatchComparison(old, now, change.isSameTable());
    }

    /** @throws CannotCheckException if there are no test rows for the table, or the engine gives no answer */
    Evidence run() {
        TrialTable table = TrialTable.like(change.before(), oldRows.rows(0), store, folder + "/table");
        return switch (engine.kind()) {
            case BATCH -> batches(table);
            case SINK -> sink(table);
            case STREAM -> stream(table);
        };
    }

    private Evidence batches(TrialTable before) {
        TrialTable after = before.after(change);
        TrialTable oldBatch = TrialTable.like(change.before(), oldRows.rows(1), store, folder + "/old");
        // These are needed only to tell whether a failure is new.
        Supplier<List<Impact>> appendBefore = Suppliers.memoize(
                () -> write(Activity.APPEND, before, oldBatch, List.of(), oldRows.rows(1), unchanged));
        Supplier<List<Impact>> upsertBefore =
                Suppliers.memoize(() -> write(Activity.UPSERT, before, oldBatch, key, oldRows.rows(1), unchanged));

        List<Impact> harm = write(Activity.APPEND, after, oldBatch, List.of(), oldRows.rows(1), across);
        if (!harm.isEmpty() && fails(appendBefore.get())) {
            return failsAlready(appendBefore.get());
        }
        harm = added(harm, appendBefore);
        if (harm.isEmpty() && upserts(oldRows)) {
            harm = added(write(Activity.UPSERT, after, oldBatch, key, oldRows.rows(1), across), upsertBefore);
        }
        if (oldRows.equals(newRows)) {
            return Evidence.whole(harm);
        }
        TrialTable newBatch = TrialTable.like(change.after(), newRows.rows(1), store, folder + "/new");
        BatchComparison same = new BatchComparison(newRows.schema(), newRows.schema(), true);
        List<Impact> later = added(
                write(Activity.APPEND_IN_NEW_SCHEMA, after, newBatch, List.of(), newRows.rows(1), same), appendBefore);
        if (later.isEmpty() && upserts(oldRows) && upserts(newRows)) {
            later = added(
                    write(Activity.UPSERT_IN_NEW_SCHEMA, after, newBatch, key, newRows.rows(1), same), upsertBefore);
        }
        return Evidence.whole(harm)
                .and(Evidence.whole(
                        Lists.transform(later, found -> impact(found.field(), Verdict.CAUTION, found.cause()))));
    }

    private boolean upserts(TestBatch batch) {
        return !key.isEmpty() && engine.upserts(batch.schema());
    }

    private Evidence sink(TrialTable before) {
        TrialTable feed = TrialTable.like(change.before(), oldRows.rows(1), store, folder + "/feed");
        List<Impact> first = write(Activity.SINK, before, feed, List.of(), oldRows.rows(1), unchanged);
        if (fails(first)) {
            return failsAlready(first);
        }
        return Evidence.whole(added(
                write(
                        Activity.SINK,
                        before.after(change),
                        feed.append(oldRows.rows(2)),
                        List.of(),
                        oldRows.rows(2),
                        across),
                () -> first));
    }

    /** The first batch shows that the stream has started, and the second that it has gone past the change. */
    private Evidence stream(TrialTable before) {
        List<Impact> first = deliver(before, oldRows.rows(0), unchanged);
        if (fails(first)) {
            return failsAlready(first);
        }
        List<Impact> harm =
                added(deliver(before.after(change).append(newRows.rows(1)), newRows.rows(1), across), () -> first);
        List<Field> gone = fails(harm) ? List.of() : across.gone();
        return Evidence.whole(harm)
                .and(Evidence.whole(Lists.transform(
                        gone,
                        field -> impact(
                                Optional.of(field),
                                Verdict.CAUTION,
                                new Cause.WorkloadDiffers(Activity.STREAM, new Difference.ColumnGone(field.path()))))));
    }

    private List<Impact> write(
            Activity activity,
            TrialTable table,
            TrialTable batch,
            List<String> upsertKey,
            List<List<Value>> rows,
            BatchComparison comparison) {
        return perform(
                activity,
                new Workload.Task(table.metadata(), Optional.of(batch.metadata()), upsertKey, rows.size()),
                done -> comparison.ofWritten(rows, addedRows(table.metadata().file(), done.metadataFile())));
    }

    private List<Impact> deliver(TrialTable table, List<List<Value>> rows, BatchComparison comparison) {
        return perform(
                Activity.STREAM,
                new Workload.Task(table.metadata(), Optional.empty(), List.of(), rows.size()),
                done -> comparison.ofDelivered(rows, done.delivered()));
    }

    private List<Impact> perform(
            Activity activity, Workload.Task task, Function<Workload.Done, List<BatchComparison.Found>> compare) {
        return switch (engine.perform(task)) {
            case Workload.NoReply(String reason) -> throw new CannotCheckException(reason);
            case Workload.Failed(Outcome.Refused error) ->
                List.of(impact(
                        Optional.empty(),
                        Verdict.BREAKS,
                        new Cause.WorkloadFails(
                                activity,
                                error.from(origin()),
                                KnownDefect.ofWorkload(
                                        workload.engine().engine().key(), error))));
            case Workload.Done done ->
                compare.apply(done).stream()
                        .map(found -> impact(
                                Optional.of(found.field()),
                                found.difference().verdict(),
                                new Cause.WorkloadDiffers(activity, found.difference())))
                        .toList();
        };
    }

    /** The only values of the real table that an engine sees are its columns' defaults. */
    private Outcome.Origin origin() {
        return Stream.of(change.before(), change.after())
                        .flatMap(table -> table.metadata().fieldsOfAllSchemas())
                        .allMatch(field -> field.initialDefault().isNull()
                                && field.writeDefault().isNull())
                ? Outcome.Origin.STATEMENT
                : Outcome.Origin.POSSIBLY_DATA;
    }

    private List<List<Value>> addedRows(String earlierFile, String laterFile) {
        Observer observer = new Observer(store);
        Observation earlier = observer.observe(name, earlierFile);
        Observation table = observer.observe(name, laterFile);
        SpecReader oracle =
                new SpecReader(table.metadata(), table.metadata().nameMapping(), table.files(), observer.contents());
        return table.addedSince(Optional.of(earlier)).stream()
                .flatMap(file -> oracle.read(table.schema(), file))
                .map(SpecReader.Row::values)
                .toList();
    }

    /** Less what the engine got wrong before the change too. */
    private static List<Impact> added(List<Impact> found, Supplier<List<Impact>> before) {
        return found.stream()
                .filter(impact -> !fails(before.get())
                        && before.get().stream().noneMatch(old -> old.column().equals(impact.column())))
                .toList();
    }

    private static boolean fails(List<Impact> impacts) {
        return impacts.stream().anyMatch(impact -> impact.cause() instanceof Cause.WorkloadFails);
    }

    private Evidence failsAlready(List<Impact> before) {
        Outcome.Refused error = ((Cause.WorkloadFails) before.getFirst().cause()).error();
        return Evidence.missing(
                Gap.Kind.WORKLOAD_FAILS_ALREADY,
                workload.consumer().name() + " fails before the change too (" + Disclosure.HIDDEN.describe(error)
                        + ")");
    }

    private Impact impact(Optional<Field> field, Verdict verdict, Cause cause) {
        return new Impact(name, workload.consumer(), field, verdict, cause);
    }
}

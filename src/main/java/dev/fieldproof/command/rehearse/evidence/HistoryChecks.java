package dev.fieldproof.command.rehearse.evidence;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.plan.CopiedRef;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.HistoryEvidence;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ConsumerQueries;
import dev.fieldproof.workspace.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Compares the tags, the branches and the snapshots of one of the source's tables with those that its name gives later. */
final class HistoryChecks {
    private final CopyAtStart.Table start;
    private final TableName name;
    private final Pipeline pipeline;
    private final LocalCopy copy;

    /** What time travel gets wrong after each change of a field. Each is tried once. */
    private final Map<Change, List<Impact>> travels = new HashMap<>();

    /** Scans each tag and branch before the first statement. */
    HistoryChecks(CopyAtStart.Table start, LocalCopy copy, Pipeline pipeline) {
        this.start = start;
        this.name = start.name();
        this.pipeline = pipeline;
        this.copy = copy;
        for (CopiedRef ref : start.refs()) {
            if (ref.extent().isPresent()) {
                pipeline.queries()
                        .watch(watched(ref), copy.selectAll(name, ref.name()), ConsumerQueries.Depth.EXACT_ROWS);
            }
        }
    }

    /** Unique among all tables. */
    private String watched(CopiedRef ref) {
        return ref.title(name) + " in " + copy.place(name).schema();
    }

    /** @param now the table that has the name, or else the table itself under another name; empty if it is gone */
    Evidence evidence(Optional<TableChecks.Current> now) {
        Optional<TableState> named =
                now.filter(table -> table.name().equals(name)).map(TableChecks.Current::state);
        if (named.filter(table -> !table.loadFailures().isEmpty()).isPresent()) {
            return Evidence.missing(Gap.UNLOADABLE);
        }
        Optional<Observation> table = named.map(TableState::table);
        Evidence evidence =
                Evidence.whole(lostSnapshots(now.map(current -> current.state().table())));
        for (CopiedRef ref : start.refs()) {
            evidence = evidence.and(ofRef(ref, table.map(Observation::metadata)));
        }
        return evidence.and(Evidence.whole(table.map(this::ofTravel).orElse(List.of())));
    }

    private Evidence ofRef(CopiedRef ref, Optional<Metadata> now) {
        String title = ref.title(name);
        if (now.isEmpty() || !now.get().refs().containsKey(ref.name())) {
            return Evidence.of(HistoryEvidence.ofLostRef(name, ref.name(), title));
        }
        boolean moved = !Objects.equals(now.get().refs().get(ref.name()), ref.snapshot());
        // A new comment gives the schema another id, and changes nothing in how it is read.
        if (!moved
                && now.get()
                        .schema()
                        .columns()
                        .equals(start.state().table().schema().columns())) {
            return Evidence.NO_HARM;
        }
        QueryTrial trial = pipeline.queries().trials().get(watched(ref));
        if (trial == null) {
            return Evidence.missing(
                    Gap.Kind.REF_NOT_COPIED, title + " was not read, because the table has too many tags and branches");
        }

        // A snapshot never changes, so its sample shows all that an engine can get wrong. Two snapshots' samples cannot
        // be compared.
        boolean whole = ref.extent().filter(CopyExtent::isWhole).isPresent()
                && (!moved || start.extent().isWhole());
        if (moved && !whole) {
            return Evidence.missing(
                    Gap.Kind.NEEDS_ALL_ROWS, title + " names another snapshot now, and only samples were copied");
        }
        Evidence seen = new QueryTrial(title, trial.reads(), trial.before(), trial.now(), trial.blame())
                .evidence(
                        new RequiredCheck.Query(name, title, new QueryName.Ref(ref.name())),
                        new QueryTrial.Blame(name, trial.blame().flatMap(QueryTrial.Blame::field)),
                        whole ? QueryTrial.Basis.ALL_ROWS : QueryTrial.Basis.SAMPLE,
                        QueryTrial.Allowance.NONE);
        return new Evidence(Lists.transform(seen.impacts(), impact -> impact.on(TableConsumer.HISTORY)), seen.gaps())
                .and(Evidence.except(ref.gaps()));
    }

    /** The copy has all of the source's snapshots only if the migration expires some. */
    private List<Impact> lostSnapshots(Optional<Observation> now) {
        Observation before = start.state().table();
        Set<Metadata.Snapshot> lost = now.filter(before::isSameTable)
                .map(table -> Set.copyOf(Sets.difference(
                        Set.copyOf(before.metadata().snapshots()),
                        Set.copyOf(table.metadata().snapshots()))))
                .orElseGet(() -> Set.copyOf(start.source().metadata().snapshots()));
        return HistoryEvidence.ofLostSnapshots(
                name, lost, start.refs().stream().map(CopiedRef::snapshot).collect(toSet()));
    }

    /** Engines get time travel wrong if it filters on a column that has been changed since. */
    private List<Impact> ofTravel(Observation now) {
        Observation before = start.state().table();
        Optional<Metadata.Snapshot> snapshot =
                before.metadata().currentSnapshot().filter(now.metadata().snapshots()::contains);
        if (snapshot.isEmpty()) {
            return List.of();
        }
        List<Impact> impacts = new ArrayList<>();
        for (Change change : Change.between(before.schema(), now.schema())) {
            if (change instanceof Change.Renamed
                    || change instanceof Change.Dropped
                    || change instanceof Change.Retyped) {
                impacts.addAll(travels.computeIfAbsent(change, _ -> misread(now, snapshot.get(), change)));
            }
        }
        return impacts;
    }

    private List<Impact> misread(Observation table, Metadata.Snapshot snapshot, Change change) {
        Map<TableConsumer, Impact> firstOfEachReader = new LinkedHashMap<>();
        for (Mismatch mismatch :
                pipeline.travel(table, snapshot, Set.of(change.field().id()))) {
            TableConsumer reader = mismatch.reader().consumer();
            if (mismatch.filters()
                    && start.state().crossCheck().mismatches().stream()
                            .noneMatch(old -> old.reader().consumer().equals(reader))) {
                firstOfEachReader.putIfAbsent(
                        reader,
                        new Impact(
                                name,
                                TableConsumer.HISTORY,
                                Optional.of(change.field()),
                                Verdict.CAUTION,
                                new Cause.Misread(mismatch, mismatch.knownDefect(List.of(change)))));
            }
        }
        return List.copyOf(firstOfEachReader.values());
    }
}

package dev.fieldproof.check;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.oracle.CannotCheckException;
import dev.fieldproof.storage.Observer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Asks Trino the cross-check's queries after a column change. It remembers what it has reported, so as to do so once. */
public final class CrossChecker {
    private static final int MAX_SNAPSHOTS = 20;

    private final TrinoSession session;
    private final Observer observer;
    private final Set<String> reported = new HashSet<>();
    private final SetMultimap<String, Integer> touchedByUuid = HashMultimap.create();

    /** @param mismatches all that were seen, those that were reported earlier too */
    public record Result(List<Check> checks, List<Mismatch> mismatches) {
        public static final Result NONE = new Result(List.of(), List.of());
    }

    public CrossChecker(TrinoSession session, Observer observer) {
        this.session = session;
        this.observer = observer;
    }

    /** @param also ids to filter on besides those that the two schemas differ in */
    public Result check(Observation before, Observation after, Set<Integer> also, CrossCheckMode mode) {
        List<Change> changes = Change.between(before.schema(), after.schema());
        Set<Integer> touched = Sets.union(CrossCheckPlan.touched(before.schema(), changes), also);
        Metadata table = after.metadata();
        touchedByUuid.putAll(table.uuid(), touched);
        Round round = new Round();
        round.ask(() -> CrossCheckPlan.of(
                Sql.name(after.name()), table, after.schema(), after.files(), touched, observer.contents()));
        if (mode == CrossCheckMode.HISTORY) {
            table.snapshots().reversed().stream()
                    .limit(MAX_SNAPSHOTS)
                    .forEach(snapshot -> round.ask(() -> {
                        Schema then = table.schema(snapshot.schemaId().orElse(-1))
                                .orElseThrow(() -> new CannotCheckException(
                                        "the schema of snapshot " + snapshot.id() + " is not known"));
                        return CrossCheckPlan.of(
                                Sql.name(after.name()) + " FOR VERSION AS OF " + snapshot.id(),
                                table,
                                then,
                                observer.files(table, snapshot),
                                touched,
                                observer.contents());
                    }));
            if (table.snapshots().size() > MAX_SNAPSHOTS) {
                round.limits.add("checked the last " + MAX_SNAPSHOTS + " of "
                        + table.snapshots().size() + " snapshots");
            }
        }

        return conclude(table, round, changes);
    }

    /** A write or a new partition spec can spoil a column that was changed earlier, or one that files are split by. */
    public Result checkAgain(Observation now) {
        Metadata table = now.metadata();
        Set<Integer> ids = new HashSet<>(touchedByUuid.get(table.uuid()));
        table.specs().forEach(spec -> spec.fields().forEach(field -> ids.add(field.sourceId())));
        if (ids.isEmpty()) {
            return Result.NONE;
        }
        Round round = new Round();
        round.ask(() ->
                CrossCheckPlan.of(Sql.name(now.name()), table, now.schema(), now.files(), ids, observer.contents()));
        return conclude(table, round, List.of());
    }

    /** For a table whose metadata Trino could find before a column change, and cannot now. */
    public Result checkLost(TableName table) {
        String query = "SELECT * FROM " + Sql.name(table) + " LIMIT 1";
        if (!(session.execute(query) instanceof Outcome.Refused refused)) {
            return Result.NONE;
        }
        Mismatch mismatch = new Mismatch(
                query,
                Optional.empty(),
                Optional.of(refused),
                "a table that can be read",
                refused.describe(),
                Optional.empty());
        return new Result(List.of(mismatch.toCheck(List.of())), List.of(mismatch));
    }

    private Result conclude(Metadata table, Round round, List<Change> changes) {
        List<Check> checks = new ArrayList<>();
        round.mismatches.stream()
                .filter(mismatch -> isNew(table, mismatch))
                .forEach(mismatch -> checks.add(mismatch.toCheck(changes)));
        if (checks.isEmpty() && !round.mismatches.isEmpty()) {
            checks.add(CrossCheckPlan.SUBJECT.skipped("a defect that was reported above still shows: "
                    + round.mismatches.getFirst().summary()));
        }
        round.skips.forEach(reason -> checks.add(CrossCheckPlan.SUBJECT.skipped(reason)));
        if (checks.isEmpty()) {
            checks.add(CrossCheckPlan.SUBJECT
                    .passed("the files' rows in " + Words.count(round.queries, "query"))
                    .saying(String.join("; ", round.limits)));
        }
        return new Result(checks, List.copyOf(round.mismatches));
    }

    /** A defect is an old one if it shows on the same field, or with the same error. */
    private boolean isNew(Metadata table, Mismatch mismatch) {
        List<String> signs = Stream.concat(
                        mismatch.field().map(field -> "field " + field.id()).stream(), mismatch.symptom().stream())
                .map(sign -> table.uuid() + (mismatch.travels() ? " then " : " now ") + sign)
                .toList();
        List<String> keys = signs.isEmpty() ? List.of(table.uuid() + " rows " + mismatch.travels()) : signs;
        boolean seen = keys.stream().anyMatch(reported::contains);
        reported.addAll(keys);
        return !seen;
    }

    private final class Round {
        private final List<Mismatch> mismatches = new ArrayList<>();
        private final Set<String> skips = new LinkedHashSet<>();
        private final Set<String> limits = new LinkedHashSet<>();
        private int queries;

        void ask(Supplier<CrossCheckPlan> planner) {
            try {
                CrossCheckPlan plan = planner.get();
                plan.sampling().ifPresent(limits::add);
                for (List<ExpectedScan> batch : plan.batches()) {
                    queries += batch.size();
                    // Only when something is wrong are the probes asked one by one, to find the query that shows it.
                    if (batch.size() == 1 || !ExpectedScan.allHold(batch, session.execute(ExpectedScan.union(batch)))) {
                        askEach(batch);
                    }
                }
            } catch (CannotCheckException | DamagedFileException e) {
                skips.add(String.valueOf(e.getMessage()));
            }
        }

        /** One failed filter is proof enough against a field, so its other filters are spared. */
        private void askEach(List<ExpectedScan> batch) {
            Set<Optional<Field>> failed = new HashSet<>();
            for (ExpectedScan probe : batch) {
                if (!failed.contains(probe.filtered())
                        && mismatches.addAll(probe.judge(session.execute(probe.sql())))) {
                    failed.add(probe.filtered());
                }
            }
        }
    }
}

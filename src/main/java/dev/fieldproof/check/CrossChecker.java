package dev.fieldproof.check;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Answer;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Scan;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.oracle.SpecReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Holds readers to the rows that a table's files give.
 *
 * @param files gives the live files of any snapshot
 */
public record CrossChecker(
        List<NamedReader> readers, BiFunction<Metadata, Metadata.Snapshot, List<LiveFile>> files, Contents contents) {
    public static final Check.Subject SUBJECT = Check.automatic("cross-check");
    private static final int MAX_SNAPSHOTS = 20;

    /**
     * @param checks in which a defect fails only once
     * @param mismatches all that were seen, those that were reported earlier too
     */
    public record Result(List<Check> checks, List<Mismatch> mismatches, CrossCheck state) {}

    /**
     * Filters on what a column change touched, and on what was wrong before it.
     *
     * @param named the field that the statement names, whether or not it changed it
     */
    public Result afterChange(
            Schema before, Observation after, FieldPath named, CrossCheck earlier, CrossCheckMode mode) {
        List<Change> changes = Change.between(before, after.schema());
        Set<Integer> touched = touched(before, changes);
        after.schema().field(named).ifPresent(field -> touched.add(field.id()));
        Set<Integer> ids = new HashSet<>(touched);
        earlier.mismatches().stream()
                .filter(mismatch -> !mismatch.travels())
                .forEach(mismatch -> mismatch.scan()
                        .filter()
                        .ifPresent(filter -> ids.add(filter.field().id())));
        Round round = new Round(after, ids);
        round.askNow();
        if (mode == CrossCheckMode.HISTORY) {
            round.askHistory();
        }
        return round.conclude(earlier, Set.copyOf(Sets.union(earlier.changedFields(), touched)), changes);
    }

    /** A write or a new partition spec can spoil a column that was changed earlier, or one that files are split by. */
    public Result afterWrite(Observation after, CrossCheck earlier) {
        Set<Integer> ids = new HashSet<>(earlier.changedFields());
        after.metadata().specs().forEach(spec -> spec.fields().forEach(field -> ids.add(field.sourceId())));
        Round round = new Round(after, ids);
        round.askNow();
        return round.conclude(earlier, earlier.changedFields(), List.of());
    }

    /** For a table whose metadata cannot be read, so that there is no right answer but to work at all. */
    public List<Mismatch> failuresToLoad(TableName table) {
        Scan scan = Scan.of(table, OptionalLong.empty()).limit(1);
        List<Mismatch> failures = new ArrayList<>();
        for (NamedReader reader : readers) {
            if (reader.read(scan) instanceof Answer.Failed(String request, Outcome.Refused error)) {
                Mismatch.Actual actual = new Mismatch.Failed(error);
                failures.add(new Mismatch(
                        reader, scan, request, Optional.empty(), Mismatch.Rows.ANY, actual, Optional.empty()));
            }
        }
        return failures;
    }

    /** A dropped field has no values left to filter on, so its parent stands in. */
    private static Set<Integer> touched(Schema before, List<Change> changes) {
        Set<Integer> ids = new LinkedHashSet<>();
        for (Change change : changes) {
            ids.add(change.field().id());
            if (change instanceof Change.Added || change instanceof Change.Dropped) {
                before.field(change.field().path().parent()).ifPresent(parent -> ids.add(parent.id()));
            }
        }
        return ids;
    }

    private final class Round {
        private final Observation table;
        private final Set<Integer> ids;
        private final List<Mismatch> mismatches = new ArrayList<>();
        private final Set<String> skips = new LinkedHashSet<>();
        private final Set<CrossCheck.Skip> skipsNow = new LinkedHashSet<>();
        private final Set<String> limits = new LinkedHashSet<>();
        private int scans;

        Round(Observation table, Set<Integer> ids) {
            this.table = table;
            this.ids = ids;
        }

        void askNow() {
            ask(OptionalLong.empty(), table.schema(), table::files);
        }

        void askHistory() {
            Metadata metadata = table.metadata();
            for (Metadata.Snapshot snapshot :
                    Iterables.limit(metadata.snapshots().reversed(), MAX_SNAPSHOTS)) {
                metadata.schema(snapshot.schemaId().orElse(-1))
                        .ifPresentOrElse(
                                then -> ask(
                                        OptionalLong.of(snapshot.id()), then, () -> files.apply(metadata, snapshot)),
                                () -> skips.add("the schema of snapshot " + snapshot.id() + " is not known"));
            }
            if (metadata.snapshots().size() > MAX_SNAPSHOTS) {
                limits.add("checked the last " + MAX_SNAPSHOTS + " of "
                        + metadata.snapshots().size() + " snapshots");
            }
        }

        private void ask(OptionalLong snapshot, Schema schema, Supplier<List<LiveFile>> live) {
            for (NamedReader reader : readers) {
                try {
                    List<LiveFile> all = live.get();
                    SpecReader oracle = new SpecReader(
                            table.metadata(),
                            reader.quirks().nameMapping(table.metadata().nameMapping()),
                            all,
                            contents);
                    CrossCheckPlan plan = CrossCheckPlan.of(Scan.of(table.name(), snapshot), schema, all, ids, oracle);
                    plan.sampling().ifPresent(limits::add);
                    plan.batches().forEach(batch -> ask(reader, batch));
                    plan.unread().ifPresent(reason -> skip(snapshot, reader, reason));
                } catch (CannotCheckException | DamagedFileException e) {
                    skip(snapshot, reader, String.valueOf(e.getMessage()));
                }
            }
        }

        private void skip(OptionalLong snapshot, NamedReader reader, String reason) {
            skips.add(reason);
            if (snapshot.isEmpty()) {
                skipsNow.add(new CrossCheck.Skip(reader.consumer(), reason));
            }
        }

        /** Only when something is wrong are the scans asked one by one, to find the request that shows it. */
        private void ask(NamedReader reader, List<ExpectedScan> batch) {
            scans += batch.size();
            if (batch.size() > 1
                    && reader.readTogether(Lists.transform(batch, ExpectedScan::scan))
                            .filter(answers -> Cell.pairwise(batch, answers, ExpectedScan::holds))
                            .isPresent()) {
                return;
            }
            // One failed filter is proof enough against a field, so its other filters are spared.
            Set<Optional<Field>> failed = new HashSet<>();
            for (ExpectedScan expected : batch) {
                if (!failed.contains(expected.about())
                        && mismatches.addAll(expected.judge(reader, reader.read(expected.scan())))) {
                    failed.add(expected.about());
                }
            }
        }

        Result conclude(CrossCheck earlier, Set<Integer> changedFields, List<Change> changes) {
            List<Check> checks = new ArrayList<>();
            List<Mismatch> reported = new ArrayList<>(earlier.mismatches());
            for (Mismatch mismatch : mismatches) {
                if (reported.stream().noneMatch(mismatch::resembles)) {
                    checks.add(mismatch.toCheck(changes));
                }
                reported.add(mismatch);
            }
            if (checks.isEmpty() && !mismatches.isEmpty()) {
                checks.add(SUBJECT.skipped("a defect that was reported above still shows: "
                        + mismatches.getFirst().summary()));
            }
            skips.forEach(reason -> checks.add(SUBJECT.skipped(reason)));
            if (checks.isEmpty()) {
                checks.add(SUBJECT.passed("the files' rows in " + Words.count(scans, "query"))
                        .saying(String.join("; ", limits)));
            }
            // A defect of time travel is not looked for in every round, so it is never taken to be gone.
            Stream<Mismatch> ofTravel = earlier.mismatches().stream()
                    .filter(old -> old.travels() && mismatches.stream().noneMatch(old::resembles));
            List<TableConsumer> asked =
                    readers.stream().map(NamedReader::consumer).toList();
            List<Mismatch> open = Stream.concat(mismatches.stream(), ofTravel).toList();
            CrossCheck state = new CrossCheck(
                    Optional.of(table.metadata().file()),
                    asked,
                    changedFields,
                    open,
                    List.copyOf(skipsNow),
                    List.copyOf(limits));
            return new Result(checks, List.copyOf(mismatches), state);
        }
    }
}

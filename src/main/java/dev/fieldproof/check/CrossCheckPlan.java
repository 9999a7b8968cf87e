package dev.fieldproof.check;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Schema;
import dev.fieldproof.oracle.CannotCheckException;
import dev.fieldproof.oracle.SpecReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The queries that test one snapshot after a column change, with the answers that the files give.
 *
 * @param batches each can go to Trino as one query
 * @param sampling says how much was checked, when that is not all
 */
public record CrossCheckPlan(List<List<ExpectedScan>> batches, Optional<String> sampling) {
    public static final Check.Subject SUBJECT = Check.automatic("cross-check");

    static final int MAX_ROWS = 20_000;
    static final int MAX_FILES = 100;
    static final long MAX_BYTES = 32 << 20;

    /**
     * @param relation the table as it stands after {@code FROM}
     * @param changed the ids of the fields to filter on; those that {@code schema} lacks are passed over
     * @throws CannotCheckException if the right answers cannot be worked out
     */
    public static CrossCheckPlan of(
            String relation,
            Metadata table,
            Schema schema,
            List<LiveFile> files,
            Set<Integer> changed,
            Contents contents) {
        List<LiveFile> data =
                files.stream().filter(file -> file.entry().isData()).toList();
        List<LiveFile> sample = sample(data);
        boolean whole = sample.size() == data.size();
        if (sample.isEmpty() && !whole) {
            throw new CannotCheckException("every data file has more than " + Words.count(MAX_ROWS, "row") + " or "
                    + (MAX_BYTES >> 20) + " MB");
        }
        SpecReader reader = new SpecReader(table, files, contents);
        List<SpecReader.Row> rows = sample.stream()
                .flatMap(file -> reader.read(schema, file).stream())
                .toList();
        List<String> scope = whole
                ? List.of()
                : List.of(sample.stream()
                        .map(file -> Sql.string(file.path()))
                        .collect(joining(", ", "\"$path\" IN (", ")")));
        Function<Stream<String>, String> from = conditions -> {
            String all = Stream.concat(conditions, scope.stream()).collect(joining(" AND "));
            return relation + (all.isEmpty() ? "" : " WHERE " + all);
        };

        List<ExpectedScan> scans = new ArrayList<>(
                List.of(new ExpectedScan("*", schema.columns(), from.apply(Stream.empty()), Optional.empty(), rows)));
        List<List<ExpectedScan>> batches = new ArrayList<>();
        // With no data file, there is nothing for a filter to get wrong.
        for (FilterColumn target : FilterColumn.of(schema, data.isEmpty() ? Set.of() : changed)) {
            Optional<Field> field = Optional.of(target.field());
            target.filters(rows)
                    .forEach((condition, test) -> scans.add(new ExpectedScan(
                            "*",
                            schema.columns(),
                            from.apply(Stream.of(condition)),
                            field,
                            rows.stream()
                                    .filter(row -> test.test(target.valueIn(row)))
                                    .toList())));
            if (target.indexes().size() > 1) {
                // Asked for alone, a field inside a struct is read by other code than the whole struct is.
                batches.add(List.of(new ExpectedScan(
                        target.sql(),
                        List.of(target.field()),
                        from.apply(Stream.empty()),
                        field,
                        rows.stream()
                                .map(row -> new SpecReader.Row(List.of(target.valueIn(row)), row.file()))
                                .toList())));
            }
        }
        // No batch may return more rows than a result can hold, or have more branches than Trino plans quickly.
        batches.addAll(0, Lists.partition(scans, Math.clamp(5L * MAX_ROWS / Math.max(1, rows.size()), 1, 13)));
        return new CrossCheckPlan(
                batches,
                whole
                        ? Optional.empty()
                        : Optional.of(
                                "checked a sample of " + sample.size() + " of " + Words.count(data.size(), "file")));
    }

    /** The smallest file of each shape first, since shapes are what a change can tell apart; then others that fit. */
    private static List<LiveFile> sample(List<LiveFile> data) {
        Set<Optional<FooterSchema>> seen = new HashSet<>();
        Map<Boolean, List<LiveFile>> firstOfShape = data.stream()
                .sorted(Comparator.comparingLong(file -> file.entry().rows()))
                .collect(Collectors.partitioningBy(file -> seen.add(file.footerSchema())));
        Set<LiveFile> chosen = Sets.newIdentityHashSet();
        long rows = 0;
        long bytes = 0;
        for (LiveFile file : Iterables.concat(
                firstOfShape.getOrDefault(true, List.of()), firstOfShape.getOrDefault(false, List.of()))) {
            if (chosen.size() < MAX_FILES
                    && rows + file.entry().rows() <= MAX_ROWS
                    && bytes + file.size() <= MAX_BYTES) {
                chosen.add(file);
                rows += file.entry().rows();
                bytes += file.size();
            }
        }
        return data.stream().filter(chosen::contains).toList();
    }

    /** The ids to filter on after these changes: a dropped field has no values left, so its parent stands in. */
    public static Set<Integer> touched(Schema before, List<Change> changes) {
        Set<Integer> ids = new LinkedHashSet<>();
        for (Change change : changes) {
            ids.add(change.field().id());
            if (change instanceof Change.Added || change instanceof Change.Dropped) {
                before.field(change.field().path().parent()).ifPresent(parent -> ids.add(parent.id()));
            }
        }
        return ids;
    }
}

package dev.fieldproof.check.rule;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.ErasureObstacle;
import dev.fieldproof.model.ErasureVisitor;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.ResidualFile;
import dev.fieldproof.model.ResidualFile.Place;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.util.PropertyUtil;

/** Gathers where a dropped column's values remain, from any thread, and says what is left to do. */
public final class Erasure implements ErasureVisitor {
    /** Trino's default for snapshots and for orphan files. A shorter one would delete the files of a commit in flight. */
    private static final Duration RETENTION = Duration.ofDays(7);

    private final Metadata table;
    private final ErasedColumn column;
    private final FileSummary files;
    private final Map<Place, Affected> places = new EnumMap<>(Place.class);
    private final Map<ErasureObstacle, SortedSet<String>> obstacles = new EnumMap<>(ErasureObstacle.class);
    private Instant newest = Instant.EPOCH;

    public Erasure(Metadata table, ErasedColumn column, FileSummary files) {
        this.table = table;
        this.column = column;
        this.files = files;
    }

    @Override
    public synchronized void found(ResidualFile file) {
        places.computeIfAbsent(file.place(), _ -> files.noFiles()).add(file.path(), file.rows());
        newest = Comparators.max(newest, file.written().orElse(newest));
    }

    @Override
    public synchronized void met(ErasureObstacle obstacle, String name) {
        obstacles.computeIfAbsent(obstacle, _ -> new TreeSet<>()).add(name);
    }

    public synchronized Optional<Finding> finding(Remedies remedies, Instant now) {
        if (column.status() != ErasedColumn.Status.NOT_DROPPED && places.isEmpty()) {
            return Optional.empty();
        }

        Affected all = Affected.union(List.copyOf(places.values()));
        List<String> limits = limits(remedies);
        List<Remedy> steps = steps(remedies, now);
        if (!steps.isEmpty()) {
            steps.addAll(0, Lists.transform(limits, Remedy.Comment::new));
        }
        String message = limits.isEmpty() ? message() : message() + ". " + String.join(" ", limits);
        Finding finding = Rule.ERASURE_INCOMPLETE.finding(
                Optional.of(column.path()), column.fieldId(), all.totals(), message, all.paths());
        return Optional.of(finding.withRemedy(steps));
    }

    private String message() {
        if (column.status() == ErasedColumn.Status.NOT_DROPPED) {
            return "it has not been dropped, or was only renamed";
        }
        String subject = column.status() == ErasedColumn.Status.UNTRACEABLE
                ? "no remaining schema has this name, but values of a dropped column"
                : "its values";
        String verb = places.keySet().equals(Set.of(Place.UNREAD)) ? " may remain in " : " remain in ";
        return places.entrySet().stream()
                .map(place -> describe(place.getKey(), place.getValue().totals().files()))
                .collect(joining("; ", subject + verb, ""));
    }

    private static String describe(Place place, long count) {
        return switch (place) {
            case LIVE_FILE -> Words.count(count, "live data file");
            case LIVE_DELETE_FILE -> Words.count(count, "live delete file");
            case LIVE_MANIFEST -> "the bounds or partition values of " + Words.count(count, "live manifest");
            case OTHER_REF -> Words.count(count, "file") + " of tags or other branches";
            case OLD_SNAPSHOT -> Words.count(count, "file") + " of older snapshots";
            case STATISTICS -> Words.count(count, "current statistics file");
            case OLD_STATISTICS -> Words.count(count, "older statistics file");
            case DEFAULT ->
                "a default in " + Words.count(count, "metadata file")
                        + ", until old schemas are pruned and old metadata files deleted";
            case SUMMARY -> "the snapshot summaries of the current metadata file, until those snapshots expire";
            case OLD_SUMMARY ->
                "the snapshot summaries of " + Words.count(count, "earlier metadata file")
                        + ", until old metadata files are deleted";
            case UNREFERENCED -> Words.count(count, "unreferenced file");
            case UNREAD -> Words.count(count, "file") + " that could not be read";
        };
    }

    /** Why the statements cannot complete the erasure, a sentence for each reason. */
    private List<String> limits(Remedies remedies) {
        List<String> limits = new ArrayList<>();
        obstacles.forEach((kind, names) -> limits.add(
                switch (kind) {
                    case REF ->
                        "Drop these tags or branches first, because they return the values: "
                                + names.stream().map(Words::quoted).collect(joining(", "))
                                + ". No expiry is offered until then.";
                    case OTHER_TABLE ->
                        "No orphan removal is offered, because it would destroy another table: " + list(names) + ".";
                    case BORROWED_FILE ->
                        "No expiry is offered, because it would delete files that lie outside the table: " + list(names)
                                + ".";
                    case FOREIGN_FILE ->
                        "No orphan removal is offered, because it would delete files that the table did not write: "
                                + list(names) + ".";
                }));
        if (!places.isEmpty() && (has(Place.LIVE_FILE, Place.LIVE_DELETE_FILE) || !remedies.isSound())) {
            remedies.whyNoRewrite().ifPresent(reason -> limits.add("No statement is offered, because " + reason + "."));
        }
        if (has(Place.UNREAD)) {
            limits.add("No orphan removal is offered while a file cannot be read.");
        }
        if (!places.isEmpty() && !mayDeleteFiles()) {
            limits.add("No expiry and no orphan removal is offered, because the table has gc.enabled=false.");
        } else if (!places.isEmpty() && !hasDefaultRetention()) {
            limits.add("No expiry is offered, because the table's history.expire properties keep a longer history.");
        }
        return limits;
    }

    private String list(SortedSet<String> paths) {
        // A table's folder can itself be named after a value.
        String shown = paths.stream()
                .limit(files.maxPaths())
                .map(path -> files.disclosure().path(path.matches("(?s).*=[^/]*") ? path + "/" : path))
                .collect(joining(", "));
        return paths.size() > files.maxPaths()
                ? shown + " and " + Words.count(paths.size() - files.maxPaths(), "other")
                : shown;
    }

    /** Each step leaves what it removed to the next: a rewritten file's bounds stay in a manifest, and that in a snapshot. */
    private List<Remedy> steps(Remedies remedies, Instant now) {
        List<Remedy> steps = new ArrayList<>();
        if (has(Place.LIVE_FILE, Place.LIVE_DELETE_FILE)) {
            steps.addAll(remedies.rewrite(List.of()));
            if (steps.isEmpty()) {
                return steps;
            }
        }
        if (!remedies.isSound()) {
            return steps;
        }
        if (!steps.isEmpty() || has(Place.LIVE_MANIFEST)) {
            steps.add(new Remedy.RewriteManifests());
        }
        if (has(Place.STATISTICS)) {
            steps.addAll(Remedies.DROP_STATISTICS);
        }
        List<Remedy> deletions = deletions(steps);
        if (!deletions.isEmpty()) {
            LocalDate day = LocalDate.ofInstant(
                            (steps.isEmpty() && !newest.equals(Instant.EPOCH) ? newest : now).plus(RETENTION),
                            ZoneOffset.UTC)
                    .plusDays(1);
            steps.add(new Remedy.Comment(
                    "The default retention of %d days protects running queries and commits. Do not lower it."
                            .formatted(RETENTION.toDays())));
            steps.add(new Remedy.Comment("The erasure can be completed on " + day + " (UTC) or later"
                    + (steps.size() > 1 ? ", if the statements above run today" : "")
                    + ". Audit again then, and run what follows."));
            steps.addAll(deletions);
        }
        return steps;
    }

    private List<Remedy> deletions(List<Remedy> earlier) {
        List<Remedy> steps = new ArrayList<>();
        if ((!earlier.isEmpty() || has(Place.OLD_SNAPSHOT, Place.OLD_STATISTICS, Place.SUMMARY))
                && mayDeleteFiles()
                && hasDefaultRetention()
                && isClearOf(ErasureObstacle.REF, ErasureObstacle.BORROWED_FILE)) {
            steps.add(new Remedy.Comment(
                    "This ends time travel and rollback to older snapshots. No other table may share their files."));
            steps.add(new Remedy.ExpireSnapshots());
        }
        if ((!steps.isEmpty() || has(Place.UNREFERENCED))
                && mayDeleteFiles()
                && !has(Place.UNREAD)
                && isClearOf(ErasureObstacle.OTHER_TABLE, ErasureObstacle.FOREIGN_FILE)) {
            steps.add(new Remedy.Comment("This deletes each old file under " + table.location()
                    + " that this table does not refer to. Nothing else may be stored there."));
            steps.add(new Remedy.RemoveOrphanFiles());
        }
        return steps;
    }

    /** A table that shares its files with another says so in this property. Trino's orphan removal ignores it. */
    private boolean mayDeleteFiles() {
        return PropertyUtil.propertyAsBoolean(table.properties(), "gc.enabled", true);
    }

    /** Trino's expiry would override a table's own, longer retention. */
    private boolean hasDefaultRetention() {
        return isAtMost("history.expire.max-snapshot-age-ms", RETENTION.toMillis())
                && isAtMost("history.expire.min-snapshots-to-keep", 1);
    }

    private boolean isAtMost(String property, long limit) {
        Long value = Longs.tryParse(table.properties().getOrDefault(property, "0"));
        return value != null && value <= limit;
    }

    private boolean isClearOf(ErasureObstacle... kinds) {
        return Stream.of(kinds).noneMatch(obstacles::containsKey);
    }

    private boolean has(Place... any) {
        return Stream.of(any).anyMatch(places::containsKey);
    }
}

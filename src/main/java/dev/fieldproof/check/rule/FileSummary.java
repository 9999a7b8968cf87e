package dev.fieldproof.check.rule;

import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums up a snapshot's files as they stream by. It grows with their shapes, not with their number. Not thread-safe. */
public final class FileSummary {
    private final Map<FooterSchema, Group> groups = new HashMap<>();
    private final Map<FileRule, Trouble> troubles = new EnumMap<>(FileRule.class);
    private final Map<Integer, FileTotals> equalityDeletes = new TreeMap<>();
    private FileTotals dataFiles = FileTotals.NONE;
    private FileTotals deleteFiles = FileTotals.NONE;

    /** Files arrive in any order, so what is kept of them must not depend on it. */
    private record Group(FileTotals extent, long oldest, boolean dated) {
        Group plus(Group other) {
            return new Group(extent.plus(other.extent), Math.min(oldest, other.oldest), dated && other.dated);
        }
    }

    record Trouble(FileTotals extent, String example) {
        Trouble plus(Trouble other) {
            return new Trouble(
                    extent.plus(other.extent), example.compareTo(other.example) <= 0 ? example : other.example);
        }
    }

    /** Counts a manifest's entry, whether or not its file will be opened. */
    public void listed(ContentFile file) {
        FileTotals tally = FileTotals.of(file);
        if (file.isData()) {
            dataFiles = dataFiles.plus(tally);
        } else {
            deleteFiles = deleteFiles.plus(tally);
        }
        if (file.content() instanceof ContentFile.EqualityDeletes(List<Integer> ids)) {
            ids.forEach(id -> equalityDeletes.merge(id, tally, FileTotals::plus));
        }
    }

    public void inspected(LiveFile file) {
        ContentFile entry = file.entry();
        FileTotals tally = FileTotals.of(entry);
        if (entry.isData()) {
            Group group =
                    new Group(tally, entry.sequenceNumber(), entry.addedUnder().isPresent());
            file.footerSchema().ifPresent(shape -> groups.merge(shape, group, Group::plus));
        }
        FileRule.brokenBy(file)
                .ifPresent(broken -> troubles.merge(
                        broken.rule(), new Trouble(tally, entry.path() + broken.detail()), Trouble::plus));
    }

    /** Takes note of a manifest or a manifest list whose entries could not be had. */
    public void damaged(DamagedFileException damage) {
        troubles.merge(
                FileRule.FILE_UNREADABLE,
                new Trouble(
                        new FileTotals(1, 0),
                        damage.path() + " (" + damage.reason() + "; what it lists was not audited)"),
                Trouble::plus);
    }

    public FileTotals dataFiles() {
        return dataFiles;
    }

    public FileTotals deleteFiles() {
        return deleteFiles;
    }

    /** Oldest shape first. */
    public FooterCounts footerCounts() {
        Map<FooterSchema, FileTotals> shapes = new LinkedHashMap<>();
        oldestFirst()
                .forEach(group -> shapes.put(group.getKey(), group.getValue().extent()));
        return new FooterCounts(shapes);
    }

    List<FileGroup> groupsIn(Metadata table) {
        return oldestFirst()
                .map(group -> new FileGroup(
                        table,
                        group.getKey(),
                        group.getValue().extent(),
                        group.getValue().dated()))
                .toList();
    }

    Optional<Trouble> trouble(FileRule rule) {
        return Optional.ofNullable(troubles.get(rule));
    }

    /** The live equality deletes by the ids of the fields that they compare. */
    Map<Integer, FileTotals> equalityDeletes() {
        return equalityDeletes;
    }

    private Stream<Map.Entry<FooterSchema, Group>> oldestFirst() {
        return groups.entrySet().stream()
                .sorted(Comparator.<Map.Entry<FooterSchema, Group>>comparingLong(
                                group -> group.getValue().oldest())
                        .thenComparing(group -> group.getKey().columns().toString()));
    }
}

package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.ContentFile;
import dev.fieldproof.table.DamagedFileException;
import dev.fieldproof.table.LiveFile;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.table.Shape;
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
public final class Survey {
    private final Map<Shape, Group> groups = new HashMap<>();
    private final Map<FileRule, Trouble> troubles = new EnumMap<>(FileRule.class);
    private final Map<Integer, Census.Tally> equalityDeletes = new TreeMap<>();
    private Census.Tally dataFiles = Census.Tally.NONE;
    private Census.Tally deleteFiles = Census.Tally.NONE;

    /** Files arrive in any order, so what is kept of them must not depend on it. */
    private record Group(Census.Tally extent, long oldest, boolean dated) {
        Group plus(Group other) {
            return new Group(extent.plus(other.extent), Math.min(oldest, other.oldest), dated && other.dated);
        }
    }

    record Trouble(Census.Tally extent, String example) {
        Trouble plus(Trouble other) {
            return new Trouble(
                    extent.plus(other.extent), example.compareTo(other.example) <= 0 ? example : other.example);
        }
    }

    /** Counts a manifest's entry, whether or not its file will be opened. */
    public void listed(ContentFile file) {
        Census.Tally tally = Census.Tally.of(file);
        if (file.isData()) {
            dataFiles = dataFiles.plus(tally);
        } else {
            deleteFiles = deleteFiles.plus(tally);
        }
        if (file.content() instanceof ContentFile.EqualityDeletes(List<Integer> ids)) {
            ids.forEach(id -> equalityDeletes.merge(id, tally, Census.Tally::plus));
        }
    }

    public void inspected(LiveFile file) {
        ContentFile entry = file.entry();
        Census.Tally tally = Census.Tally.of(entry);
        if (entry.isData()) {
            Group group =
                    new Group(tally, entry.sequenceNumber(), entry.addedUnder().isPresent());
            file.shape().ifPresent(shape -> groups.merge(shape, group, Group::plus));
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
                        new Census.Tally(1, 0),
                        damage.path() + " (" + damage.reason() + "; what it lists was not audited)"),
                Trouble::plus);
    }

    public Census.Tally dataFiles() {
        return dataFiles;
    }

    public Census.Tally deleteFiles() {
        return deleteFiles;
    }

    /** Oldest shape first. */
    public Census census() {
        Map<Shape, Census.Tally> shapes = new LinkedHashMap<>();
        oldestFirst()
                .forEach(group -> shapes.put(group.getKey(), group.getValue().extent()));
        return new Census(shapes);
    }

    List<ShapeInTable> shapesIn(Metadata table) {
        return oldestFirst()
                .map(group -> new ShapeInTable(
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
    Map<Integer, Census.Tally> equalityDeletes() {
        return equalityDeletes;
    }

    private Stream<Map.Entry<Shape, Group>> oldestFirst() {
        return groups.entrySet().stream()
                .sorted(Comparator.<Map.Entry<Shape, Group>>comparingLong(
                                group -> group.getValue().oldest())
                        .thenComparing(group -> group.getKey().columns().toString()));
    }
}

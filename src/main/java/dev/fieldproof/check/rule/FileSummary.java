package dev.fieldproof.check.rule;

import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FileVisitor;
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

/** Sums up a snapshot's files as they stream by. It grows with their footer schemas, not with their number. Not thread-safe. */
public final class FileSummary implements FileVisitor {
    private final Map<FooterSchema, Group> groups = new HashMap<>();
    private final Map<FileRule, Trouble> troubles = new EnumMap<>(FileRule.class);
    private final Map<Integer, FileTotals> equalityDeletes = new TreeMap<>();
    private FileTotals dataFiles = FileTotals.NONE;
    private FileTotals deleteFiles = FileTotals.NONE;

    /** Files arrive in any order, so what is kept of them must not depend on it. */
    private record Group(FooterSchema footer, FileTotals extent, long oldest, boolean dated) {
        Group plus(Group other) {
            return new Group(footer, extent.plus(other.extent), Math.min(oldest, other.oldest), dated && other.dated);
        }
    }

    record Trouble(FileTotals extent, String example) {
        Trouble plus(Trouble other) {
            return new Trouble(
                    extent.plus(other.extent), example.compareTo(other.example) <= 0 ? example : other.example);
        }
    }

    @Override
    public void listed(ContentFile file) {
        FileTotals totals = FileTotals.of(file);
        if (file.isData()) {
            dataFiles = dataFiles.plus(totals);
        } else {
            deleteFiles = deleteFiles.plus(totals);
        }
        if (file.content() instanceof ContentFile.EqualityDeletes(List<Integer> ids)) {
            ids.forEach(id -> equalityDeletes.merge(id, totals, FileTotals::plus));
        }
    }

    @Override
    public void inspected(LiveFile file) {
        ContentFile entry = file.entry();
        FileTotals totals = FileTotals.of(entry);
        FooterSchema footer = file.footerSchema().orElse(null);
        if (entry.isData() && footer != null) {
            boolean dated = entry.addedUnder().isPresent();
            groups.merge(footer, new Group(footer, totals, entry.sequenceNumber(), dated), Group::plus);
        }
        FileRule.brokenBy(file)
                .ifPresent(broken -> troubles.merge(
                        broken.rule(), new Trouble(totals, entry.path() + broken.detail()), Trouble::plus));
    }

    @Override
    public void damaged(DamagedFileException damage) {
        String example = damage.path() + " (" + damage.reason() + "; what it lists was not audited)";
        troubles.merge(FileRule.FILE_UNREADABLE, new Trouble(new FileTotals(1, 0), example), Trouble::plus);
    }

    @Override
    public void encrypted(String path) {
        troubles.merge(
                FileRule.NOT_INSPECTED,
                new Trouble(new FileTotals(1, 0), path + " (encrypted; what it lists was not audited)"),
                Trouble::plus);
    }

    public FileTotals dataFiles() {
        return dataFiles;
    }

    public FileTotals deleteFiles() {
        return deleteFiles;
    }

    /** Oldest first. */
    public FooterCounts footerCounts() {
        Map<FooterSchema, FileTotals> counts = new LinkedHashMap<>();
        oldestFirst().forEach(group -> counts.put(group.footer(), group.extent()));
        return new FooterCounts(counts);
    }

    List<FileGroup> groupsIn(Metadata table) {
        return oldestFirst()
                .map(group -> new FileGroup(table, group.footer(), group.extent(), group.dated()))
                .toList();
    }

    Optional<Trouble> trouble(FileRule rule) {
        return Optional.ofNullable(troubles.get(rule));
    }

    /** The live equality deletes by the ids of the fields that they compare. */
    Map<Integer, FileTotals> equalityDeletes() {
        return equalityDeletes;
    }

    private Stream<Group> oldestFirst() {
        Comparator<Group> byColumns = Comparator.comparing(
                group -> group.footer().columns() + group.footer().format());
        return groups.values().stream()
                .sorted(Comparator.comparingLong(Group::oldest).thenComparing(byColumns));
    }
}

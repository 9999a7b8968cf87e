package dev.fieldproof.check.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.fieldproof.model.ArchivedFileException;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Examination;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.ManifestSummary;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.SnapshotTotals;
import dev.fieldproof.model.VectorProblem;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up a snapshot's files as they stream by, from any thread and in any order. Of each it keeps only a hash of the
 * path. It is read once they have all passed.
 */
public final class FileSummary implements FileVisitor {
    /** How many paths a finding has unless all were asked for. */
    public static final int FEW_PATHS = 5;

    private final int maxPaths;
    private final Disclosure disclosure;
    private final Map<FooterSchema, Group> groups = new HashMap<>();
    private final Map<Rule, Map<Integer, Faults>> faults = new EnumMap<>(Rule.class);
    private final Map<Integer, Affected> equalityDeletes = new TreeMap<>();
    private final Set<HashCode> dataPaths = new HashSet<>();
    private final Set<HashCode> pathsWithVector = new HashSet<>();
    private final Set<Integer> earlyOrcTimes = new HashSet<>();
    private final Affected deleteFiles;
    private FileTotals dataFiles = FileTotals.NONE;
    private long unopened;
    private long unverified;
    private boolean hasUnreadManifests;

    private @Nullable List<FileGroup> fileGroups;

    private record Group(FooterSchema footer, Affected files, long oldest, boolean dated) {
        Group joinedBy(Group other) {
            return new Group(footer, files, Math.min(oldest, other.oldest), dated && other.dated);
        }
    }

    /** @param first by its path */
    record Faults(Affected files, Fault first) {
        Faults joinedBy(Faults other) {
            boolean earlier = other.first.example(Disclosure.SHOWN).compareTo(first.example(Disclosure.SHOWN)) < 0;
            return earlier ? new Faults(files, other.first) : this;
        }
    }

    public FileSummary() {
        this(FEW_PATHS, Disclosure.SHOWN);
    }

    /** @param disclosure holds for the messages of findings */
    public FileSummary(int maxPaths, Disclosure disclosure) {
        this.maxPaths = maxPaths;
        this.disclosure = disclosure;
        this.deleteFiles = noFiles();
    }

    @Override
    public synchronized void listed(ContentFile file) {
        unopened++;
        if (!file.isData()) {
            deleteFiles.add(file.path(), file.rows());
        } else {
            dataFiles = dataFiles.plus(FileTotals.of(file));
            if (!dataPaths.add(Hashing.murmur3_128().hashString(file.path(), UTF_8))) {
                add(new Fault(Rule.FILE_LISTED_TWICE, file, ""));
            }
        }
        if (file.content() instanceof ContentFile.DeletionVector vector
                && !pathsWithVector.add(Hashing.murmur3_128().hashString(vector.dataFile(), UTF_8))) {
            add(new Fault(Rule.DELETES_INVALID, vector.dataFile(), "this data file has more than one"));
        }
        for (int id : file.equalityIds()) {
            equalityDeletes.computeIfAbsent(id, _ -> noFiles()).add(file.path(), file.rows());
        }
    }

    @Override
    public synchronized void inspected(LiveFile file) {
        unopened--;
        ContentFile entry = file.entry();
        FooterSchema footer = file.footerSchema().orElse(null);
        if (entry.isData() && footer != null) {
            Group own = new Group(
                    footer,
                    noFiles(),
                    entry.sequenceNumber(),
                    entry.addedUnder().isPresent());
            groups.merge(footer, own, Group::joinedBy).files().add(entry.path(), entry.rows());
            fileGroups = null;
        }
        FileRules.brokenBy(file, disclosure).ifPresent(this::add);
    }

    @Override
    public void unsound(ContentFile vector, VectorProblem problem) {
        add(FileRules.brokenBy(vector, problem, disclosure));
    }

    @Override
    public void read(ManifestSummary manifest) {
        ManifestRules.difference(manifest)
                .ifPresent(detail -> add(new Fault(Rule.MANIFEST_DIFFERS, manifest.path(), detail)));
    }

    @Override
    public void totals(String manifestList, SnapshotTotals summarized, SnapshotTotals listed) {
        ManifestRules.shortfall(summarized, listed)
                .ifPresent(detail -> add(new Fault(Rule.MANIFEST_DIFFERS, manifestList, detail)));
    }

    @Override
    public synchronized void damaged(DamagedFileException damage) {
        hasUnreadManifests = true;
        String unaudited = "what it lists was not audited";
        add(
                damage instanceof ArchivedFileException
                        ? new Fault(Rule.FILE_ARCHIVED, damage.path(), unaudited)
                        : new Fault(Rule.FILE_UNREADABLE, damage.path(), damage.reason(disclosure) + "; " + unaudited));
    }

    @Override
    public synchronized void encrypted(String path) {
        hasUnreadManifests = true;
        notInspected(path);
    }

    /** For an encrypted manifest or manifest list of any snapshot. */
    public void notInspected(String path) {
        add(new Fault(Rule.NOT_INSPECTED, path, "encrypted; what it lists was not audited"));
    }

    public void statisticsUnavailable(DamagedFileException damage) {
        Rule rule = damage instanceof ArchivedFileException ? Rule.FILE_ARCHIVED : Rule.STATISTICS_MISSING;
        add(new Fault(rule, damage.path(), ""));
    }

    public void nonconforming(String path, String how) {
        add(new Fault(Rule.NONCONFORMING, path, how));
    }

    /** @param how what is wrong with the file, and who needs it */
    public void historyBroken(String path, long rows, String how) {
        add(new Fault(Rule.HISTORY_BROKEN, OptionalInt.empty(), path, rows, how));
    }

    synchronized void add(Fault fault) {
        faults.computeIfAbsent(fault.rule(), _ -> new TreeMap<>())
                .merge(fault.fieldId().orElse(-1), new Faults(noFiles(), fault), Faults::joinedBy)
                .files()
                .add(fault.path(), fault.rows());
    }

    @Override
    public synchronized void examined(Examination examination) {
        unverified += examination.unverified() ? 1 : 0;
        earlyOrcTimes.addAll(examination.earlyOrcTimes());
    }

    public synchronized FileTotals dataFiles() {
        return dataFiles;
    }

    /** If so, the table may have more files than were counted. */
    public synchronized boolean hasUnreadManifests() {
        return hasUnreadManifests;
    }

    public FileTotals deleteFiles() {
        return deleteFiles.totals();
    }

    /** The files whose footers say too little to check their manifests by, and whose rows were not read. */
    public synchronized long unverified() {
        return unverified;
    }

    /** Oldest first. */
    public FooterCounts footerCounts() {
        Map<FooterSchema, FileTotals> counts = new LinkedHashMap<>();
        oldestFirst().forEach(group -> counts.put(group.footer(), group.files().totals()));
        return new FooterCounts(counts);
    }

    /** Whether every file that was listed was looked for, too. */
    synchronized boolean isComplete() {
        return unopened == 0;
    }

    /** Whether files that are ORC, or would be after a rewrite, may hold times before 1970 in this field. */
    synchronized boolean hasEarlyOrcTimes(int fieldId) {
        return earlyOrcTimes.contains(fieldId);
    }

    public Disclosure disclosure() {
        return disclosure;
    }

    int maxPaths() {
        return maxPaths;
    }

    synchronized List<FileGroup> groupsIn(Metadata table) {
        if (fileGroups == null
                || (!fileGroups.isEmpty() && !fileGroups.getFirst().table().equals(table))) {
            FieldIndex fields = new FieldIndex(table);
            fileGroups = oldestFirst()
                    .map(group -> FileGroup.of(fields, group.footer(), group.files(), group.dated()))
                    .toList();
        }
        return fileGroups;
    }

    /** Those on the table, and then each column's. */
    Collection<Faults> faults(Rule rule) {
        return faults.getOrDefault(rule, Map.of()).values();
    }

    Affected liveDeletes() {
        return deleteFiles;
    }

    /** The live equality deletes by the ids of the fields that they compare. */
    Map<Integer, Affected> equalityDeletes() {
        return equalityDeletes;
    }

    Affected noFiles() {
        return new Affected(maxPaths);
    }

    private Stream<Group> oldestFirst() {
        Comparator<Group> byColumns = Comparator.comparing(
                group -> group.footer().columns() + group.footer().format());
        return groups.values().stream()
                .sorted(Comparator.comparingLong(Group::oldest)
                        .thenComparingInt(group -> group.footer().columns().size())
                        .thenComparing(byColumns));
    }
}

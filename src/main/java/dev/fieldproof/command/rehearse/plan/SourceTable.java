package dev.fieldproof.command.rehearse.plan;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Remedies;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.RunningJob;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.oracle.SpecReader;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.storage.SnapshotScan;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCopy;
import dev.fieldproof.storage.WholeCopy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An Iceberg table that a migration changes or reads, as it was read from the source. */
public final class SourceTable {
    static final int MAX_FIELDS = 10_000;
    private static final int MAX_LOOKS = 3;

    private final TableName name;
    private final StoredTable table;
    private final ObjectStore store;
    private final Supplier<String> currentFile;
    private final OptionalInt footers;
    private final Progress progress;
    private final SmallestFiles smallest = new SmallestFiles();
    private final WholeFiles whole = new WholeFiles();
    private final FileSummary summary = new FileSummary();
    private final Supplier<List<Finding>> findings = Suppliers.memoize(() -> Rules.of(metadata(), summary));

    /**
     * @param source the table as it was copied, which is a later version if the first one expired meanwhile
     * @param gaps what no statement on this copy can be tried against
     * @param notes what weakens a rehearsal of this table
     */
    public record Copied(
            SourceTable source,
            String metadataFile,
            CopyExtent extent,
            List<Gap> gaps,
            List<String> notes,
            List<CopiedRef> refs) {}

    private SourceTable(
            TableName name,
            ObjectStore store,
            StoredTable table,
            Supplier<String> currentFile,
            OptionalInt footers,
            Progress progress) {
        this.name = name;
        this.store = store;
        this.table = table;
        this.currentFile = currentFile;
        this.footers = footers;
        this.progress = progress;
        if (fields() > MAX_FIELDS) {
            throw new UsageException("Cannot rehearse on " + name + ", which has " + Words.count(fields(), "field")
                    + ": the limit is " + Words.count(MAX_FIELDS, "field"));
        }
        table.metadata()
                .currentSnapshot()
                .ifPresent(snapshot -> new SnapshotScan(store, footers, progress, List.of(summary, smallest, whole))
                        .run(table, snapshot));
    }

    /**
     * @param currentFile asks the catalog for the metadata file again
     * @param footers how many to read; empty for all
     */
    static SourceTable read(
            TableName name,
            ObjectStore store,
            String metadataFile,
            Supplier<String> currentFile,
            OptionalInt footers,
            Progress progress) {
        try {
            return new SourceTable(name, store, StoredTable.read(store, metadataFile), currentFile, footers, progress);
        } catch (DamagedFileException e) {
            String later = currentFile.get();
            if (!later.equals(metadataFile)) {
                return read(name, store, later, currentFile, footers, progress);
            }
            throw new EnvironmentException(
                    e.summary()
                            + ". A damaged table cannot be rehearsed; \"fieldproof audit\" says what is wrong with it",
                    e);
        }
    }

    TableName name() {
        return name;
    }

    /** The table as if this snapshot were the current one. */
    SourceTable at(Metadata.Snapshot snapshot, int footersToRead) {
        return new SourceTable(name, store, table.at(snapshot), currentFile, OptionalInt.of(footersToRead), progress);
    }

    public long bytes() {
        return whole.bytes();
    }

    public long partitionsToCompact() {
        return whole.partitionsToCompact();
    }

    /** Empty if the manifests do not tell it exactly. */
    public OptionalLong exactRows() {
        return whole.hasDeletes() || !smallest.gaps().isEmpty() ? OptionalLong.empty() : OptionalLong.of(whole.rows());
    }

    public Metadata metadata() {
        return table.metadata();
    }

    public Optional<RunningJob> runningJob() {
        return table.runningJob(Instant.now().minus(RunningJob.RECENT));
    }

    /** Whether the engine has committed to the table recently. */
    public boolean isWrittenBy(EngineName engine) {
        return table.isWrittenBy(engine.key(), Instant.now().minus(RunningJob.RECENT));
    }

    /** Writes a table with one file like the newest kind of data file, with generated rows. Gives its metadata file. */
    public Optional<String> writeBatch(ObjectStore local, String location) {
        return Streams.findLast(
                        smallest.copyable().stream().filter(file -> file.entry().isData()))
                .map(file -> new TableCopy(table, store)
                        .write(local, location, List.of(file), new TableCopy.Rows.Generated()))
                .filter(copy -> copy.omissions().isEmpty())
                .map(TableCopy.Result::metadataFile);
    }

    public List<LiveFile> oneOfEachKind() {
        return smallest.all();
    }

    /** Of every footer, not only of those that are copied. */
    public FooterCounts footerCounts() {
        return summary.footerCounts();
    }

    /** Snapshots may expire while their files are read. A missing file counts only if the table has not changed since. */
    public Copied copyTo(ObjectStore local, String location, CopyOptions options, NeededHistory history) {
        SourceTable version = this;
        for (int look = 1; look <= MAX_LOOKS; look++) {
            Copied copied = version.copyOnce(local, location + "-" + look, options);
            boolean intact = copied.gaps().isEmpty() && (copied.extent().isWhole() || !version.fits(options));
            String now = intact ? version.metadata().file() : currentFile.get();
            if (now.equals(version.metadata().file())
                    || (look == MAX_LOOKS && copied.extent().copied() > 0)) {
                return new PastSnapshots(copied, version.table, local, options).add(history);
            }
            version = read(name, store, now, currentFile, footers, progress);
        }
        throw new EnvironmentException(
                "Cannot copy " + name + ": it keeps changing, and files were gone in each of " + MAX_LOOKS + " tries");
    }

    private boolean fits(CopyOptions options) {
        return options.data() == CopyOptions.Data.REAL
                && whole.obstacle(options.rows(), fields()).isEmpty()
                && whole.rows() <= options.rows();
    }

    Copied copyOnce(ObjectStore local, String location, CopyOptions options) {
        List<String> notes = new ArrayList<>();
        if (options.data() == CopyOptions.Data.REAL && whole.rows() <= options.rows()) {
            Optional<String> obstacle = whole.obstacle(options.rows(), fields());
            try {
                if (obstacle.isEmpty()) {
                    return copyWhole(local, location + "/whole");
                }
            } catch (DamagedFileException e) {
                obstacle = Optional.of(e.summary());
            } catch (CannotCheckException e) {
                obstacle = Optional.ofNullable(e.getMessage());
            }
            obstacle.ifPresent(reason -> notes.add(name + " was not copied whole: " + reason + "."));
        }
        return copySample(local, location + "/sample", options, notes);
    }

    private Copied copyWhole(ObjectStore local, String location) {
        Metadata metadata = table.metadata();
        SpecReader oracle = new SpecReader(
                metadata, metadata.nameMapping().ignoringCase(), whole.files(), new Observer(store).contents());
        long rows = 0;
        boolean byEquality =
                whole.files().stream().anyMatch(file -> file.entry().content() instanceof ContentFile.EqualityDeletes);
        for (LiveFile file :
                Iterables.filter(whole.files(), file -> file.entry().isData())) {
            rows += byEquality
                    ? oracle.read(new Schema(0, List.of()), file).count()
                    : file.entry().rows()
                            - oracle.deletedPositions(file.entry()).size();
        }
        TableCopy.Result copy =
                new WholeCopy(table, store, whole.files(), oracle::deletedPositions).write(local, location);
        return new Copied(this, copy.metadataFile(), CopyExtent.whole(rows), gaps(copy), List.of(), List.of());
    }

    private Copied copySample(ObjectStore local, String location, CopyOptions options, List<String> notes) {
        boolean real = options.data() == CopyOptions.Data.REAL;
        TableCopy.Result copy = new TableCopy(table, store)
                .write(
                        local,
                        location,
                        smallest.copyable(),
                        real ? new TableCopy.Rows.Real(options.rows()) : new TableCopy.Rows.Generated());
        CopyExtent.Kind kind = !real
                ? CopyExtent.Kind.GENERATED
                : whole.hasDeletes() ? CopyExtent.Kind.SAMPLE_WITH_DELETED_ROWS : CopyExtent.Kind.SAMPLE;
        notes.add(
                real
                        ? "The copy of " + name + " has a sample: " + copy.real() + ", of the source's " + whole.data()
                                + "."
                        : "The copy of " + name
                                + " has no rows of the source. Its files have the source's columns, and generated rows.");
        CopyExtent extent = whole.isEmpty()
                ? CopyExtent.whole(0)
                : new CopyExtent(kind, copy.real().rows(), OptionalLong.of(whole.rows()));
        return new Copied(this, copy.metadataFile(), extent, gaps(copy), notes, List.of());
    }

    private List<Gap> gaps(TableCopy.Result copy) {
        return Stream.concat(
                        smallest.gaps().stream(),
                        copy.omissions().stream().map(omission -> new Gap(Gap.Kind.NOT_COMPARED, omission)))
                .toList();
    }

    /** For a table of which every footer was read. */
    public List<String> auditNotes() {
        return findings.get().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR || Rules.isMissingEvidence(finding))
                .map(Finding::rule)
                .distinct()
                .map(rule -> "The audit finds " + rule + " on " + name + " already, so the verdicts may be incomplete.")
                .toList();
    }

    /**
     * Whether one statement of Trino can rewrite the source's files, and keeps every value by the rules of the audit's remedies.
     *
     * @param definition the table's own, before or after the migration
     * @param partitionLimit how many partitions one of the source's writers may hold open
     */
    public boolean isSafeToRewrite(Metadata definition, long partitionLimit) {
        // The audit tells from the files' statistics whether a time is before 1970. Those are not read here.
        boolean hasOrcTimes = definition.schema().fields().stream()
                        .anyMatch(field -> field.type().isTimestamp())
                && (definition.defaultFormat().equals("orc")
                        || footerCounts().schemas().keySet().stream()
                                .anyMatch(footer -> footer.format().equals("orc")));
        return !hasOrcTimes
                && whole.partitionsToRewrite(definition.spec()) <= partitionLimit
                && new Remedies(definition, Metadata.MAIN, summary, findings.get())
                        .whyNoRewrite()
                        .isEmpty();
    }

    private int fields() {
        return table.metadata().schema().fields().size();
    }
}

package dev.fieldproof.command.rehearse;

import com.google.common.collect.Streams;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.SnapshotScan;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCopy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The table that a migration is meant for, as it was read from the source. */
public final class SourceTable {
    private final TableName name;
    private final Optional<Engine.ServerInfo> trino;
    private final Engine.DependentViews views;
    private final StoredTable table;
    private final ObjectStore store;
    private final SmallestFiles smallest = new SmallestFiles();
    private final FileSummary summary = new FileSummary();

    private SourceTable(
            TableName name,
            Optional<Engine.ServerInfo> trino,
            Engine.DependentViews views,
            ObjectStore store,
            String metadataFile,
            Progress progress) {
        this.name = name;
        this.trino = trino;
        this.views = views;
        this.store = store;
        try {
            this.table = StoredTable.read(store, metadataFile);
        } catch (DamagedFileException e) {
            throw new EnvironmentException(e.getMessage() + "; a damaged table cannot be rehearsed", e);
        }
        table.metadata()
                .currentSnapshot()
                .ifPresent(
                        snapshot -> new SnapshotScan(store, OptionalInt.empty(), progress, List.of(summary, smallest))
                                .run(table, snapshot));
    }

    public static SourceTable inCatalog(
            Engine source, TableName name, ObjectStore store, Migration plan, Progress progress) {
        Catalog.Lookup lookup;
        try (Session session = source.open("rehearse")) {
            lookup = new TableFinder(session.catalog()).find(name);
        }
        if (lookup instanceof Catalog.NotLoaded failure) {
            throw new EnvironmentException("Cannot locate " + name + ": " + failure.reason());
        }
        Engine.DependentViews views = source.viewsOn(name, plan.everyStatement(name));
        return new SourceTable(
                name, Optional.of(source.server()), views, store, ((Catalog.Found) lookup).metadataFile(), progress);
    }

    public static SourceTable inFile(String metadataFile, ObjectStore store, Migration plan, Progress progress) {
        String note = "No view was tried: a metadata file does not name the views on its table.";
        Engine.DependentViews none = new Engine.DependentViews(Map.of(), Map.of(), List.of(), List.of(note));
        return new SourceTable(plan.firstTable(), Optional.empty(), none, store, metadataFile, progress);
    }

    /** Empty when only a metadata file was given. */
    public Optional<Engine.ServerInfo> trino() {
        return trino;
    }

    TableName name() {
        return name;
    }

    /** What the user called it. */
    String title() {
        return trino.isPresent() ? name.toString() : table.metadata().file();
    }

    Engine.DependentViews views() {
        return views;
    }

    List<LiveFile> oneOfEachKind() {
        return smallest.all();
    }

    /** Of every footer, not only of those that are copied. */
    FooterCounts footerCounts() {
        return summary.footerCounts();
    }

    TableCopy.Result copyTo(ObjectStore local, String location, Migration.Data data) {
        return new TableCopy(table, store)
                .write(
                        local,
                        location,
                        smallest.copyable(),
                        data == Migration.Data.NONE ? TableCopy.Rows.GENERATED : TableCopy.Rows.REAL);
    }

    /** Whether a copy has every row, so that a write does to it what it would do to the source. */
    boolean isAllIn(TableCopy.Result copy) {
        return copy.real().equals(summary.dataFiles()) && summary.deleteFiles().files() == 0;
    }

    /** What no statement on this copy can be tried against. */
    List<Gap> gaps(TableCopy.Result copy) {
        return Streams.concat(
                        smallest.gaps().stream(),
                        copy.omissions().stream().map(omission -> new Gap(Gap.Kind.NOT_COMPARED, omission)),
                        views.untried().stream().map(reason -> new Gap(Gap.Kind.VIEW_NOT_TRIED, reason)))
                .toList();
    }

    /** What weakens a rehearsal of this table. */
    List<String> notes(TableCopy.Result copy, Migration.Data data) {
        List<String> notes = new ArrayList<>(views.notes());
        if (data == Migration.Data.NONE) {
            notes.add("The copy has no rows of the source. Its files have the source's columns, and generated rows.");
        } else if (!copy.real().equals(summary.dataFiles())) {
            notes.add("The copy has a sample: " + copy.real() + ", of the source's " + summary.dataFiles() + ".");
        }
        Rules.of(table.metadata(), summary).stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR || Rules.isMissingEvidence(finding))
                .map(Finding::rule)
                .distinct()
                .forEach(rule -> notes.add(
                        "The audit finds " + rule + " on the source already, so the verdicts may be incomplete."));
        return notes;
    }
}

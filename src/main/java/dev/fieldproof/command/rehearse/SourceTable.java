package dev.fieldproof.command.rehearse;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.check.rule.Severity;
import dev.fieldproof.command.audit.AuditOptions;
import dev.fieldproof.command.audit.Auditor;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.ServerInfo;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCopy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The table that a migration is meant for, as it was read from the source. */
public final class SourceTable {
    private final TableName name;
    private final Optional<ServerInfo> trino;
    private final SourceViews surroundings;
    private final StoredTable table;
    private final ObjectStore store;
    private final SmallestFiles specimens = new SmallestFiles();
    private final FileSummary summary;

    private SourceTable(
            TableName name,
            Optional<ServerInfo> trino,
            SourceViews surroundings,
            ObjectStore store,
            String metadataFile,
            Progress progress) {
        this.name = name;
        this.trino = trino;
        this.surroundings = surroundings;
        this.store = store;
        try {
            this.table = StoredTable.read(store, metadataFile);
        } catch (DamagedFileException e) {
            throw new EnvironmentException(e.getMessage() + "; a damaged table cannot be rehearsed", e);
        }
        this.summary = new Auditor(store, AuditOptions.EVERYTHING, progress).survey(table, specimens);
    }

    public static SourceTable inCatalog(
            Endpoint source, TableName name, ObjectStore store, Migration plan, Progress progress) {
        ServerInfo server = ServerInfo.fetch(source);
        try (TrinoSession session = TrinoSession.open(source, "rehearse")) {
            Catalog.Lookup lookup = new TableFinder(session).find(name);
            if (lookup instanceof Catalog.Failed(String reason)) {
                throw new EnvironmentException("Cannot locate " + name + ": " + reason);
            }
            SourceViews around = SourceViews.read(session, name, plan.everyStatement(name));
            return new SourceTable(
                    name, Optional.of(server), around, store, ((Catalog.Found) lookup).metadataFile(), progress);
        }
    }

    public static SourceTable inFile(String metadataFile, ObjectStore store, Migration plan, Progress progress) {
        return new SourceTable(plan.firstTable(), Optional.empty(), SourceViews.UNKNOWN, store, metadataFile, progress);
    }

    /** Empty when only a metadata file was given. */
    public Optional<ServerInfo> trino() {
        return trino;
    }

    TableName name() {
        return name;
    }

    /** What the user called it. */
    String title() {
        return trino.isPresent() ? name.toString() : table.metadata().file();
    }

    SourceViews surroundings() {
        return surroundings;
    }

    /** Of every footer, not only of those that are copied. */
    FooterCounts footerCounts() {
        return summary.footerCounts();
    }

    /** Gives the copy's metadata file. */
    String copyTo(ObjectStore local, String location, Migration.Data data) {
        return new TableCopy(table, store)
                .write(local, location, data == Migration.Data.SMALLEST_FILES ? specimens.copyable() : List.of());
    }

    /** What weakens a rehearsal of this table. */
    List<String> notes(Migration.Data data) {
        List<String> notes = new ArrayList<>(surroundings.notes());
        if (data == Migration.Data.NONE) {
            notes.add("The copy has no rows, so the cross-check could not show what this Trino does to old files.");
        } else if (specimens.tooLarge() > 0) {
            notes.add("The cross-check left out %s whose smallest file is above %d MB."
                    .formatted(Words.count(specimens.tooLarge(), "footer shape"), TableCopy.MAX_FILE_BYTES >> 20));
        }
        Rules.of(table.metadata(), summary).stream()
                .filter(finding ->
                        finding.severity() == Severity.ERROR || finding.rule().equals("not-inspected"))
                .map(Finding::rule)
                .distinct()
                .forEach(rule -> notes.add(
                        "The audit finds " + rule + " on the source already, so the verdicts may be incomplete."));
        return notes;
    }
}

package dev.fieldproof.rehearse;

import dev.fieldproof.audit.AuditOptions;
import dev.fieldproof.audit.Auditor;
import dev.fieldproof.audit.TableFinder;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCopy;
import dev.fieldproof.table.Census;
import dev.fieldproof.table.DamagedFileException;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Catalog;
import dev.fieldproof.trino.Server;
import dev.fieldproof.trino.TrinoSession;
import dev.fieldproof.verify.rule.Finding;
import dev.fieldproof.verify.rule.Findings;
import dev.fieldproof.verify.rule.Severity;
import dev.fieldproof.verify.rule.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The table that a migration is meant for, as it was read from the source. */
public final class Original {
    private final TableName name;
    private final Optional<Server> trino;
    private final Surroundings surroundings;
    private final StoredTable table;
    private final ObjectStore store;
    private final Specimens specimens = new Specimens();
    private final Survey survey;

    private Original(
            TableName name,
            Optional<Server> trino,
            Surroundings surroundings,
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
        this.survey = new Auditor(store, AuditOptions.EVERYTHING, progress).survey(table, specimens);
    }

    public static Original inCatalog(Endpoint source, TableName name, ObjectStore store, Plan plan, Progress progress) {
        Server server = Server.greet(source);
        try (TrinoSession session = TrinoSession.open(source, "rehearse")) {
            Catalog.Lookup lookup = new TableFinder(session).find(name);
            if (lookup instanceof Catalog.Failed(String reason)) {
                throw new EnvironmentException("Cannot locate " + name + ": " + reason);
            }
            Surroundings around = Surroundings.read(session, name, plan.everyStatement(name));
            return new Original(
                    name, Optional.of(server), around, store, ((Catalog.Found) lookup).metadataFile(), progress);
        }
    }

    public static Original inFile(String metadataFile, ObjectStore store, Plan plan, Progress progress) {
        return new Original(plan.firstTable(), Optional.empty(), Surroundings.UNKNOWN, store, metadataFile, progress);
    }

    /** Empty when only a metadata file was given. */
    public Optional<Server> trino() {
        return trino;
    }

    TableName name() {
        return name;
    }

    /** What the user called it. */
    String title() {
        return trino.isPresent() ? name.toString() : table.metadata().file();
    }

    Surroundings surroundings() {
        return surroundings;
    }

    /** Of every footer, not only of those that are copied. */
    Census census() {
        return survey.census();
    }

    /** Gives the copy's metadata file. */
    String copyTo(ObjectStore local, String location, Plan.Data data) {
        return new TableCopy(table, store)
                .write(local, location, data == Plan.Data.SMALLEST_FILES ? specimens.copyable() : List.of());
    }

    /** What weakens a rehearsal of this table. */
    List<String> notes(Plan.Data data) {
        List<String> notes = new ArrayList<>(surroundings.notes());
        if (data == Plan.Data.NONE) {
            notes.add("The copy has no rows, so the cross-check could not show what this Trino does to old files.");
        } else if (specimens.tooLarge() > 0) {
            notes.add("The cross-check left out %s whose smallest file is above %d MB."
                    .formatted(Words.count(specimens.tooLarge(), "footer shape"), TableCopy.MAX_FILE_BYTES >> 20));
        }
        Findings.of(table.metadata(), survey).stream()
                .filter(finding ->
                        finding.severity() == Severity.ERROR || finding.rule().equals("not-inspected"))
                .map(Finding::rule)
                .distinct()
                .forEach(rule -> notes.add(
                        "The audit finds " + rule + " on the source already, so the verdicts may be incomplete."));
        return notes;
    }
}

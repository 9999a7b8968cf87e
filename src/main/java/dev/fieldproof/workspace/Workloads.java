package dev.fieldproof.workspace;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Objects.requireNonNull;

import dev.fieldproof.base.Tasks;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.ChangedTable;
import dev.fieldproof.check.ComparedRead;
import dev.fieldproof.check.ReadKind;
import dev.fieldproof.check.ReadResult;
import dev.fieldproof.engine.OtherEngines;
import dev.fieldproof.engine.Workload;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableTransition;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Tries the writers and streams that a user named across changes of a workspace's tables. None touches those tables. */
public final class Workloads {
    private final Workspace workspace;
    private final OtherEngines engines;
    private final List<WorkloadName> names;
    private final Map<String, StoredTable> versions = new HashMap<>();
    private final Map<List<Object>, Map<RequiredCheck, Evidence>> byShape = new HashMap<>();

    public Workloads(Workspace workspace, OtherEngines engines, List<WorkloadName> names) {
        this.workspace = workspace;
        this.engines = engines;
        this.names = names;
    }

    public List<WorkloadName> names() {
        return names;
    }

    /** Keeps a version that a trial may start from, since a later statement can delete its metadata file. */
    public void remember(TableState table) {
        if (!names.isEmpty()) {
            version(table.table());
        }
    }

    /**
     * @param name by which consumers know the table
     * @param nameNow that of {@code after}, which is the table that has the old name, or else the table itself
     * @param unseenWrite for a copy that may lack a snapshot which the source would get, what that leaves open
     */
    public Map<RequiredCheck, Evidence> evidence(
            TableName name, TableState before, TableName nameNow, TableState after, Optional<Gap> unseenWrite) {
        if (names.isEmpty()) {
            return Map.of();
        }
        if (!nameNow.equals(name)) {
            return forAll(
                    name,
                    workload -> Evidence.of(new Impact(
                            name,
                            workload.consumer(),
                            Optional.empty(),
                            Verdict.BREAKS,
                            new Cause.TableRenamed(nameNow))));
        }
        if (!after.loadFailures().isEmpty()) {
            return forAll(name, _ -> Evidence.missing(Gap.UNLOADABLE));
        }
        TableTransition change = new TableTransition(version(before.table()), version(after.table()));
        Map<RequiredCheck, Evidence> found = change.onlyAppends()
                ? forAll(name, _ -> Evidence.NO_HARM)
                : byShape.computeIfAbsent(List.of(name, change.shape()), _ -> tryAll(name, change));
        return forAll(
                name,
                workload -> requireNonNull(found.get(check(name, workload)))
                        .and(Evidence.except(
                                unseenWrite
                                        .filter(_ ->
                                                workload.role() == WorkloadName.Role.STREAM && !change.changesRows())
                                        .stream()
                                        .toList())));
    }

    /** A row for the writers and one for the streams, of those that there are. Each result is under its engine's name. */
    public List<ComparedRead> compare(ChangedTable table) {
        if (names.isEmpty()) {
            return List.of();
        }
        TableName name = table.after().name();
        Map<RequiredCheck, Evidence> found =
                tryAll(name, new TableTransition(version(table.before()), version(table.after())));
        Map<ReadKind, Map<TableConsumer, ReadResult>> rows = new EnumMap<>(ReadKind.class);
        for (WorkloadName workload : names) {
            ReadKind kind = workload.role() == WorkloadName.Role.WRITER ? ReadKind.WRITE : ReadKind.STREAM;
            rows.computeIfAbsent(kind, _ -> new LinkedHashMap<>())
                    .put(workload.engine().consumer(), grade(requireNonNull(found.get(check(name, workload)))));
        }
        return rows.entrySet().stream()
                .map(row -> new ComparedRead(name, row.getKey(), row.getValue()))
                .toList();
    }

    private static ReadResult grade(Evidence evidence) {
        for (Impact impact : evidence.impacts()) {
            if (impact.verdict().isHarm()) {
                return new ReadResult(
                        impact.cause() instanceof Cause.WorkloadFails ? ReadResult.Grade.ERROR : ReadResult.Grade.WRONG,
                        impact.message());
            }
        }
        return evidence.gaps().stream()
                .findFirst()
                .map(gap -> new ReadResult(
                        gap.kind() == Gap.Kind.WORKLOAD_FAILS_ALREADY
                                ? ReadResult.Grade.UNSUPPORTED
                                : ReadResult.Grade.UNKNOWN,
                        gap.detail()))
                .orElse(new ReadResult(ReadResult.Grade.RIGHT, ""));
    }

    private Map<RequiredCheck, Evidence> tryAll(TableName name, TableTransition change) {
        Map<RequiredCheck, Evidence> found = new ConcurrentHashMap<>();
        Tasks.sideBySide(names, workload -> found.put(check(name, workload), attempt(name, workload, change)));
        return found;
    }

    private Evidence attempt(TableName name, WorkloadName workload, TableTransition change) {
        ObjectStore store = workspace.store();
        String folder = workspace.location() + "/trial-" + UUID.randomUUID();
        try (Workload engine = engines.workload(workload)) {
            return new WorkloadTrial(name, workload, change, engine, store, folder).run();
        } catch (CannotCheckException e) {
            return unfinished(workload, Words.reason(e));
        } catch (DamagedFileException _) {
            return unfinished(workload, "a test table with this definition could not be written or read back");
        } finally {
            Tasks.uninterruptibly(() -> {
                store.deleteFolder(folder);
                return folder;
            });
        }
    }

    private static Evidence unfinished(WorkloadName workload, String why) {
        return Evidence.missing(
                Gap.Kind.WORKLOAD_NOT_TRIED,
                "the trial of " + workload.consumer().name() + " did not finish (" + why + ")");
    }

    private Map<RequiredCheck, Evidence> forAll(TableName name, Function<WorkloadName, Evidence> evidence) {
        return names.stream().collect(toImmutableMap(workload -> check(name, workload), evidence));
    }

    private static RequiredCheck check(TableName name, WorkloadName workload) {
        return new RequiredCheck.Works(name, workload.consumer());
    }

    private StoredTable version(Observation table) {
        return versions.computeIfAbsent(table.metadata().file(), file -> StoredTable.read(workspace.store(), file));
    }
}

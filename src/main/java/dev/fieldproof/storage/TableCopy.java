package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/**
 * Writes a table that has another's schemas, ids, specs, sort orders and name mapping, and none of its paths.
 * {@code CREATE TABLE AS} would renumber the ids, and {@code register_table} would share files that a DROP deletes.
 */
public record TableCopy(StoredTable source, ObjectStore from) {

    private static final List<String> HISTORY = List.of(
            "current-snapshot-id",
            "snapshots",
            "refs",
            "snapshot-log",
            "metadata-log",
            "statistics",
            "partition-statistics",
            "encryption-keys");
    /** Properties that lead out of the copy: to a folder, a class of the source's, or its keys. */
    private static final Pattern OUTWARD = Pattern.compile(".*(path|location|\\.impl)|encryption\\..*");

    /** Which rows the copy's data files get. */
    public sealed interface Rows {
        /** Those of each file, or its first ones if it has more than this. */
        record Real(int limit) implements Rows {}

        record Generated() implements Rows {}
    }

    /**
     * @param real how much of the source's own data it has
     * @param omissions what it lacks although it was asked for, each as a clause
     */
    public record Result(String metadataFile, FileTotals real, List<String> omissions) {}

    /** @param files live files of the source, whose footers have been read. The copy gets one like each */
    public Result write(ObjectStore to, String location, List<LiveFile> files, Rows rows) {
        CopyFiles writer = new CopyFiles(source, from, to, location);
        List<String> omissions = new ArrayList<>();
        Map<String, DataFile> entries = source.dataFiles(files.stream()
                .filter(file -> file.entry().isData())
                .map(LiveFile::path)
                .collect(toSet()));
        List<CopyFiles.Original> originals = new ArrayList<>();
        List<DataFile> copies = new ArrayList<>();
        for (LiveFile file : Iterables.filter(files, file -> file.entry().isData())) {
            attempt(file, omissions, () -> {
                CopyFiles.Original original = new CopyFiles.Original(
                        file, requireNonNull(entries.get(file.path()), "its manifest cannot be read"));
                copies.add(
                        rows instanceof Rows.Real(int limit)
                                ? writer.withRealRows(original, limit)
                                : writer.withGeneratedRows(original));
                originals.add(original);
            });
        }
        List<LiveFile> deletes = files.stream()
                .filter(file -> !file.entry().isData() && !originals.isEmpty())
                .sorted(Comparator.comparing(file -> !isPositional(file)))
                .toList();
        int version = source.metadata().formatVersion();

        DraftTable draft = draft(to, location, deletes);
        Table table = new BaseTable(draft, "copy", _ -> {});

        // Each delete gets a row of its own and comes before the other files, so that it takes none of theirs.

        for (LiveFile delete : deletes) {
            draft.upgradeTo(isPositional(delete) ? 2 : version);
            attempt(delete, omissions, () -> {
                DataFile oneRow = writer.withOneRow(oldestFor(delete, originals));
                DeleteFile deletion = writer.deleteLike(delete, oneRow, List.of(0L));
                table.newFastAppend().appendFile(oneRow).commit();
                table.newRowDelta().addDeletes(deletion).commit();
            });
        }
        draft.upgradeTo(version);
        if (!copies.isEmpty()) {
            AppendFiles append = table.newFastAppend();
            copies.forEach(append::appendFile);
            append.commit();
        }
        omissions.addAll(omissions());
        FileTotals real = rows instanceof Rows.Real
                ? new FileTotals(
                        copies.size(),
                        copies.stream().mapToLong(DataFile::recordCount).sum())
                : FileTotals.NONE;
        return new Result(publish(draft, to), real, omissions);
    }

    /** Gives the new file's path. */
    static String writeMetadata(ObjectNode table, ObjectStore to) {
        String file = table.path("location").asText() + "/metadata/00000-" + UUID.randomUUID() + ".metadata.json";
        to.write(file, table.toString().getBytes(UTF_8));
        return file;
    }

    /**
     * Writes the table with no files but those of another, which are committed as a job would commit them, and gives its metadata file.
     *
     * @param batch a copy of an earlier version of the table
     */
    public String writeWithFilesOf(StoredTable batch, ObjectStore to, String location) {
        DraftTable draft = draft(to, location, List.of());
        AppendFiles append = new BaseTable(draft, "copy", _ -> {}).newFastAppend();
        String metadataFile = draft.metadataFileLocation("00000-" + UUID.randomUUID() + ".metadata.json");
        return StoredTable.decoding(metadataFile, () -> {
            batch.dataFilesAsIn(source).forEach(append::appendFile);
            append.commit();
            to.write(metadataFile, TableMetadataParser.toJson(draft.current()).getBytes(UTF_8));
            return metadataFile;
        });
    }

    /** Version 3 takes no new position deletes, but keeps those from before an upgrade. */
    DraftTable draft(ObjectStore to, String location, List<LiveFile> files) {
        int version = files.stream().anyMatch(TableCopy::isPositional)
                ? 2
                : source.metadata().formatVersion();
        OptionalLong id = source.metadata().currentSnapshot().stream()
                .mapToLong(Metadata.Snapshot::id)
                .findFirst();
        return new DraftTable(
                TableMetadataParser.fromJson(withoutHistory(source, location).put("format-version", version)), id, to);
    }

    List<String> omissions() {
        return source.hasNestedDefaults() ? List.of("the copy has no defaults for structs, lists and maps") : List.of();
    }

    private static void attempt(LiveFile file, List<String> omissions, IORunnable copy) {
        try {
            StoredTable.decoding(file.path(), () -> {
                copy.run();
                return file;
            });
        } catch (DamagedFileException | CannotCheckException e) {
            omissions.add("the copy has no file like " + Disclosure.HIDDEN.path(file.path()) + " ("
                    + (e instanceof CannotCheckException ? e.getMessage() : "it cannot be decoded") + ")");
        }
    }

    static boolean isPositional(LiveFile file) {
        return file.entry().content() instanceof ContentFile.PositionDeletes;
    }

    /** The oldest data file that has the columns which a delete compares. */
    private CopyFiles.Original oldestFor(LiveFile delete, List<CopyFiles.Original> originals) {
        List<Integer> keys = delete.entry().equalityIds();
        return originals.stream()
                .filter(original -> {
                    List<Column> columns =
                            original.file().footerSchema().orElseThrow().asWritten(source.metadata());
                    return keys.stream()
                            .allMatch(id -> Column.withId(columns, id).isPresent());
                })
                .findFirst()
                .orElse(originals.getLast());
    }

    /** Only the draft's last snapshot stays, with the id, the time and the schema of the source's current one. */
    String publish(DraftTable draft, ObjectStore to) {
        Optional<Metadata.Snapshot> original = source.metadata().currentSnapshot();
        if (original.isPresent() && draft.current().currentSnapshot() == null) {
            new BaseTable(draft, "copy", _ -> {}).newFastAppend().commit();
        }
        Map<Long, ObjectNode> snapshots = new HashMap<>();
        original.ifPresent(snapshot ->
                snapshots.put(snapshot.id(), HistoryCopy.json(draft.current().currentSnapshot())));
        return new HistoryCopy(source).publish(json(draft.current()), snapshots, to);
    }

    static ObjectNode withoutHistory(StoredTable source, String location) {
        ObjectNode table = json(source.iceberg())
                .put("table-uuid", UUID.randomUUID().toString())
                .put("location", location);
        // The source's clock may be ahead of this one.
        table.put("last-updated-ms", Instant.now().toEpochMilli()).remove(HISTORY);
        source.metadata()
                .currentSnapshot()
                .ifPresent(snapshot -> table.put("last-sequence-number", Math.max(0, snapshot.sequenceNumber() - 1)));
        ObjectNode properties = table.putObject("properties");
        source.metadata().properties().forEach((key, value) -> {
            if (!OUTWARD.matcher(key).matches()
                    && !value.contains(source.metadata().location())) {
                properties.put(key, value);
            }
        });
        return table;
    }

    static ObjectNode json(TableMetadata table) {
        return JsonUtil.parse(TableMetadataParser.toJson(table), ObjectNode.class::cast);
    }
}

package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/**
 * Writes a table that has another's schemas, ids, specs, sort orders and name mapping, and none of its paths.
 * {@code CREATE TABLE AS} would renumber the ids, and {@code register_table} would share files that a DROP deletes.
 */
public record TableCopy(StoredTable source, ObjectStore from) {
    /** The largest data file that can be copied. */
    public static final int MAX_FILE_BYTES = ObjectStore.MAX_BYTES;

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

    /**
     * @param files live data files of the source, which keep their partitions and statistics
     * @return the copy's metadata file
     */
    public String write(ObjectStore to, String location, Collection<ContentFile> files) {
        DraftTable draft = new DraftTable(TableMetadataParser.fromJson(withoutHistory(location)), to);
        if (!files.isEmpty()) {
            AppendFiles append = new BaseTable(draft, "copy", _ -> {}).newFastAppend();
            int count = 0;
            for (DataFile file :
                    source.dataFiles(files.stream().map(ContentFile::path).collect(toSet()))) {
                String path = location + "/data/" + ++count + ".parquet";
                byte[] bytes = from.read(file.location())
                        .orElseThrow(() -> new DamagedFileException(file.location(), "no such file"));
                to.write(path, bytes);
                append.appendFile(DataFiles.builder(draft.current().spec(file.specId()))
                        .copy(file)
                        .withPath(path)
                        .withFileSizeInBytes(bytes.length)
                        .build());
            }
            append.commit();
        }
        ObjectNode copy = json(draft.current());
        // Trino plans a scan with the last snapshot's schema, so the copy's must be as old as the source's.
        source.metadata()
                .currentSnapshot()
                .ifPresent(last -> last.schemaId()
                        .ifPresent(id -> copy.path("snapshots")
                                .forEach(snapshot -> ((ObjectNode) snapshot).put("schema-id", id))));
        String metadataFile = draft.metadataFileLocation("00000-" + UUID.randomUUID() + ".metadata.json");
        to.write(metadataFile, copy.toString().getBytes(UTF_8));
        return metadataFile;
    }

    private ObjectNode withoutHistory(String location) {
        ObjectNode table = json(source.iceberg())
                .put("table-uuid", UUID.randomUUID().toString())
                .put("location", location);
        // The source's clock may be ahead of this one.
        table.put("last-updated-ms", Instant.now().toEpochMilli()).remove(HISTORY);
        ObjectNode properties = table.putObject("properties");
        source.metadata().properties().forEach((key, value) -> {
            if (!OUTWARD.matcher(key).matches()
                    && !value.contains(source.metadata().location())) {
                properties.put(key, value);
            }
        });
        return table;
    }

    private static ObjectNode json(TableMetadata table) {
        return JsonUtil.parse(TableMetadataParser.toJson(table), ObjectNode.class::cast);
    }
}

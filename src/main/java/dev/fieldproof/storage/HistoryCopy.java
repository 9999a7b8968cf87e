package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRefParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Gives a table's copy some of the source's snapshots, with their ids, times, schemas, tags and branches. Each snapshot is
 * copied by itself and shares no file with another, so that expiring one cannot damage the rest.
 */
public record HistoryCopy(StoredTable source) {
    /**
     * Gives the metadata file of the copy with its history.
     *
     * @param current the metadata file of the current snapshot's copy
     * @param past those of the copies of other snapshots
     * @param empty the ids of further snapshots, which are kept without their files
     */
    public String write(ObjectStore to, String current, List<String> past, Set<Long> empty) {
        Map<Long, ObjectNode> snapshots = new HashMap<>();
        empty.forEach(id -> snapshots.put(id, withoutFiles()));
        ObjectNode table = read(to, current);
        for (ObjectNode copy : Iterables.concat(Lists.transform(past, file -> read(to, file)), List.of(table))) {
            copy.path("snapshots")
                    .forEach(snapshot ->
                            snapshots.put(snapshot.path("snapshot-id").asLong(), (ObjectNode) snapshot));
            for (String counter : List.of("last-sequence-number", "next-row-id")) {
                raise(table, counter, copy.path(counter).asLong());
            }
        }
        return publish(table, snapshots, to);
    }

    /** @param snapshots the copies, by the ids of the source's snapshots */
    String publish(ObjectNode table, Map<Long, ObjectNode> snapshots, ObjectStore to) {
        TableMetadata original = source.iceberg();
        // The source's clock may be ahead of this one.
        long now = table.path("last-updated-ms").asLong();
        ArrayNode list = table.putArray("snapshots");
        for (Snapshot snapshot : original.snapshots()) {
            ObjectNode copy = snapshots.get(snapshot.snapshotId());
            if (copy != null) {
                copy.put("snapshot-id", snapshot.snapshotId())
                        .put("timestamp-ms", Math.min(now, snapshot.timestampMillis()));
                copy.remove("parent-snapshot-id");
                // Trino plans a scan with the last snapshot's schema, so the copy's must be as old as the source's.
                copy.put("schema-id", requireNonNullElse(snapshot.schemaId(), original.currentSchemaId()));
                Streams.stream(SnapshotUtil.ancestorsOf(snapshot.snapshotId(), original::snapshot))
                        .skip(1)
                        .map(Snapshot::snapshotId)
                        .filter(snapshots::containsKey)
                        .findFirst()
                        .ifPresent(parent -> copy.put("parent-snapshot-id", parent));
                list.add(copy);
            }
        }
        ArrayNode log = table.putArray("snapshot-log");
        for (HistoryEntry entry : original.snapshotLog()) {
            if (snapshots.containsKey(entry.snapshotId())) {
                log.addObject()
                        .put("snapshot-id", entry.snapshotId())
                        .put("timestamp-ms", Math.min(now, entry.timestampMillis()));
            }
        }
        ObjectNode refs = table.putObject("refs");
        original.refs().forEach((name, ref) -> {
            if (snapshots.containsKey(ref.snapshotId())
                    && Objects.equals(source.metadata().refs().get(name), ref.snapshotId())) {
                refs.set(name, JsonUtil.parse(SnapshotRefParser.toJson(ref), ObjectNode.class::cast));
            }
        });
        source.metadata().currentSnapshot().ifPresent(current -> table.put("current-snapshot-id", current.id()));
        return TableCopy.writeMetadata(table, to);
    }

    static ObjectNode json(Snapshot snapshot) {
        return JsonUtil.parse(SnapshotParser.toJson(snapshot), ObjectNode.class::cast);
    }

    private static ObjectNode withoutFiles() {
        ObjectNode snapshot = JsonUtil.mapper().createObjectNode();
        snapshot.putObject("summary").put("operation", "append");
        snapshot.putArray("manifests");
        return snapshot;
    }

    private static void raise(ObjectNode table, String counter, long least) {
        if (table.has(counter)) {
            table.put(counter, Math.max(table.path(counter).asLong(), least));
        }
    }

    private static ObjectNode read(ObjectStore store, String metadataFile) {
        return JsonUtil.parse(new String(store.require(metadataFile), UTF_8), ObjectNode.class::cast);
    }
}

package dev.fieldproof.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.fieldproof.format.PlainParquet;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * A table with the definition of a real one and only test rows, on which an engine may write or stream. No catalog knows
 * it: each version is a metadata file in its own folder. If Iceberg refuses to write such a table, that is a
 * {@link DamagedFileException}.
 */
public final class TrialTable {
    private static final Set<Type.Kind> WITHOUT_TEST_VALUES =
            Set.of(Type.Kind.VARIANT, Type.Kind.GEOMETRY, Type.Kind.GEOGRAPHY, Type.Kind.UNKNOWN);

    private final ObjectStore store;
    private final StoredTable table;

    private TrialTable(ObjectStore store, String metadataFile) {
        this.store = store;
        this.table = StoredTable.read(store, metadataFile);
    }

    /**
     * @param rows in the original's schema
     * @throws CannotCheckException if a column that {@link #canWrite} excludes is required
     */
    public static TrialTable like(StoredTable original, List<List<Value>> rows, ObjectStore store, String folder) {
        return StoredTable.decoding(
                original.metadata().file(),
                () -> append(
                        TableMetadataParser.fromJson(definition(original, folder)),
                        original.metadata().schema(),
                        rows,
                        store));
    }

    /** Any other column is left out of the test files, and so is NULL. */
    public static boolean canWrite(Field column) {
        return column.flatten()
                .noneMatch(field -> WITHOUT_TEST_VALUES.contains(field.type().kind()));
    }

    public Metadata metadata() {
        return table.metadata();
    }

    public TrialTable append(List<List<Value>> rows) {
        return StoredTable.decoding(
                metadata().file(), () -> append(table.iceberg(), metadata().schema(), rows, store));
    }

    /** Takes the later definition, and an empty snapshot for each operation by which the real table's rows changed. */
    public TrialTable after(TableTransition change) {
        return StoredTable.decoding(change.after().metadata().file(), () -> replay(change));
    }

    private TrialTable replay(TableTransition change) {
        ObjectNode own = TableCopy.json(table.iceberg());
        ObjectNode json = definition(change.after(), metadata().location());
        if (change.keepsItsSnapshot()) {
            json.setAll(own.deepCopy().retain("snapshots", "last-sequence-number", "next-row-id"));
            if (change.continuesFromIt()) {
                json.setAll(own.deepCopy().retain("current-snapshot-id", "refs"));
            }
        }
        DraftTable draft = new DraftTable(TableMetadataParser.fromJson(json), OptionalLong.empty(), store);
        Map<Long, String> operations = new HashMap<>();
        for (String operation : change.operations()) {
            new BaseTable(draft, "trial", _ -> {}).newFastAppend().commit();
            operations.put(draft.current().currentSnapshot().snapshotId(), operation);
        }
        ObjectNode result = TableCopy.json(draft.current());
        for (JsonNode snapshot : result.path("snapshots")) {
            String operation = operations.get(snapshot.path("snapshot-id").asLong());
            if (operation != null && snapshot instanceof ObjectNode added) {
                added.withObject("summary").put("operation", operation);
                change.lastSchemaId().ifPresent(id -> added.put("schema-id", id));
                if (change.continuesFromIt() && !added.has("parent-snapshot-id")) {
                    added.set("parent-snapshot-id", own.get("current-snapshot-id"));
                }
            }
        }
        return publish(result, store);
    }

    private static ObjectNode definition(StoredTable original, String folder) {
        return TableCopy.withoutHistory(original, folder)
                .put("table-uuid", original.metadata().uuid())
                .put("last-sequence-number", 0);
    }

    /** Each row gets a file, as each may lie in another partition. */
    private static TrialTable append(TableMetadata table, Schema schema, List<List<Value>> rows, ObjectStore store) {
        List<Field> written =
                schema.columns().stream().filter(TrialTable::canWrite).toList();
        if (schema.columns().stream().anyMatch(column -> column.required() && !canWrite(column))) {
            throw new CannotCheckException("a required column has a type for which there are no test values");
        }
        List<Column> columns = Column.of(schema.columns());
        DraftTable draft = new DraftTable(table, OptionalLong.empty(), store);
        AppendFiles append = new BaseTable(draft, "trial", _ -> {}).newFastAppend();
        for (List<Value> row : rows) {
            byte[] bytes = PlainParquet.write(
                    Column.of(written), List.of(Lists.transform(written, column -> row.get(column.position() - 1))));
            String path = table.location() + "/data/" + UUID.randomUUID() + ".parquet";
            store.write(path, bytes);
            append.appendFile(DataFiles.builder(table.spec())
                    .withPath(path)
                    .withPartition(CopyFiles.partition(
                            table.spec(),
                            (id, _) -> Accessor.toId(columns, id).orElseThrow().follow(row)))
                    .withFileSizeInBytes(bytes.length)
                    .withRecordCount(1)
                    .build());
        }
        append.commit();
        return publish(TableCopy.json(draft.current()), store);
    }

    private static TrialTable publish(ObjectNode json, ObjectStore store) {
        return new TrialTable(store, TableCopy.writeMetadata(json, store));
    }
}

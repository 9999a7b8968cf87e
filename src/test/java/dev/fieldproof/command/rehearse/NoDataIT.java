package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Range;
import com.google.common.primitives.Bytes;
import dev.fieldproof.base.Words;
import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeFile;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.orc.OrcProto;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which bytes of the source's files a rehearsal fetches. */
class NoDataIT {
    private static final Schema KEY = new Schema(Types.NestedField.optional(1, "a", Types.IntegerType.get()));
    private static final Schema POSITIONS =
            new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

    private final MemoryS3 s3 = new MemoryS3();
    private final HandmadeTable table = s3.newTable(2);
    private final Map<String, Range<Integer>> footers = new HashMap<>();

    @TempDir
    private Path folder;

    @AfterEach
    void stop() {
        s3.close();
    }

    private String store(FileFormat format, Schema schema, Value... row) throws IOException {
        byte[] bytes = HandmadeFile.write(format, schema, List.of(List.of(row)));
        String path = table.api().location() + "/data/" + footers.size() + "." + Words.key(format);
        table.write(path, bytes);
        footers.put(path, footerOf(format, bytes));
        return path;
    }

    /** By the formats' specifications. */
    private static Range<Integer> footerOf(FileFormat format, byte[] bytes) throws IOException {
        int end = bytes.length;
        return switch (format) {
            case PARQUET ->
                Range.closedOpen(
                        end
                                - 8
                                - ByteBuffer.wrap(bytes)
                                        .order(ByteOrder.LITTLE_ENDIAN)
                                        .getInt(end - 8),
                        end);
            case ORC -> {
                int postScript = end - 1 - bytes[end - 1];
                long length = OrcProto.PostScript.parseFrom(Arrays.copyOfRange(bytes, postScript, end - 1))
                        .getFooterLength();
                yield Range.closedOpen(postScript - (int) length, end);
            }
            // The header and each block end with the same 16 bytes.
            case AVRO -> Range.closedOpen(0, Bytes.indexOf(bytes, Arrays.copyOfRange(bytes, end - 16, end)) + 16);
        };
    }

    private String append(FileFormat format) throws IOException {
        Value seven = Value.Exact.of(7);
        String path = store(format, table.api().schema(), seven, seven, seven);
        return table.append(DataFiles.builder(table.api().spec())
                        .withPath(path)
                        .withFileSizeInBytes(table.read(path).length)
                        .withRecordCount(1))
                .location();
    }

    private void delete(String path, FileMetadata.Builder kind) {
        table.api()
                .newRowDelta()
                .addDeletes(kind.withPath(path)
                        .withFileSizeInBytes(table.read(path).length)
                        .withRecordCount(1)
                        .build())
                .commit();
    }

    private FileMetadata.Builder deleteFile() {
        return FileMetadata.deleteFileBuilder(table.api().spec());
    }

    private Finished rehearse(String flag) throws IOException {
        Path migration = Files.writeString(folder.resolve("m.sql"), "ALTER TABLE t ADD COLUMN d integer");
        return Cli.run(s3.settings(), "rehearse", table.metadataFile(), migration.toString(), flag);
    }

    @Test
    void onlyFootersAreFetchedWithNoData() throws IOException {
        for (FileFormat format : FileFormat.values()) {
            delete(
                    store(format, POSITIONS, new Value.Text(append(format)), Value.Exact.of(0)),
                    deleteFile().ofPositionDeletes());
            delete(store(format, KEY, Value.Exact.of(7)), deleteFile().ofEqualityDeletes(1));
        }
        table.api().updateProperties().set("format-version", "3").commit();
        String data = append(FileFormat.PARQUET);
        DeleteFile vector = table.vectorFor(data);
        table.api()
                .newRowDelta()
                .addDeletes(vector)
                .validateFromSnapshot(table.api().currentSnapshot().snapshotId())
                .commit();
        int end = table.read(vector.location()).length;
        footers.put(vector.location(), Range.closedOpen(end - 1, end));

        Finished run = rehearse("--no-data");

        assertThat(run.code()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).doesNotContain("The audit finds", "has no file like", "not every kind");
        assertThat(footers)
                .allSatisfy((path, footer) ->
                        assertThat(s3.served(path).asRanges()).as(path).containsExactly(footer));
    }

    @Test
    void otherwiseASmallFileIsFetchedWhole() throws IOException {
        String path = append(FileFormat.PARQUET);

        assertThat(rehearse("--strict").code()).isZero();
        assertThat(s3.served(path).asRanges()).containsExactly(Range.closedOpen(0, table.read(path).length));
    }
}

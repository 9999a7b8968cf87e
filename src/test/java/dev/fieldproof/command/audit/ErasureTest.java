package dev.fieldproof.command.audit;

import static dev.fieldproof.testing.HandmadeTable.ABC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeFile;
import dev.fieldproof.testing.HandmadeTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TestTables;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each place in which a dropped column's values can stay behind, on a table on the disk. */
class ErasureTest {
    private static final String SECRET = "ann-at-example";
    private static final Schema EMAIL = new Schema(Types.NestedField.optional(4, "email", Types.StringType.get()));

    private HandmadeTable table;

    @BeforeEach
    void start(@TempDir Path folder) {
        table = new HandmadeTable(new TestTables.LocalFileIO(), folder.toString(), 3);
        table.api().updateSchema().addColumn("email", Types.StringType.get()).commit();
    }

    @ParameterizedTest
    @EnumSource
    void aFileIsFollowedFromTheLiveSnapshotToAnOrphan(FileFormat format) {
        DataFile file = table.append(table.describe(emails(format)).withFormat(format.name()));
        long first = table.api().currentSnapshot().snapshotId();
        assertThat(audit()).contains("it has not been dropped");
        drop();
        assertThat(audit())
                .contains("remain in 1 live data file\n")
                .containsSubsequence(
                        "UPDATE", "optimize;", "optimize_manifests", "expire_snapshots;", "remove_orphan_files;")
                .doesNotContain("SET SESSION", "retention_threshold");

        table.api().newDelete().deleteFile(file).commit();
        assertThat(audit())
                .contains("remain in 1 file of older snapshots\n", "expire_snapshots")
                .doesNotContain("UPDATE");
        table.api().manageSnapshots().createTag("kept", first).commit();
        assertThat(audit()).contains("remain in 1 file of tags or other branches", "return the values: \"kept\"");

        table.api().manageSnapshots().removeTag("kept").commit();
        table.prune();
        assertThat(audit())
                .contains("no remaining schema has this name", "remain in 1 unreferenced file\n")
                .doesNotContain("expire_snapshots");
        table.io().deleteFile(file.location());
        assertThat(audit()).contains("no value of email, or of any other dropped column", "0 errors");
    }

    @Test
    void aColumnOfNullsHoldsNothingAndItsSuccessorIsNotIt() {
        table.append(ABC + "optional binary email (STRING) = 4;");
        drop();
        table.api().updateSchema().addColumn("email", Types.StringType.get()).commit();
        Schema successor = table.api().schema().select("email");
        table.append(table.describe(
                HandmadeFile.write(FileFormat.PARQUET, successor, List.of(List.of(new Value.Text("new"))))));

        assertThat(audit()).contains("no value of email was found");
    }

    @Test
    void aDeletedEntryKeepsItsBounds() {
        Map<Integer, ByteBuffer> bound = Map.of(4, ByteBuffer.wrap(SECRET.getBytes(UTF_8)));
        DataFile file = table.append(plainFile().withMetrics(new Metrics(1L, null, null, null, null, bound, bound)));
        drop();
        table.api().newDelete().deleteFile(file).commit();

        assertThat(audit()).contains("the bounds or partition values of 1 live manifest");
    }

    @Test
    void aPartitionValueIsFoundAndItsFolderIsNotShown() {
        table.api().updateSpec().addField("email").commit();
        String path = table.api().location() + "/data/email=" + SECRET + "/1.parquet";
        byte[] bytes = HandmadeTable.parquet(ABC);
        table.write(path, bytes);
        table.append(plainFile().withPath(path).withPartitionPath("email=" + SECRET));
        table.api().updateSpec().removeField("email").commit();
        drop();

        assertThat(audit()).contains("1 live data file", "2 live manifests", "/email=.../1.parquet");
    }

    @Test
    void anEqualityDeleteHoldsItsKeys() {
        DataFile keys = table.describe(emails(FileFormat.PARQUET)).build();
        table.deleteByEquality(keys, 4);
        drop();

        assertThat(audit()).contains("remain in 1 live delete file");
    }

    @Test
    void aSketchOfTheColumnCountsAndOneOfAnotherDoesNot() throws IOException {
        table.append(ABC);
        drop();
        sketch(1);
        assertThat(audit()).contains("no value of email was found");

        sketch(4);
        assertThat(audit()).contains("remain in 1 current statistics file", "drop_extended_stats");
    }

    @Test
    void aDefaultStaysInOldSchemas() {
        table.api()
                .updateSchema()
                .updateColumnDefault("email", Expressions.lit(SECRET))
                .commit();
        drop();

        assertThat(audit()).contains("a default in 2 metadata files");
    }

    @Test
    void aFileThatCannotBeReadProvesNothing() {
        drop();
        table.write(table.api().location() + "/export.csv", SECRET.getBytes(UTF_8));

        assertThat(audit()).contains("error[erasure-incomplete]", "may remain in 1 file that could not be read");
    }

    @Test
    void eachRefThatReturnsTheValuesIsNamedBeforeAnyStatement() {
        table.append(ABC);
        long before = table.api().currentSnapshot().snapshotId();
        table.append(table.describe(emails(FileFormat.PARQUET)));
        long now = table.api().currentSnapshot().snapshotId();
        table.api()
                .manageSnapshots()
                .createTag("before", before)
                .createTag("q1", now)
                .createBranch("wip\nDROP TABLE t;", now)
                .commit();
        drop();
        assertThat(audit())
                .containsSubsequence("remedy:", "-- Drop these tags or branches first", "\"q1\"", "UPDATE")
                .contains("\"wip?DROP TABLE t?\"")
                .doesNotContain("\"before\"", "expire_snapshots");
    }

    @Test
    void aTableInsideTheLocationIsNamedAndItsFilesAreNotSearched() {
        HandmadeTable inner = new HandmadeTable(table.io(), table.api().location(), 2);
        inner.append(inner.describe(emails(FileFormat.PARQUET)));
        table.append(ABC);
        drop();
        assertThat(audit()).contains("no value of email was found", "apart from the files of 1 other table");

        table.describe(emails(FileFormat.PARQUET));
        assertThat(audit())
                .contains(
                        "1 unreferenced file.",
                        "destroy another table: " + inner.api().location())
                .doesNotContain("remove_orphan_files");
    }

    @Test
    void aTableThatSharesTheLocationIsNamed() {
        table.describe(emails(FileFormat.PARQUET));
        drop();
        assertThat(audit()).contains("remove_orphan_files");

        String other = table.metadataFileLocation("other.metadata.json");
        table.write(
                other,
                new String(table.read(table.metadataFile()), UTF_8)
                        .replace("\"table-uuid\":\"" + table.current().uuid(), "\"table-uuid\":\"" + UUID.randomUUID())
                        .getBytes(UTF_8));
        assertThat(audit()).contains("destroy another table: " + other).doesNotContain("remove_orphan_files");
    }

    @ParameterizedTest
    @CsvSource({"hive/000000_0, did not write", "delta/_delta_log/0.json, another table"})
    void otherKindsOfTableAreSparedToo(String path, String reason) {
        table.describe(emails(FileFormat.PARQUET));
        table.write(table.api().location() + "/" + path, HandmadeTable.parquet(ABC));
        drop();
        assertThat(audit()).contains(reason).doesNotContain("remove_orphan_files");
    }

    @Test
    void aBorrowedFileIsListedWhileAnExpiryCouldDeleteIt() {
        String borrowed = table.api().location() + "-landing/1.parquet";
        table.write(borrowed, HandmadeTable.parquet(ABC));
        DataFile file = table.append(plainFile().withPath(borrowed));
        table.append(table.describe(emails(FileFormat.PARQUET)));
        drop();
        assertThat(audit()).contains("outside the table: " + borrowed, "UPDATE").doesNotContain("expire_snapshots");

        table.api().newDelete().deleteFile(file).commit();
        table.prune();
        assertThat(audit()).contains("outside the table: " + borrowed).doesNotContain("expire_snapshots");
    }

    @ParameterizedTest
    @CsvSource({
        "gc.enabled, false",
        "history.expire.max-snapshot-age-ms, 2592000000",
        "history.expire.min-snapshots-to-keep, 10"
    })
    void aTablesOwnRetentionIsRespected(String property, String value) {
        table.append(table.describe(emails(FileFormat.PARQUET)));
        table.api().updateProperties().set(property, value).commit();
        drop();
        assertThat(audit()).contains("is offered, because the table").doesNotContain("expire_snapshots");
    }

    @Test
    void nothingIsDeletedWhileTheTableMayNeedARollback() {
        DataFile old = table.append(table.describe(emails(FileFormat.PARQUET)));
        table.api().newDelete().deleteFile(old).commit();
        table.io().deleteFile(table.append(ABC).location());
        drop();
        assertThat(audit())
                .contains("No statement is offered, because the table has the finding file-missing")
                .doesNotContain("EXECUTE");
    }

    @Test
    void theDateFollowsFromTheAgeOfTheNewestFile() throws IOException {
        Path orphan = Path.of(table.describe(emails(FileFormat.PARQUET)).build().location());
        Files.setLastModifiedTime(orphan, FileTime.from(Instant.parse("2020-03-01T12:00:00Z")));
        drop();
        assertThat(audit()).contains("-- The erasure can be completed on 2020-03-09 (UTC) or later.");
    }

    @Test
    void aSummaryKeepsAPartitionValueInEveryMetadataFileThatHasItsSnapshot() {
        table.api()
                .newAppend()
                .appendFile(plainFile().build())
                .set("partitions.email=null", "added-records=1")
                .set("partitions.a=1", "added-records=1")
                .commit();
        drop();
        assertThat(audit()).contains("no value of email was found");

        table.api()
                .newAppend()
                .appendFile(plainFile().build())
                .set("partitions.a=1/email_trunc=" + SECRET, "added-records=1")
                .commit();
        assertThat(audit()).contains("the snapshot summaries of the current metadata file", "expire_snapshots");

        table.append(ABC);
        table.prune();
        assertThat(audit())
                .contains("the snapshot summaries of 2 earlier metadata files")
                .doesNotContain("expire_snapshots");
    }

    @Test
    void aFolderNameCountsAlthoughNoPartitionValueIsLeft() {
        String path = table.api().location() + "/data/email=" + SECRET + "/1.parquet";
        table.write(path, HandmadeTable.parquet(ABC));
        table.append(plainFile().withPath(path));
        drop();
        assertThat(audit()).contains("remain in 1 live data file", "1 live manifest");
    }

    @Test
    void theFolderOfANewColumnWithTheSameNameDoesNotCount() {
        drop();
        table.api().updateSchema().addColumn("email", Types.StringType.get()).commit();
        table.api().updateSpec().addField("email").commit();
        String path = table.api().location() + "/data/email=new/1.parquet";
        table.write(path, HandmadeTable.parquet(ABC));
        table.api()
                .newAppend()
                .appendFile(plainFile()
                        .withPath(path)
                        .withPartitionPath("email=new")
                        .build())
                .set("partitions.email=new", "added-records=1")
                .commit();
        assertThat(audit()).contains("no value of email was found");
    }

    @Test
    void aFolderSaysWhichMetadataFileIsCurrent() throws IOException {
        Path metadata = Path.of(table.api().location(), "metadata");
        Path older = Path.of(table.metadataFile());
        table.append(ABC);
        assertThat(ofFolder().out()).contains("1 data file");

        Files.copy(older, metadata.resolve("v1.metadata.json"));
        Files.writeString(metadata.resolve("version-hint.text"), "1\n");
        assertThat(ofFolder().out()).contains("0 data files");
        Files.copy(Path.of(table.metadataFile()), metadata.resolve("v2.metadata.json"));
        assertThat(ofFolder().out()).contains("1 data file");

        Files.delete(metadata.resolve("version-hint.text"));
        Files.copy(older, Path.of(table.metadataFile().replace(".metadata", "-rival.metadata")));
        assertThat(ofFolder()).returns(2, Finished::code).asString().contains("have the same version");
    }

    private void sketch(int fieldId) throws IOException {
        String path = table.metadataFileLocation(fieldId + ".stats");
        long snapshot = table.api().currentSnapshot().snapshotId();
        try (PuffinWriter writer = Puffin.write(table.io().newOutputFile(path)).build()) {
            writer.add(new Blob("apache-datasketches-theta-v1", List.of(fieldId), snapshot, 1, ByteBuffer.allocate(8)));
        }
        table.api()
                .updateStatistics()
                .setStatistics(new GenericStatisticsFile(snapshot, path, 1, 1, List.of()))
                .commit();
    }

    private DataFiles.Builder plainFile() {
        return table.describe(HandmadeTable.parquet(ABC));
    }

    private static byte[] emails(FileFormat format) {
        return HandmadeFile.write(format, EMAIL, List.of(List.of(new Value.Text(SECRET))));
    }

    private void drop() {
        table.api().updateSchema().deleteColumn("email").commit();
    }

    private Finished ofFolder() {
        return Cli.run(Map.of(), "audit", table.api().location());
    }

    private String audit() {
        Finished run = Cli.run(
                Map.of(),
                "audit",
                table.metadataFile(),
                "--erased=email",
                "--ignore=position-differs,dropped-data-remains");
        assertThat(run.toString()).doesNotContain(SECRET);
        return run.out() + run.err();
    }
}

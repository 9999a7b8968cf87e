package dev.fieldproof.command.rehearse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rehearsal says safe only where it has looked, and looks wherever it can. */
@Tag("extended")
class EvidenceIT {
    private static final String LOSE_LAST_FIELD =
            "ALTER TABLE %1$s ADD COLUMN s.b bigint; ALTER TABLE %1$s DROP COLUMN s.a";

    private static ScratchSchema source;
    private Rehearsals rehearse;

    @BeforeAll
    static void makeTables() {
        source = new ScratchSchema(TestStack.endpoint());
        source.run("CREATE TABLE t AS SELECT * FROM (VALUES (1, 'x'), (2, 'y')) v(k, s)");
    }

    @BeforeEach
    void folder(@TempDir Path folder) {
        rehearse = new Rehearsals(source, folder);
    }

    @AfterAll
    static void drop() {
        source.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {50_000, 150_000})
    void aLargeFileShowsWhatASmallOneDoes(int rows) {
        String table = "large_" + rows;
        source.run("CREATE TABLE %s AS SELECT k, CAST(ROW(k) AS row(a bigint)) AS s FROM TABLE(sequence(1, %d)) v(k)"
                .formatted(table, rows));

        assertThat(rehearse.of(table, LOSE_LAST_FIELD.formatted(table)).verdicts())
                .startsWith("breaks");
        assertThat(rehearse.of(table, "ALTER TABLE %s RENAME COLUMN k TO j".formatted(table))
                        .verdicts())
                .startsWith("safe");
    }

    @Test
    void generatedRowsShowADefectAndHoldNothingOfTheSource() {
        source.run(
                "CREATE TABLE prices WITH (partitioning = ARRAY['who']) AS SELECT CAST(31337.5 AS decimal(12,1)) AS d,"
                        + " 'private' AS who");

        Rehearsals.Result result = rehearse.of("prices", """
            ALTER TABLE prices ALTER COLUMN d SET DATA TYPE decimal(22,1)\
            """, "--no-data");

        assertThat(result.verdicts()).startsWith("breaks");
        assertThat(result.run().code()).isEqualTo(1);
        assertThat(result.run().out()).doesNotContain("31337", "private");
    }

    @Test
    void whatFailsOnlyOnAGeneratedValueIsNotHeldAgainstTheMigration() {
        String query = rehearse.write("q.sql", "SELECT k * 2 FROM t");

        assertThat(rehearse.of("t", "ALTER TABLE t ADD COLUMN n integer", "--no-data", "--query", query, "--strict")
                        .run()
                        .code())
                .isZero();
        assertThat(rehearse.of("t", "ALTER TABLE t DROP COLUMN k", "--no-data", "--query", query)
                        .reasons("sql"))
                .contains("Statement 1 of");
        Rehearsals.Result write = rehearse.of("t", "UPDATE t SET k = CAST(s AS integer)", "--no-data");
        assertThat(write.verdicts()).isEqualTo("unknown unknown unknown unknown");
        assertThat(write.reasons("by_id")).contains("without --no-data");
        assertThat(write.run().code()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"orc, DROP COLUMN n", "avro, DROP COLUMN n", "orc, RENAME COLUMN n TO m", "avro, RENAME COLUMN n TO m"})
    void aNameThatOldFilesHoldIsFoundInEveryFormat(String format, String earlier) {
        String table = format + "_" + earlier.length();
        source.run("CREATE TABLE %1$s WITH (format = '%2$s') AS SELECT 1 AS k, 2 AS n; ALTER TABLE %1$s %3$s"
                .formatted(table, format, earlier));

        assertThat(rehearse.of(table, "ALTER TABLE %s ADD COLUMN n integer".formatted(table))
                        .verdicts())
                .startsWith("safe caution wrong_data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--strict", "--no-data"})
    void aColumnThatAnEqualityDeleteComparesCannotGo(String flag) {
        try (MemoryS3 s3 = new MemoryS3()) {
            HandmadeTable table = s3.newTable(2);
            table.append(HandmadeTable.ABC);
            DataFile keys = table.describe(HandmadeTable.parquet("optional int32 b = 2;"))
                    .build();
            table.api()
                    .newRowDelta()
                    .addDeletes(FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                            .ofEqualityDeletes(2)
                            .withPath(keys.location())
                            .withFileSizeInBytes(keys.fileSizeInBytes())
                            .withRecordCount(1)
                            .build())
                    .commit();

            assertThat(rehearse.ofFile(s3.settings(), table.metadataFile(), "ALTER TABLE t DROP COLUMN b", flag)
                            .verdicts())
                    .startsWith("breaks");
            assertThat(rehearse.ofFile(s3.settings(), table.metadataFile(), "ALTER TABLE t DROP COLUMN c", flag)
                            .verdicts())
                    .startsWith("safe");
        }
    }

    @Test
    void theSourceIsNotAskedToPlanAViewThatReachesAnotherCatalog() {
        source.run("""
            CREATE TABLE planned AS SELECT 1 AS k;
            CREATE VIEW near AS SELECT k FROM planned;
            CREATE VIEW far AS SELECT k FROM planned, system.runtime.nodes;
            CREATE VIEW farther AS SELECT k FROM far\
            """);

        Rehearsals.Result result = rehearse.of("planned", "ALTER TABLE planned RENAME COLUMN k TO j");

        assertThat(result.reasons("sql")).contains("near", "far ", "farther");
        assertThat(source.run(
                        "SELECT query FROM system.runtime.queries WHERE regexp_like(query, '^(EXPLAIN|SELECT \\* FROM) .*"
                                + source.name() + "')"))
                .map(row -> row.getFirst().text())
                .anyMatch(query -> query.contains(".\"near\""))
                .noneMatch(query -> query.contains(".\"far"));
    }

    @Test
    void oldInsertsNeedTheDefaultOfARequiredColumn() {
        source.run("CREATE TABLE defaults (k integer, n integer DEFAULT 0 NOT NULL) WITH (format_version = 3)");

        assertThat(rehearse.of("defaults", "ALTER TABLE defaults ALTER COLUMN n DROP DEFAULT")
                        .verdicts())
                .isEqualTo("safe breaks safe safe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE t ALTER COLUMN s SET DATA TYPE integer           | 1 | unknown unknown unknown unknown
        ALTER TABLE t RENAME COLUMN k TO j; ALTER TABLE t DROP COLUMN z | 1 | unknown breaks breaks unknown
        UPDATE t SET s = 'z' WHERE k = 1                             | 1 | safe wrong_data wrong_data wrong_data
        UPDATE t SET s = s WHERE k = 1; ALTER TABLE t EXECUTE optimize | 0 | safe safe safe safe
        UPDATE t SET s = 'z' WHERE k = 9                             | 0 | safe safe safe safe
        ALTER TABLE t SET PROPERTIES format = 'ORC'                  | 1 | safe safe breaks breaks
        ALTER TABLE t SET PROPERTIES format = 'PARQUET'              | 0 | safe safe safe safe
        ALTER TABLE t SET PROPERTIES format_version = 3              | 0 | caution safe safe safe
        """)
    void whatIsNoChangeOfAColumn(String migration, int code, String verdicts) {
        Rehearsals.Result result = rehearse.of("t", migration);

        assertThat(result.verdicts()).isEqualTo(verdicts);
        assertThat(result.run().code()).isEqualTo(code);
    }

    @Test
    void aQueryThatCannotBeTriedIsUnknownWhichOnlyStrictFails() {
        String query = rehearse.write("q.sql", "SELECT typo FROM t");
        String migration = "ALTER TABLE t ADD COLUMN n integer";

        Rehearsals.Result result = rehearse.of("t", migration, "--query", query);

        assertThat(result.verdicts()).isEqualTo("safe unknown caution caution");
        assertThat(result.reasons("sql")).contains("Statement 1 of", "typo", "fix it");
        assertThat(Stream.of(
                        result,
                        rehearse.of("t", migration, "--query", query, "--strict"),
                        rehearse.of("t", migration, "--query", query, "--strict", "--consumers=by_id")))
                .map(run -> run.run().code())
                .containsExactly(0, 1, 0);
    }

    @Test
    void aSampleCannotVouchForAWriteThatMissesItOrRemovesIt() {
        source.run("CREATE TABLE two AS SELECT 1 AS k; INSERT INTO two SELECT * FROM UNNEST(sequence(2, 900))");

        assertThat(rehearse.of("two", "DELETE FROM two WHERE k = 500", "--copy-rows=10")
                        .verdicts())
                .isEqualTo("safe unknown unknown unknown");
        Rehearsals.Result result = rehearse.of(
                "two",
                "DELETE FROM two WHERE k = 1; ALTER TABLE two EXECUTE optimize; ALTER TABLE two ALTER COLUMN k SET DATA TYPE bigint",
                "--copy-rows=10");
        assertThat(result.verdicts()).startsWith("unknown");
        assertThat(result.json().path("notes").toString()).contains("1 file, 1 row, of the source's 2 files, 900 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"encrypted file", "missing file", "encrypted manifest", "missing manifest", "damaged page"})
    void whatCannotBeReadIsUnknown(String trouble) {
        try (MemoryS3 s3 = new MemoryS3()) {
            HandmadeTable table = s3.newTable(2);
            String file = table.append(HandmadeTable.ABC).location();
            String manifest = table.api()
                    .currentSnapshot()
                    .allManifests(table.io())
                    .getFirst()
                    .path();
            byte[] bytes = table.read(file);
            Arrays.fill(bytes, 4, 12, (byte) -1);
            switch (trouble) {
                case "encrypted file" -> table.write(file, "PARE0000PARE".getBytes(UTF_8));
                case "missing file" -> table.io().deleteFile(file);
                case "encrypted manifest" -> table.write(manifest, "AGS1 and so on".getBytes(UTF_8));
                case "missing manifest" -> table.io().deleteFile(manifest);
                default -> table.write(file, bytes);
            }

            assertThat(rehearse.ofFile(s3.settings(), table.metadataFile(), "ALTER TABLE t RENAME COLUMN a TO x")
                            .verdicts())
                    .isEqualTo("unknown breaks breaks " + (trouble.equals("damaged page") ? "safe" : "unknown"));
        }
    }

    @Test
    void aColumnThatTrinoMisreadsAlreadyHidesOnlyItsOwnChange() {
        source.run("CREATE TABLE misread AS SELECT 1 AS k, CAST(ROW(1) AS row(a bigint)) AS s;"
                + LOSE_LAST_FIELD.formatted("misread"));

        assertThat(rehearse.of("misread", "ALTER TABLE misread RENAME COLUMN s.b TO c")
                        .verdicts())
                .startsWith("unknown");
        assertThat(rehearse.of("misread", "ALTER TABLE misread RENAME COLUMN k TO j")
                        .verdicts())
                .startsWith("safe");
    }

    @Test
    void aTableThatTrinoCannotReadAlreadyIsUnknown() {
        source.run("""
            CREATE TABLE broken AS SELECT 1 AS k, CAST(MAP() AS map(varchar, row(x integer))) AS m;
            ALTER TABLE broken ALTER COLUMN m SET DATA TYPE map(varchar, row(y integer))\
            """);

        Rehearsals.Result result = rehearse.of("broken", "ALTER TABLE broken ADD COLUMN n integer");

        assertThat(result.verdicts()).startsWith("unknown");
        assertThat(result.reasons("by_id")).contains("before the change already");
    }
}

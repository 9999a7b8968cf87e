package dev.fieldproof.command.rehearse;

import static dev.fieldproof.testing.Rehearsals.commented;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Outcome;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each migration gets the same verdict and the same counts on a whole copy as on a sample with {@code --scan-source}. */
@Tag("extended")
class ValuesIT {
    private static Shop shop;

    @TempDir
    Path folder;

    private Rehearsals rehearse;

    @BeforeAll
    static void makeTables() {
        shop = new Shop();
    }

    @BeforeEach
    void inFolder() {
        rehearse = new Rehearsals(shop.schema(), folder);
    }

    @AfterAll
    static void drop() {
        shop.close();
    }

    private static String counts(Rehearsals.Result result) {
        return Stream.of("changed", "removed", "added")
                .map(kind -> result.json().at("/tables/0/rows_" + kind).asText())
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    TRUNCATE TABLE sales | breaks | 0 5 0 | had 5 rows, and has none now
    UPDATE sales SET id = id | safe | 0 0 0 | ``
    [[expect removed ..20%]] DELETE FROM sales WHERE status = 'void' | caution | 0 1 0 | 1 of 5 rows removed
    [[expect removed 2..3]] DELETE FROM sales WHERE status = 'void' | breaks | 0 1 0 | expects removed 2..3, but the count is 1 of 5 rows
    [[expect removed all]] DELETE FROM sales WHERE id > 0 | breaks | 0 5 0 | best has NULL in top
    [[expect changed 1]] UPDATE sales SET zip = NULLIF(zip, 'none'); UPDATE sales SET fee = 0 WHERE id = 5 | wrong_data | 2 0 0 | another value in fee, in 1 of 5 rows, which no comment declares
    UPDATE sales SET fee = fee * 2; UPDATE sales SET fee = fee / 2 | safe | 0 0 0 | ``
    INSERT INTO sales SELECT id + 5, buyer, amount, fee, NULL, status FROM sales | caution | 0 0 5 | 5 rows added
    MERGE INTO sales s USING buyers b ON s.id = b.id + 4 WHEN MATCHED THEN UPDATE SET zip = NULL WHEN NOT MATCHED THEN INSERT (id) VALUES (b.id) | breaks | 1 0 1 | NULL in zip
    CREATE TABLE t AS SELECT * FROM sales; TRUNCATE TABLE sales; INSERT INTO sales SELECT * FROM t | safe | 0 0 0 | ``
    [[expect removed 1]] CREATE TABLE t AS SELECT * FROM sales WHERE id <> 4; DROP TABLE sales; ALTER TABLE t RENAME TO sales | caution | 0 1 0 | 1 of 5 rows removed
    CREATE OR REPLACE TABLE sales AS SELECT id, buyer, amount, fee, status AS zip, zip AS status FROM sales | wrong_data | 5 0 0 | under the name zip
    CREATE OR REPLACE TABLE sales AS SELECT id, buyer, amount, fee, TRY_CAST(zip AS integer) AS zip, status FROM sales WHERE id > 1 | breaks | 1 1 0 | NULL in zip
    ALTER TABLE sales RENAME COLUMN zip TO code; UPDATE sales SET code = NULL | breaks | 5 0 0 | NULL in zip
    ALTER TABLE sales ADD COLUMN f varchar; UPDATE sales SET f = CAST(fee AS varchar); ALTER TABLE sales DROP COLUMN fee; ALTER TABLE sales RENAME COLUMN f TO fee | caution | 0 0 0 | fee is string now
    ALTER TABLE sales ADD COLUMN f integer; [[expect changed all]] UPDATE sales SET f = fee * 100; ALTER TABLE sales DROP COLUMN fee; ALTER TABLE sales RENAME COLUMN f TO fee | caution | 5 0 0 | another value in fee
    ALTER TABLE sales RENAME COLUMN fee TO old; ALTER TABLE sales ADD COLUMN fee bigint; UPDATE sales SET fee = old WHERE id = 1 | breaks | 4 0 0 | in 4 of 5 rows
    CREATE OR REPLACE TABLE sales AS SELECT id, buyer, amount, fee, status FROM sales; ALTER TABLE sales ADD COLUMN zip varchar | breaks | 5 0 0 | NULL in zip
        ALTER TABLE sales DROP COLUMN zip; CREATE OR REPLACE TABLE sales AS SELECT *, 'x' AS zip FROM sales | wrong_data | 5 0 0 | another value in zip
        CREATE OR REPLACE TABLE sales AS SELECT * FROM sales; ALTER TABLE sales RENAME COLUMN zip TO x; ALTER TABLE sales RENAME COLUMN status TO zip; ALTER TABLE sales RENAME COLUMN x TO status | wrong_data | 5 0 0 | under the name zip
        CREATE SCHEMA attic; ALTER TABLE sales RENAME TO attic.sales; CREATE VIEW sales AS SELECT * FROM attic.sales | caution | 0 0 0 | is a view now
    SELECT CAST(zip AS integer) FROM sales | unknown | null null null | was refused
        CREATE OR REPLACE VIEW best AS SELECT min(total) AS top FROM totals | wrong_data | null null null | best has another value in top
    [[expect changed 1]] CREATE TABLE spare AS SELECT * FROM sales | unknown | null null null | was not checked
    """)
    @Tag("exhaustive")
    void bothLevelsAgree(String migration, String verdict, String counts, String reason) {
        for (Rehearsals.Result result : List.of(
                rehearse.ofAll(commented(migration)),
                rehearse.ofAll(commented(migration), "--copy-rows=3", "--scan-source"))) {
            assertThat(result.verdict("sql") + " " + counts(result))
                    .as(result.reasons("sql"))
                    .isEqualTo(verdict + " " + counts);
            assertThat(result.reasons("sql")).contains(reason);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--copy-rows=100", "--copy-rows=2"})
    void aValueThatTheEngineWritesBackWronglyIsHarmWhateverIsDeclared(String copyRows) {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("""
                CREATE TABLE t (id integer, born timestamp(6), fee integer);
                INSERT INTO t VALUES (1, TIMESTAMP '1969-12-31 23:59:59.5', 1), (2, NULL, 2), (3, NULL, 3);
                ALTER TABLE t SET PROPERTIES format = 'ORC'""");
            Rehearsals orc = new Rehearsals(source, folder);

            Rehearsals.Result result = orc.ofAll(
                    commented("[[expect changed all]] UPDATE t SET fee = fee * 100"), copyRows, "--scan-source");

            assertThat(result.verdict("sql")).isEqualTo("wrong_data");
            assertThat(result.reasons("sql")).containsPattern("another value in born, in 1 of .*, although");
            assertThat(result.json().findValues("advice").toString()).doesNotContain("accept sql:");
            assertThat(orc.ofAll(
                                    commented("[[expect changed 2]] UPDATE t SET fee = 0 WHERE id > 1"),
                                    copyRows,
                                    "--scan-source")
                            .verdict("sql"))
                    .as("A scan cannot tell which rows an update rewrites")
                    .isEqualTo(copyRows.equals("--copy-rows=2") ? "unknown" : "caution");
        }
    }

    @Test
    void aLuckyRunOfARandomDeleteIsNoEvidence() {
        Rehearsals.Result result = rehearse.ofAll("DELETE FROM sales WHERE rand() < 1e-9", "--strict");

        assertThat(result.verdict("sql")).isEqualTo("unknown");
        assertThat(result.reasons("sql")).contains("chosen at random");
        assertThat(rehearse.ofAll("CREATE TABLE few AS SELECT * FROM sales TABLESAMPLE BERNOULLI (50)", "--strict")
                        .run()
                        .code())
                .isZero();
    }

    @Test
    void aWriteFindsColumnsThatItsSpanHasMoved() {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("""
            CREATE TABLE moved AS SELECT id, 1 AS n, CAST(ROW(1, 2, 3) AS row(a int, b int, c int)) AS s, ARRAY[id] AS l
            FROM UNNEST(sequence(1, 5)) u(id)""");

            Rehearsals.Result result = new Rehearsals(source, folder).ofAll("""
            ALTER TABLE moved ADD COLUMN m bigint; UPDATE moved SET m = n;
            ALTER TABLE moved DROP COLUMN n; ALTER TABLE moved RENAME COLUMN m TO n;
            UPDATE moved SET l = ARRAY[id]""", "--copy-rows=3", "--scan-source");

            assertThat(result.verdict("sql") + " " + counts(result))
                    .as(result.run().out())
                    .isEqualTo("caution 0 0 0");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    DELETE FROM sales | breaks
    UPDATE sales SET zip = NULL | breaks
    UPDATE sales SET zip = NULLIF(zip, 'none') | unknown
    [[expect changed all]] UPDATE sales SET fee = 0 | unknown
    UPDATE buyers SET age = (SELECT max(zip) FROM sales WHERE id = 4) | unknown
    """)
    void aSampleShowsHarmButNoCount(String migration, String verdict) {
        Rehearsals.Result result = rehearse.ofAll(commented(migration), "--copy-rows=3");

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo(verdict);
    }

    @Test
    void theCommentThatAFailureGivesMakesItPass() {
        String migration =
                "MERGE INTO sales s USING (VALUES 4, 5) u(k) ON id = k WHEN MATCHED AND k = 4 THEN DELETE WHEN MATCHED THEN UPDATE SET fee = 0";
        String comments = rehearse.ofAll(migration).json().findValuesAsText("text").stream()
                .filter(text -> text.contains("expect"))
                .map(text -> text.substring(text.indexOf("--")) + "\n")
                .distinct()
                .collect(joining());

        assertThat(comments).contains("expect changed 1 ", "expect removed 1 ");
        assertThat(rehearse.ofAll(comments + migration, "--strict", "--consumers=by_id,sql")
                        .run()
                        .code())
                .isZero();
    }

    @Test
    void aTablesUpdatesShareOneScanAndViewsOnOtherColumnsNeedNone() {
        String marker = Long.toString(System.nanoTime());
        String migration = IntStream.rangeClosed(1, 4)
                .mapToObj(
                        i -> "ALTER TABLE sales ADD COLUMN n%1$d bigint; UPDATE sales SET n%1$d = %2$s WHERE id = %1$d"
                                .formatted(i, marker))
                .collect(joining(";\n"));

        Rehearsals.Result result = rehearse.ofAll(migration, "--copy-rows=3", "--scan-source", "--strict");

        assertThat(result.verdicts()).isEqualTo("safe caution wrong_data wrong_data");
        assertThat(result.run().err())
                .contains("--scan-source reads about", "Asking the source about the statement at");
        assertThat(shop.schema()
                        .run("SELECT query FROM system.runtime.queries WHERE query LIKE 'SELECT *%FOR VERSION AS OF%"
                                + marker + "%'"))
                .hasSize(1);
    }

    @Test
    void aWriteToManyPartitionsIsUnknownAndNoSessionCanAllowIt() {
        String migration =
                "CREATE TABLE spread WITH (partitioning = ARRAY['n']) AS SELECT n, id FROM sales, UNNEST(sequence(1, 250)) t(n)";

        assertThat(rehearse.ofAll(migration).reasons("sql"))
                .contains("250 partitions", "iceberg.max-partitions-per-writer");

        String raise = "SET SESSION lake.max_partitions_per_writer = 250";
        assertThat(shop.schema().attempt(raise)).isInstanceOf(Outcome.Refused.class);
        assertThat(rehearse.ofAll(raise + ";" + migration)
                        .json()
                        .at("/statements/0/status")
                        .asText())
                .isEqualTo("refused");
        assertThat(rehearse.ofAll(raise.replace("250", "2;") + migration.replace("250", "3"))
                        .reasons("sql"))
                .contains("3 partitions, and one writer may hold 2 open");
    }

    @Test
    void sparksWritesStayUnknownOnASample() {
        assertThat(rehearse.ofAll(
                                "UPDATE sales SET fee = fee WHERE id = 4",
                                "--engine=spark",
                                "--copy-rows=3",
                                "--scan-source")
                        .reasons("sql"))
                .contains("cannot be put to Trino");
    }
}

package dev.fieldproof.command.rehearse;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fieldproof.command.rehearse.plan.SourceLake;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.TestBuckets;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

/** Each kind of statement, where it does harm and where it nearly does. */
@Tag("extended")
class MigrationCasesIT {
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        CREATE OR REPLACE TABLE sales AS SELECT id, buyer, fee, zip, status FROM sales | breaks | best fails
        CREATE TABLE IF NOT EXISTS sales (other date) | safe | ``
        CREATE TABLE fresh WITH (location = 's3://lake/elsewhere/fresh') AS SELECT 1 AS a, 2 AS b; ALTER TABLE fresh DROP COLUMN a | safe | ``
        DROP VIEW totals | breaks | best fails
        DROP VIEW best; CREATE VIEW best AS SELECT max(total) AS top FROM totals | safe | ``
        CREATE OR REPLACE VIEW everyone AS SELECT id, age AS name, name AS age FROM buyers | wrong_data | everyone gives the values of
        CREATE OR REPLACE VIEW everyone AS SELECT id, name FROM buyers | breaks | no longer has age
        CREATE MATERIALIZED VIEW fees AS SELECT fee FROM sales; REFRESH MATERIALIZED VIEW fees; ALTER TABLE sales DROP COLUMN fee | breaks | fees fails
        SET SESSION lake.statistics_enabled = false; COMMENT ON TABLE sales IS 'x' | safe | ``
        """)
    void onAllRows(String migration, String verdict, String reason) {
        Rehearsals.Result result = rehearse.ofAll(migration);

        assertThat(result.verdict("sql")).as(result.run().out()).isEqualTo(verdict);
        assertThat(result.reasons("sql")).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ALTER TABLE sales RENAME COLUMN status TO state
        ALTER TABLE buyers RENAME COLUMN age TO years
        ALTER TABLE sales DROP COLUMN fee
        ALTER TABLE buyers ADD COLUMN tier integer
        ALTER TABLE sales RENAME TO sold
        DROP TABLE buyers
        """)
    void theAdvicePasses(String migration) {
        Rehearsals.Result harmful = rehearse.ofAll(migration);
        assertThat(harmful.run().code()).isEqualTo(1);

        List<JsonNode> withSql = harmful.json().findValues("advice").stream()
                .filter(advice -> !advice.path("sql").asText().isEmpty())
                .distinct()
                .toList();
        for (JsonNode advice : withSql) {
            String sql = advice.path("sql").asText();
            Rehearsals.Result advised = rehearse.ofAll(
                    switch (advice.path("placement").asText()) {
                        case "before" -> sql + migration;
                        case "after" -> migration + ";" + sql;
                        default -> sql;
                    },
                    "--strict");
            assertThat(advised.run().code()).as(advised.run().out()).isZero();
        }
        assertThat(withSql).isNotEmpty();
    }

    @Test
    void theAdviceToRewriteFirstPasses() {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("CREATE TABLE t AS SELECT 1 AS k, 'old' AS code; ALTER TABLE t DROP COLUMN code");
            Rehearsals of = new Rehearsals(source, folder);
            String migration = "ALTER TABLE t ADD COLUMN code varchar";

            Rehearsals.Result harmful = of.ofAll(migration);
            JsonNode advice = harmful.json().findValue("advice");
            Rehearsals.Result advised = of.ofAll(advice.path("sql").asText() + migration, "--strict");

            assertThat(harmful.verdict("by_name")).isEqualTo("wrong_data");
            assertThat(advice.path("placement").asText()).isEqualTo("before");
            assertThat(advised.run().code()).as(advised.run().out()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        sql:status by_name:sales.status             | RENAME COLUMN status TO state | 0 | 0
        sql:status by_name:fee                      | RENAME COLUMN status TO state | 1 | 1
        sql:amount by_name:amount                   | RENAME COLUMN amount TO won   | 1 | 0
        sql:sales by_name:sales sql:totals sql:best | RENAME COLUMN amount TO won   | 0 | 0
        """)
    void aCommentAcceptsWhatItNames(String targets, String change, int code, int warnings) {
        Rehearsals.Result result =
                rehearse.ofAll("-- fieldproof: accept " + targets + " because we asked\nALTER TABLE sales " + change);

        assertThat(result.run().code()).isEqualTo(code);
        assertThat(result.json().path("warnings")).hasSize(warnings);
        assertThat(result.json().findValuesAsText("because")).contains("we asked");
    }

    @Test
    void aTableThatIsDroppedAndMadeAgainIsJudgedAgainstTheOldOne() {
        assertThat(rehearse.ofAll(
                                "CREATE TABLE kept AS SELECT * FROM sales; DROP TABLE sales; CREATE TABLE sales AS SELECT * FROM kept")
                        .verdicts())
                .isEqualTo("safe safe caution caution");
    }

    @Test
    void aViewInAnotherDialectIsNamedAsNotTried() {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("CREATE TABLE t AS SELECT 1 AS a; CREATE VIEW sparks AS SELECT a FROM t");
            ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
            String file = TestBuckets.objects(store, "lake").stream()
                    .filter(object -> object.contains(source.name() + "/sparks"))
                    .map(object -> object.replaceFirst("(\\.metadata\\.json).*", "$1"))
                    .collect(onlyElement());
            byte[] original = store.read(file).orElseThrow();
            store.write(file, inSparksDialect(original));
            try {
                Rehearsals of = new Rehearsals(source, folder);
                Rehearsals.Result result = of.ofAll("ALTER TABLE t ADD COLUMN b date");
                assertThat(result.verdicts()).startsWith("safe unknown");
                assertThat(result.reasons("sql")).contains("sparks was not tried", "dialect");
                for (String loss :
                        List.of("DROP VIEW IF EXISTS sparks", "CREATE OR REPLACE VIEW sparks AS SELECT 1 AS x")) {
                    assertThat(of.ofAll(loss, "--strict").run().code()).as(loss).isOne();
                }
                assertThat(of.ofAll("ALTER TABLE t ADD COLUMN b date", "--strict", "--accept=sql:sparks")
                                .run()
                                .code())
                        .isZero();
            } finally {
                store.write(file, original);
            }
        }
    }

    private static byte[] inSparksDialect(byte[] gzipped) {
        return Uncheck.get(() -> {
            String json = new String(new GZIPInputStream(new ByteArrayInputStream(gzipped)).readAllBytes(), UTF_8);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
                out.write(json.replace("\"trino\"", "\"spark\"").getBytes(UTF_8));
            }
            return bytes.toByteArray();
        });
    }

    @Test
    void anOptimizeThatWritesWhatTrinoMisreadsLosesValues() {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("""
                CREATE TABLE t AS SELECT 1 AS k, CAST(ROW(1) AS row(a bigint)) AS s; INSERT INTO t SELECT 2, s FROM t;
                CREATE TABLE healthy AS SELECT * FROM t; INSERT INTO healthy SELECT * FROM t;
                ALTER TABLE t ADD COLUMN s.b bigint; ALTER TABLE t DROP COLUMN s.a\
                """);
            Rehearsals of = new Rehearsals(source, folder);

            assertThat(of.ofAll("ALTER TABLE t EXECUTE optimize").reasons("sql"))
                    .contains("NULL in s where a value was");
            assertThat(of.ofAll("ALTER TABLE healthy EXECUTE optimize").verdicts())
                    .isEqualTo("safe safe safe safe");
        }
    }

    @Test
    void aScanThatRunsOutOfTimeIsUnknownAndSendsOnlyQueries() {
        Rehearsals.Result result = rehearse.ofAll(
                "UPDATE sales SET fee = fee WHERE id = 424242", "--copy-rows=3", "--scan-source", "--scan-timeout=1ms");

        assertThat(result.verdicts()).startsWith("safe unknown");
        assertThat(result.reasons("sql")).contains("no answer in 1 ms");
        assertThat(shop.schema()
                        .run(
                                "SELECT query FROM system.runtime.queries WHERE query LIKE '%42' || '4242%' AND query LIKE '%"
                                        + shop.schema().name() + "%'"))
                .isNotEmpty()
                .allMatch(row -> row.getFirst().text().startsWith("SELECT "));
    }

    @Test
    void whatIsPastALimitOrMistypedIsRefusedAtOnce() {
        Path many = Path.of(rehearse.write(
                "many.sql",
                IntStream.rangeClosed(0, SourceLake.MAX_RELATIONS)
                        .mapToObj(i -> "DROP TABLE t" + i)
                        .collect(joining(";"))));
        Path typo = Path.of(rehearse.write("typo.sql", "DROP TABLE no_such_schema.t"));

        assertThat(List.of(rehearse.run(many), rehearse.run(typo), rehearse.run(typo, "--copy-rows=0")))
                .allMatch(run -> run.code() == 2)
                .map(Finished::err)
                .zipSatisfy(
                        List.of("the limit is 500 tables", "has no schema \"no_such_schema\"", "from 1 to 5,000,000"),
                        (err, part) -> assertThat(err).contains(part));
    }

    @Test
    void aFilterThatFailsIsFoundOnAWideTableToo() {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run(IntStream.range(0, 101)
                    .mapToObj(i -> "x AS c" + i)
                    .collect(joining(", ", "CREATE TABLE t AS SELECT ", " FROM (VALUES REAL '0.1', REAL '2') v(x)")));
            Rehearsals of = new Rehearsals(source, folder);

            assertThat(of.ofAll("ALTER TABLE t ALTER COLUMN c7 SET DATA TYPE double")
                            .reasons("by_id"))
                    .contains("SELECT c7 FROM");
            assertThat(of.ofAll("ALTER TABLE t RENAME COLUMN c7 TO d").verdicts())
                    .startsWith("safe");
        }
    }

    @Test
    void aCommentIsForItsOwnStatementOnly() {
        assertThat(rehearse.ofAll("""
            -- fieldproof: accept sql:sales by_name:sales because nobody reads the fee
            ALTER TABLE sales DROP COLUMN fee;
            ALTER TABLE sales DROP COLUMN zip\
            """).run().code()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE sales ALTER COLUMN zip SET DATA TYPE integer                            | refused       | 1
        ALTER TABLE nowhere ADD COLUMN a date                                               | refused       | 1
        ALTER TABLE sales EXECUTE rollback_to_snapshot(1)                                   | refused       | 1
        ALTER TABLE sales EXECUTE add_files(location => 's3://lake/x', format => 'PARQUET') | not_rehearsed | 1
        GRANT SELECT ON sales TO someone                                                    | not_rehearsed | 0
        REFRESH MATERIALIZED VIEW sales                                                     | refused       | 1
        ALTER MATERIALIZED VIEW nowhere SET PROPERTIES format = 'ORC'                       | refused       | 1
        """)
    void whatCannotBeRehearsedIsToldFromWhatIsRefused(String statement, String status, int code) {
        Rehearsals.Result result = rehearse.ofAll(statement);

        assertThat(result.json().at("/statements/0/status").asText()).isEqualTo(status);
        assertThat(result.verdict("sql")).isEqualTo("unknown");
        assertThat(result.run().code()).isEqualTo(code);
    }

    @Test
    void aQueryThatDiffersFromRunToRunIsComparedWithoutThoseColumns() {
        String query = rehearse.write(
                "queries/q.sql", "SELECT *, random() AS r FROM sales; SELECT node_id FROM system.runtime.nodes, sales");

        Rehearsals.Result result =
                rehearse.ofAll("CREATE OR REPLACE TABLE sales AS SELECT * FROM sales", "--query", query);
        assertThat(result.verdicts()).as(result.run().out()).startsWith("safe safe");
        assertThat(result.json().path("notes").toString()).contains("those are not compared");
        assertThat(result.json().path("tables_read").toString()).contains("\"system.runtime.nodes\",\"rows_copied\":1");
        assertThat(rehearse.ofAll("ALTER TABLE sales DROP COLUMN fee", "--query", query)
                        .reasons("sql"))
                .contains("(line 1) no longer has fee");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aDeletedRowIsNotInTheCopy(int version) {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("""
                CREATE TABLE t WITH (format_version = %d, partitioning = ARRAY['p']) AS
                SELECT * FROM (VALUES ('1', 1), ('x', 1), ('3', 2), ('y', 2), ('5', 2)) v(s, p);
                DELETE FROM t WHERE s = 'x'; DELETE FROM t WHERE s = 'y'\
                """.formatted(version));
            Rehearsals of = new Rehearsals(source, folder);
            String backfill = "ALTER TABLE t ADD COLUMN n integer; UPDATE t SET n = CAST(s AS integer)";

            Rehearsals.Result whole = of.ofAll(backfill);
            assertThat(whole.verdicts()).startsWith("safe caution");
            assertThat(whole.json().at("/tables/0/rows_copied").asInt()).isEqualTo(3);
            assertThat(of.ofAll(backfill, "--copy-rows=2")
                            .json()
                            .at("/statements/1/status")
                            .asText())
                    .isEqualTo("applied");
        }
    }

    @Test
    void sarifAndJunitPointAtTheLine() throws Exception {
        Path file = Path.of(
                rehearse.write("a b.sql", "COMMENT ON TABLE sales IS '<&\u0001';\nALTER TABLE sales DROP COLUMN fee"));

        JsonNode result =
                Rehearsals.parse(rehearse.run(file, "--format=sarif")).json().at("/runs/0/results/0");
        assertThat(result.path("level").asText()).isEqualTo("error");
        assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .endsWith("a%20b.sql");
        assertThat(result.at("/locations/0/physicalLocation/region/startLine").asInt())
                .isEqualTo(2);
        assertThat(rehearse.run(file, "--format=sarif", "--accept=sql:fee").out())
                .contains("by_name/breaks")
                .doesNotContain("sql/breaks");

        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(
                        new StringReader(rehearse.run(file, "--format=junit").out())))
                .getDocumentElement();
        assertThat(suite.getAttribute("tests") + " " + suite.getAttribute("failures"))
                .isEqualTo("2 1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("sales.fee", "COMMENT ON COLUMN");
    }
}

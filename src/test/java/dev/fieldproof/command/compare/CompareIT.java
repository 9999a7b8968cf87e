package dev.fieldproof.command.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareIT {
    private static final String WIDEN = """
        steps:
          - sql: CREATE TABLE t AS SELECT 1 AS k, 5 AS qty
            cross_check: false
          - sql: ALTER TABLE t ALTER COLUMN qty SET DATA TYPE bigint
        """;

    private ScenarioFolder work;

    @BeforeEach
    void useFolder(@TempDir Path path) {
        work = new ScenarioFolder(path);
    }

    private static List<String> rows(Finished run) throws IOException {
        assertThat(run.code()).as("%s", run).isZero();
        return json(run)
                .get("rows")
                .valueStream()
                .map(row -> row.get("line") + " " + row.get("read").asText() + " "
                        + row.get("results").toString().replace("\"", ""))
                .toList();
    }

    private static JsonNode json(Finished run) throws IOException {
        return new ObjectMapper().readTree(run.out());
    }

    @Test
    void goesOnPastADefectAndSaysWhatItCouldNotCompare() throws IOException {
        Path file = work.write("s.yaml", """
            readers: [polars]
            steps:
              - sql: CREATE TABLE t (k integer, rate real)
              - sql: ALTER TABLE t RENAME COLUMN k TO id
              - sql: INSERT INTO t VALUES (1, REAL '0.5')
              - sql: ALTER TABLE t ALTER COLUMN rate SET DATA TYPE double
                known_issue: {trino: any, matches: Error processing metadata}
              - sql: SELECT count(*) FROM t
                expect: {value: 2}
              - sql: ALTER TABLE t DROP COLUMN rate
              - sql: ALTER TABLE t DROP COLUMN nothing
              - sql: ALTER TABLE t ADD COLUMN never integer
            """);

        Finished run = Cli.run(
                "compare",
                file.toString(),
                "--readers=trino",
                "--python=/nowhere",
                "--format=json",
                "--report=" + work.folder().resolve("docs/page.md"));

        assertThat(rows(run))
                .containsExactly(
                        "5 scan {trino:right}",
                        "5 filter {trino:right}",
                        "6 scan {trino:right}",
                        "6 filter {trino:error}",
                        "6 travel {trino:error}",
                        "10 scan {trino:right}",
                        "10 filter {trino:right}",
                        "10 travel {trino:error}");
        assertThat(json(run).get("left_out"))
                .map(omission -> omission.get("what").asText() + ": "
                        + omission.get("reason").asText())
                .satisfiesExactly(
                        empty -> assertThat(empty).isEqualTo("s, line 4: the table has no rows"),
                        refused -> assertThat(refused).startsWith("s, line 11 onwards: COLUMN_NOT_FOUND"));
        assertThat(run.err()).contains("warning: " + file + ":9:", "value fails");
        assertThat(work.read("docs/page.md")).contains("| filter | [error](../s.yaml#L6) |");
    }

    @Test
    @Tag("extended")
    @Tag("exhaustive")
    void tellsWhatAnUpgradeChanges() throws IOException {
        Finished run = Cli.run(
                "compare",
                work.write("s.yaml", WIDEN).toString(),
                "--readers=trino@476,trino",
                "--differences",
                "--format=json");

        assertThat(rows(run)).contains("4 filter {trino@476:error,trino:right}").noneMatch(row -> row.contains("scan"));
    }

    @Test
    @Tag("extended")
    void onAnotherTargetSparksChangesAreLeftOut() throws IOException {
        Endpoint trino = TestStack.endpoint();

        Finished run = Cli.run(
                trino.s3(),
                "compare",
                "--tag=sorting",
                "--url=" + trino.jdbcUrl(),
                "--catalog=" + trino.catalog(),
                "--readers=trino",
                "--format=json");

        assertThat(rows(run)).isNotEmpty();
        assertThat(json(run).get("writers").findValuesAsText("name")).containsExactly("trino");
        assertThat(json(run).get("left_out").findValuesAsText("what")).contains("spark-set-sort-order");
        assertThat(json(run).get("left_out").findValuesAsText("reason"))
                .containsOnly("it has a step for Spark, which writes only to the local stack");
    }

    @Test
    @Tag("extended")
    void whereSparkDoesNotStartTrinosChangesAreStillCompared() throws IOException {
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        environment.put("FIELDPROOF_SPARK_JVM_OPTIONS", "-XX:+NoSuchOption");

        Finished run = Cli.run(environment, "compare", "--tag=sorting", "--readers=trino", "--format=json");

        assertThat(rows(run)).isNotEmpty();
        assertThat(json(run).get("left_out").findValuesAsText("reason"))
                .isNotEmpty()
                .allMatch(reason -> reason.startsWith("it has a step for Spark, which does not start here"));
    }

    @Test
    void aMissingReaderIsExit3AndLeavesThePageAlone() {
        Path page = work.write("page.md", "as it was");

        Finished run = Cli.run(
                "compare",
                work.write("s.yaml", WIDEN).toString(),
                "--readers=trino,polars",
                "--python=/nowhere",
                "--report=" + page);

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains("pip install polars");
        assertThat(page).hasContent("as it was");
    }
}

package dev.fieldproof.command.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a scenario could not look at reaches its verdicts, its summary and every output. */
class UnknownVerdictsIT {
    private static final String TABLE = "  - sql: CREATE TABLE t AS SELECT * FROM (VALUES (1, 1), (2, 2)) v(k, n)\n";

    private ScenarioFolder work;

    @BeforeEach
    void folder(@TempDir Path folder) {
        work = new ScenarioFolder(folder);
    }

    @Test
    void withNoCrossCheckEnginesAndViewsAreUnknownAndOnlyStrictFails() {
        String scenario = "steps:\n" + TABLE + """
              - sql: CREATE VIEW v AS SELECT k FROM t; CREATE TABLE other (a integer)
              - sql: ALTER TABLE t ADD COLUMN d date; ALTER TABLE other ADD COLUMN d date
                table: t
                expect: {verdicts: {by_id: safe, sql: unknown, by_name: caution}}
            """;

        Finished run = work.run(scenario, "--no-cross-check");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.out())
                .contains(
                        "unknown for by_id on t: no rows were compared; turn the cross-check on",
                        "1 skipped; 3 verdicts unknown)");
        assertThat(work.json("out/results.json").findParents("verdicts"))
                .map(change -> change.get("table").asText() + " "
                        + change.at("/verdicts/sql").asText())
                .containsExactlyInAnyOrder("t unknown", "other caution");
        assertThat(work.read("out/junit.xml")).contains("tests=\"5\"", "skipped=\"4\"", "line 4: by_id is unknown");
        assertThat(work.read("report.md")).contains("| `t`: add `d` | **unknown** | **unknown** | caution | caution |");

        assertThat(work.run(scenario, "--no-cross-check", "--strict").code()).isEqualTo(1);
        assertThat(work.kinds("failed")).containsExactly("strict");
    }

    @Tag("extended")
    @Test
    void theLabLacksNoEvidence() {
        Finished run = Cli.run(work.arguments("scenarios/orders.yaml", "--strict"));

        assertThat(run.code()).as(run.toString()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE t DROP COLUMN z                                   | error: {name: COLUMN_NOT_FOUND}, | unknown unknown unknown unknown
        DROP TABLE t; CREATE TABLE t AS SELECT 1 AS z                 | | safe breaks breaks wrong_data
        CREATE TABLE u AS SELECT 1 AS k; ALTER TABLE u RENAME COLUMN k TO j | | safe breaks breaks safe
        ALTER TABLE t ADD COLUMN d date; INSERT INTO t (k) VALUES 3   | | safe caution caution caution
        UPDATE t SET n = 0 WHERE k = 1                                | | safe safe wrong_data wrong_data
        ALTER TABLE t SET PROPERTIES format = 'AVRO'                  | | safe safe breaks breaks
        ALTER TABLE t SET PROPERTIES format_version = 3               | | caution safe safe safe
        INSERT INTO t VALUES (3, 3)                                   | | safe safe safe safe
        """)
    void aStepGetsItsVerdicts(String sql, String error, String verdicts) {
        Finished run = work.run("steps:\n" + TABLE
                + "  - sql: %s\n    expect: {%s verdicts: {%s}}"
                        .formatted(
                                sql,
                                Strings.nullToEmpty(error),
                                "by_id: %s, sql: %s, by_name: %s, by_position: %s"
                                        .formatted((Object[]) verdicts.split(" "))));

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(work.kinds("passed")).filteredOn("verdicts"::equals).hasSize(4);
    }

    @Tag("extended")
    @Test
    void aViewThatTimesOutIsUnknownUntilItIsSeenToFail() {
        Finished run = work.run("steps:\n" + TABLE + """
              - sql: CREATE VIEW slow AS SELECT count(n) AS c FROM t, TABLE(sequence(1, 9000000000000)) s(x) WHERE x % 7 = k + 9
                timeout: 3s
              - {sql: ALTER TABLE t ADD COLUMN d date, expect: {verdicts: {sql: unknown}}}
              - {sql: ALTER TABLE t RENAME COLUMN n TO m, expect: {verdicts: {sql: breaks}}}
            """);

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.out()).contains("slow did not finish");
        assertThat(work.read("report.md")).contains("slow fails");
    }

    @Tag("extended")
    @Test
    void aLargeFileIsComparedInPartAndTheSummarySaysSo() {
        Finished run = work.run("""
            steps:
              - sql: CREATE TABLE t AS SELECT k, CAST(ROW(k) AS row(a bigint)) AS s FROM TABLE(sequence(1, 50000)) v(k)
              - {sql: ALTER TABLE t ADD COLUMN s.b bigint, expect: {verdicts: {by_id: safe}}}
              - {sql: ALTER TABLE t DROP COLUMN s.a, expect: {verdicts: {by_id: breaks}}}
            """);

        assertThat(work.kinds("failed")).containsExactly("cross-check");
        assertThat(run.out()).contains("only the first rows of 1 of them", "1 on a sample)");
        assertThat(work.json("out/results.json").findValuesAsText("sampled")).containsOnlyOnce("true");
    }

    @Test
    void aKnownIssueCoversOnlyTheFailuresThatMatchIt() {
        Finished run = work.run("""
            steps:
              - sql: CREATE TABLE t AS SELECT REAL '0.1' AS x
              - sql: ALTER TABLE t ALTER COLUMN x SET DATA TYPE double
                known_issue: {trino: "476-483", matches: Error processing metadata}
                expect: {schema: {x: {id: 9}}, verdicts: {by_id: safe}}
            """);

        assertThat(run.code()).isEqualTo(1);
        assertThat(work.kinds("known_issue")).containsExactly("cross-check", "verdicts");
        assertThat(work.kinds("failed")).containsExactly("schema");
    }

    @Test
    void inAStepOfTwoTablesHarmLandsOnItsOwn() {
        work.run("""
            steps:
              - sql: CREATE TABLE a AS SELECT REAL '0.1' AS x; CREATE TABLE b AS SELECT 1 AS k; CREATE VIEW v AS SELECT * FROM b
              - sql: ALTER TABLE b ADD COLUMN d date; ALTER TABLE a ALTER COLUMN x SET DATA TYPE double
            """);

        assertThat(work.json("out/results.json").findParents("verdicts"))
                .map(change -> Stream.of("/table", "/verdicts/by_id", "/verdicts/sql")
                        .map(key -> change.at(key).asText())
                        .collect(joining(" ")))
                .containsExactlyInAnyOrder("a breaks caution", "b safe breaks");
    }

    @Test
    void aTableThatAnUnknownStatementChangedIsObservedAgain() {
        Finished run = work.run("steps:\n" + TABLE + """
              - {id: first, sql: SELECT 1}
              - sql: DELETE FROM t WHERE k = 1
              - sql: CALL system.rollback_to_snapshot(lower('${schema}'), 't', ${first.snapshot_id})
                expect: {history: {delete_files: 0}}
            """, "--allow-outside-writes");

        assertThat(run.code()).as(run.toString()).isZero();
    }
}

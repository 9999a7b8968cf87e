package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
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

/** The table {@code t} has three snapshots, of 2, 5 and 4 rows. A tag names the first, and a branch the second. */
class HistoryIT {
    private static final String ROWS = """
        CREATE TABLE t WITH (format_version = %d) AS SELECT * FROM (VALUES (1, 10), (2, 20)) v(id, n);
        INSERT INTO t VALUES (3, 30), (4, 40), (5, 50);
        DELETE FROM t WHERE id = 1""";
    private static final String REBUILD =
            "CREATE TABLE t_new AS SELECT * FROM t;\n%sDROP TABLE t; ALTER TABLE t_new RENAME TO t";

    private static ScratchSchema source;
    private static List<Long> snapshots;
    private Rehearsals rehearse;

    @BeforeAll
    static void createTable() {
        source = new ScratchSchema(TestStack.endpoint());
        source.run(ROWS.formatted(2));
        snapshots = source.snapshots("t");
        source.createRef("t", "tag", "q3", snapshots.get(0));
        source.createRef("t", "branch", "audit", snapshots.get(1));
    }

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        rehearse = new Rehearsals(source, folder);
    }

    @AfterAll
    static void dropTable() {
        source.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--strict", "--copy-rows=1", "--no-data"})
    void aRebuildLosesTagsAndBranches(String flag) {
        Rehearsals.Result result = rehearse.ofAll(REBUILD.formatted(""), flag);

        assertThat(result.verdict("history")).isEqualTo("breaks");
        assertThat(result.reasons("history"))
                .contains("The tag q3 of t is gone", "The branch audit of t is gone", "t loses 1 snapshot");
        assertThat(result.run().code()).isEqualTo(1);
    }

    @Tag("extended")
    @ParameterizedTest
    @CsvSource({"history:q3, 1", "history:q3 history:audit, 0", "history:t, 0"})
    void aLossIsAcceptedByRefOrByTable(String accepted, int code) {
        Rehearsals.Result result =
                rehearse.ofAll(REBUILD.formatted("-- fieldproof: accept " + accepted + " because it is old\n"));

        assertThat(result.run().code()).as(result.run().out()).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE OR REPLACE TABLE t AS SELECT * FROM t",
                "ALTER TABLE t RENAME TO u; ALTER TABLE u RENAME TO t",
                "ALTER TABLE t EXECUTE expire_snapshots"
            })
    void whatKeepsTheHistoryIsSafe(String migration) {
        Rehearsals.Result result = rehearse.ofAll(migration, "--strict");

        assertThat(result.verdict("history")).as(result.run().out()).isEqualTo("safe");
        assertThat(result.run().code()).isZero();
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(strings = {"--strict", "--copy-rows=1"})
    void aViewThatTakesTheNameIgnoresTimeTravel(String flag) {
        Rehearsals.Result result = rehearse.ofAll(
                "ALTER TABLE t RENAME TO u; CREATE VIEW t AS SELECT * FROM u",
                "--query=" + rehearse.write("q.sql", "SELECT id FROM t FOR VERSION AS OF 'q3'"),
                flag);

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo("wrong_data");
        assertThat(result.reasons("sql")).contains("Trino ignores a tag or a branch on a view");
    }

    @Tag("extended")
    @Test
    void aScenarioThatReadsOldSnapshotsHasAVerdictForThem() {
        ScenarioFolder folder = new ScenarioFolder(rehearse.folder());

        Finished run = folder.run("""
                cross_check: history
                steps:
                  - sql: CREATE TABLE t AS SELECT 1 AS id
                  - sql: ALTER TABLE t ADD COLUMN n integer
                    expect: {verdicts: {history: safe}}
                  - sql: CREATE TABLE u AS SELECT * FROM t; DROP TABLE t; ALTER TABLE u RENAME TO t
                    expect: {verdicts: {history: caution}}
                """);

        assertThat(run.code()).as(run.out() + run.err()).isZero();
    }

    @Tag("extended")
    @Test
    void timeTravelThatFiltersOnAChangedColumnIsACaution() {
        Rehearsals.Result result = rehearse.ofAll("ALTER TABLE t RENAME COLUMN n TO m");

        assertThat(result.reasons("history")).contains("with time travel, Trino");
    }

    @Tag("extended")
    @Test
    void queriesSeeTheRowsOfTheSnapshotsThatTheyName() {
        String committed =
                source.text("SELECT CAST(max(committed_at) AS varchar) FROM \"t$snapshots\" WHERE snapshot_id = "
                        + snapshots.get(1));
        String queries = Stream.of(
                        "VERSION AS OF 'q3' HAVING sum(n) IS DISTINCT FROM 30",
                        "VERSION AS OF " + snapshots.get(1) + " HAVING sum(n) IS DISTINCT FROM 150",
                        "TIMESTAMP AS OF TIMESTAMP '" + committed + "' HAVING sum(n) IS DISTINCT FROM 150",
                        "TIMESTAMP AS OF current_timestamp - INTERVAL '0.01' SECOND HAVING sum(n) IS DISTINCT FROM 140")
                .map(end -> "-- fieldproof: empty\nSELECT 1 FROM t FOR " + end + ";\n")
                .collect(Collectors.joining());
        Rehearsals.Result result = rehearse.ofAll(
                "COMMENT ON TABLE t IS 'Reviewed'", "--strict", "--query", rehearse.write("q.sql", queries));

        assertThat(result.verdict("sql")).as(result.run().out()).isEqualTo("safe");
    }

    @Tag("extended")
    @Test
    void aQueryOfTheChangesIsTriedOnTheCopy() {
        String query = rehearse.write(
                "feed.sql",
                "SELECT id FROM TABLE(lake.system.table_changes(schema_name => '%s', table_name => 't', start_snapshot_id => %d, end_snapshot_id => %d))"
                        .formatted(source.name(), snapshots.get(0), snapshots.get(1)));

        assertThat(rehearse.ofAll("COMMENT ON TABLE t IS 'Reviewed'", "--query", query)
                        .verdict("sql"))
                .isEqualTo("safe");
        assertThat(rehearse.ofAll(REBUILD.formatted(""), "--query", query).reasons("sql"))
                .contains("feed.sql (line 1) fails");
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(strings = {"--copy-rows=100", "--copy-rows=2 --scan-source"})
    void aRollbackIsCountedLikeAnyWrite(String flags) {
        Rehearsals.Result result = rehearse.ofAll(
                "ALTER TABLE t EXECUTE rollback_to_snapshot(" + snapshots.get(0) + ")", flags.split(" "));

        assertThat(result.verdict("sql")).as(result.run().out()).isEqualTo("breaks");
        assertThat(result.run().out()).contains("-- fieldproof: expect ");
        assertThat(result.json().at("/tables/0/rows_removed").asInt()
                        + result.json().at("/tables/0/rows_changed").asInt())
                .isEqualTo(3);
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(strings = {"COMMENT ON COLUMN t.n IS 'Reviewed'", "ALTER TABLE t ADD COLUMN d date FIRST"})
    void aScanCountsARollbackThatFollowsAChangeOfTheSchema(String change) {
        Rehearsals.Result result = rehearse.ofAll(
                change
                        + ";\n-- fieldproof: expect removed 9 because it is meant\nALTER TABLE t EXECUTE rollback_to_snapshot("
                        + snapshots.get(0) + ")",
                "--copy-rows=2",
                "--scan-source");

        assertThat(result.reasons("sql")).contains("expects removed 9, but the count is");
    }

    @Test
    void aCommentOnAColumnLeavesTagsAlone() {
        assertThat(rehearse.ofAll("COMMENT ON COLUMN t.n IS 'Reviewed'").verdict("history"))
                .isEqualTo("safe");
    }

    @Tag("extended")
    @Test
    void aSampledSnapshotSupportsNoPass() {
        String restore = "INSERT INTO t SELECT id + 10, 100 / (n - 50) FROM t FOR VERSION AS OF 'audit'";

        assertThat(rehearse.ofAll(restore, "--copy-rows=4").verdict("sql")).isEqualTo("unknown");
        assertThat(rehearse.ofAll(restore, "--copy-rows=4", "--scan-source")
                        .json()
                        .at("/statements/0/status")
                        .asText())
                .isEqualTo("refused");
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void anExpiryRemovesTheSnapshotsThatItWouldOnTheSource(int formatVersion) {
        try (ScratchSchema aged = new ScratchSchema(TestStack.endpoint())) {
            aged.run(ROWS.formatted(formatVersion) + "; INSERT INTO t VALUES (6, 60)");
            List<Long> ids = aged.snapshots("t");
            aged.edit(
                    "t",
                    metadata -> metadata.findParents("timestamp-ms")
                            .forEach(entry -> ((ObjectNode) entry)
                                    .put(
                                            "timestamp-ms",
                                            entry.path("timestamp-ms").asLong()
                                                    - Duration.ofDays(30).toMillis())));
            Rehearsals expiry = new Rehearsals(aged, rehearse.folder());
            String query = expiry.write("q.sql", "SELECT * FROM t FOR VERSION AS OF " + ids.get(1));

            Rehearsals.Result result =
                    expiry.ofAll("ALTER TABLE t EXECUTE expire_snapshots(retain_last => 2)", "--query", query);
            assertThat(result.reasons("history")).as(result.run().out()).contains("t loses 2 snapshots");
            assertThat(result.verdict("sql")).isEqualTo("breaks");
            assertThat(expiry.ofAll("ALTER TABLE t EXECUTE expire_snapshots(retain_last => 3)", "--query", query)
                            .verdict("sql"))
                    .isEqualTo("safe");
        }
    }

    @Tag("extended")
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE t DROP BRANCH audit                          | breaks
        ALTER TABLE t REPLACE TAG q3                             | harm
        ALTER TABLE t CREATE TAG first AS OF VERSION $1          | safe
        CALL system.fast_forward('t', 'audit', 'main')           | breaks
        CREATE TABLE u AS SELECT * FROM t VERSION AS OF $1       | safe
        CREATE TABLE u AS SELECT * FROM t TIMESTAMP AS OF now()  | unknown
        """)
    void sparksStatementsOnRefsAreRehearsed(String statement, String verdict) {
        Rehearsals.Result result =
                rehearse.ofAll(statement.replace("$1", snapshots.getFirst().toString()), "--engine=spark");

        assertThat(result.verdict("history"))
                .as(result.run().out())
                .matches(verdict.replace("harm", "breaks|wrong_data"));
    }
}

package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.TestBuckets;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The source is the local stack itself, which is the case in which a slip would reach it. */
class RehearseIT {
    private static ScratchSchema source;

    @TempDir
    Path folder;

    @BeforeAll
    static void makeTables() {
        source = new ScratchSchema(TestStack.endpoint());
        source.run("CREATE TABLE t AS SELECT 1 AS a, 2 AS b, 3 AS c");
    }

    @AfterAll
    static void drop() {
        source.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ADD COLUMN d integer                                              | 0 | safe caution caution caution
        ADD COLUMN d integer FIRST                                        | 0 | safe caution caution wrong_data
        RENAME COLUMN b TO x                                              | 1 | safe breaks breaks safe
        RENAME COLUMN a TO x, RENAME COLUMN b TO a, RENAME COLUMN x TO b  | 1 | safe wrong_data wrong_data safe
        ALTER COLUMN b SET DATA TYPE bigint                               | 0 | safe caution caution caution
        DROP COLUMN b                                                     | 1 | safe breaks breaks wrong_data
        DROP COLUMN c, ADD COLUMN c integer                               | 1 | safe breaks wrong_data wrong_data
        """)
    void theVerdictsOfEachKindOfChange(String changes, int code, String verdicts) throws IOException {
        String migration = Splitter.on(',')
                .splitToStream(changes)
                .map(change -> "ALTER TABLE t " + change)
                .collect(joining(";"));
        Finished run = rehearse("t", migration, "--format=json");
        assertThat(verdicts(run)).isEqualTo(verdicts);
        assertThat(run.code()).isEqualTo(code);
    }

    @Tag("extended")
    @Test
    void wideningRealBreaksThisTrinoUntilTheNextWrite() throws IOException {
        source.run("CREATE TABLE reals AS SELECT REAL '0.1' AS x");
        JsonNode result = json(rehearse(
                "reals",
                "ALTER TABLE reals ALTER COLUMN x SET DATA TYPE double; INSERT INTO reals VALUES 1",
                "--format=json"));
        assertThat(result.at("/statements/0/verdicts/by_id").asText()).isEqualTo("breaks");
        assertThat(result.at("/statements/0/reasons/0/message").asText())
                .contains("SELECT", "WHERE", "write")
                .doesNotContain("fieldproof_");
        assertThat(result.at("/statements/0/reasons/0/column").asText()).isEqualTo("x");
        assertThat(result.at("/verdicts/by_id").asText()).isEqualTo("safe");
    }

    @Tag("extended")
    @Test
    void aFileTooLargeToCompareStillShowsAFilterThatFails() throws IOException {
        source.run("CREATE TABLE big AS SELECT CAST(a * b AS real) AS x FROM UNNEST(sequence(1, 300)) p(a),"
                + " UNNEST(sequence(1, 100)) q(b)");
        Finished run = rehearse("big", "ALTER TABLE big ALTER COLUMN x SET DATA TYPE double", "--format=json");
        assertThat(verdicts(run)).startsWith("breaks");
        assertThat(json(run).path("notes").toString()).contains("did not compare all");
    }

    @Test
    void aWrongAnswerIsReportedWithoutTheRows() throws IOException {
        source.run("CREATE TABLE nested AS SELECT 'private' AS name, CAST(ROW(1) AS row(x integer)) AS s");
        Finished run = rehearse(
                "nested",
                "ALTER TABLE nested ADD COLUMN s.y integer; ALTER TABLE nested DROP COLUMN s.x",
                "--format=markdown");
        assertThat(run.out())
                .contains("| `by_id` | `breaks` |", "the files give", "It shows in: `SELECT")
                .doesNotContain("private");
    }

    @Tag("extended")
    @Test
    void aStatementThatLeavesTheTableUnreadableBreaksItAndNoRowStaysBehind() throws IOException {
        source.run("CREATE TABLE v3 WITH (format_version = 3) AS SELECT 1 AS a");
        ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
        List<String> objects = TestBuckets.objects(store, "lake");
        Finished run = rehearse(
                "v3",
                "ALTER TABLE v3 ADD COLUMN x double DEFAULT DOUBLE 'NaN'; ALTER TABLE v3 DROP COLUMN x",
                "--format=json");
        assertThat(run.code()).isEqualTo(1);
        assertThat(verdicts(run)).startsWith("breaks breaks");
        assertThat(json(run).at("/statements/0/reasons/0/message").asText())
                .contains("cannot load the table", "Cannot parse default");
        assertThat(run.out()).contains("Add the column without that default.");
        assertThat(json(run).path("not_tried").asInt()).isEqualTo(1);
        assertThat(TestBuckets.objects(store, "lake")).isSubsetOf(objects);
    }

    @Test
    void aFormerPartitionColumnCannotBeDroppedOnTheCopyEither() throws IOException {
        source.run("""
            CREATE TABLE parts WITH (partitioning = ARRAY['p']) AS SELECT 1 AS a, 2 AS p;
            ALTER TABLE parts SET PROPERTIES partitioning = ARRAY[]\
            """);
        Finished run = rehearse(
                "parts", "ALTER TABLE parts DROP COLUMN p; ALTER TABLE parts ADD COLUMN z date", "--format=json");
        Outcome.Refused onSource = (Outcome.Refused) source.attempt("ALTER TABLE parts DROP COLUMN p");
        assertThat(json(run).at("/statements/0/error").asText()).contains(onSource.message());
        assertThat(json(run).path("not_tried").asInt()).isEqualTo(1);
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aReAddIsJudgedAgainstOldFootersEvenWithNoData() throws IOException {
        source.run(
                "CREATE TABLE old AS SELECT 1 AS a, 2 AS b; ALTER TABLE old DROP COLUMN b; INSERT INTO old VALUES 5");
        JsonNode result = json(rehearse("old", """
            ALTER TABLE old ADD COLUMN b integer;
            SELECT fail('a row was copied') FROM old WHERE a > 0\
            """, "--no-data", "--format=json"));
        assertThat(result.at("/verdicts/by_name").asText()).isEqualTo("wrong_data");
        assertThat(result.at("/statements/1/status").asText()).isEqualTo("applied");
        assertThat(result.path("notes").toString()).contains("no rows");
    }

    @Tag("extended")
    @Test
    void viewsAreTriedWhereverTheyAreAndWhateverElseTheyRead() throws IOException {
        try (ScratchSchema other = new ScratchSchema(TestStack.endpoint())) {
            source.run("CREATE TABLE seen AS SELECT 1 AS k; CREATE VIEW named AS SELECT k FROM seen");
            other.run("""
                CREATE TABLE seen (j integer, tags array(varchar));
                CREATE VIEW everything AS SELECT * FROM lake.%s.seen s JOIN seen o ON s.k = o.j;
                CREATE VIEW above AS SELECT k FROM everything;
                CREATE VIEW unrelated AS SELECT * FROM seen\
                """.formatted(source.name()));
            Finished run = rehearse("seen", "ALTER TABLE seen ADD COLUMN d integer", "--format=json");
            assertThat(verdicts(run)).isEqualTo("safe breaks caution caution");
            assertThat(run.out())
                    .contains(other.name() + ".everything", other.name() + ".above", "stale")
                    .doesNotContain("named", "unrelated");
            assertThat(json(run).path("notes")).isEmpty();
        }
    }

    @Tag("extended")
    @Test
    void aViewOfAllColumnsGetsTheSameVerdictAsInAScenario() throws IOException {
        String setUp = "CREATE TABLE starred AS SELECT 1 AS a; CREATE VIEW star AS SELECT * FROM starred";
        String change = "ALTER TABLE starred ADD COLUMN b integer";
        source.run(setUp);
        assertThat(verdicts(rehearse("starred", change, "--format=json"))).isEqualTo("safe breaks caution caution");
        Finished run = new ScenarioFolder(folder)
                .run("steps: [{sql: %s}, {sql: %s, expect: {verdicts: {sql: breaks}}}]".formatted(setUp, change));
        assertThat(run.code()).as(run.toString()).isZero();
    }

    @Tag("extended")
    @Test
    void queriesAreTriedAndTheirHarmCanBeAccepted() throws IOException {
        String queries = Files.writeString(
                        folder.resolve("q.sql"),
                        "SELECT a FROM t; INSERT INTO %s.t VALUES (1, 2, 3); SELECT typo FROM t"
                                .formatted(source.name()))
                .toString();
        Finished run = rehearse("t", "ALTER TABLE t ADD COLUMN d integer", "--query", queries, "--format=markdown");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out())
                .startsWith("## Rehearsal of `lake." + source.name() + ".t`: failed\n")
                .containsSubsequence(
                        "<details>",
                        "| `sql` | `breaks` |",
                        "### Reasons",
                        "Statement 2 of",
                        "Statement 3 of",
                        "before the migration")
                .doesNotContain("Statement 1 of");
        assertThat(rehearse("t", "ALTER TABLE t ADD COLUMN d integer", "--query", queries, "--accept", "sql:d")
                        .out())
                .startsWith("PASSED")
                .containsPattern("Accepted +sql on \\S+q.sql, by --accept");
    }

    @Test
    void theSourceStaysAsItWasEvenWhenItIsNamedInFull() throws IOException {
        String before = source.metadataFile("t");
        Finished run = rehearse("t", """
            USE lake.%1$s;
            ALTER TABLE lake.%1$s.t RENAME COLUMN b TO x;
            DELETE FROM %1$s.t;
            EXECUTE IMMEDIATE 'DELETE FROM lake.%1$s.t'\
            """.formatted(source.name()), "--format=json");
        assertThat(json(run).path("statements").findValuesAsText("status"))
                .containsExactly("applied", "applied", "applied", "not_rehearsed");
        assertThat(source.metadataFile("t")).isEqualTo(before);
        assertThat(source.run("SELECT b FROM t")).containsExactly(List.of(Value.Exact.of(2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE t EXECUTE rollback_to_snapshot(1 + 1)            | history
        ALTER TABLE t SET PROPERTIES data_location = 's3://lake/x'   | outside
        """)
    void whatWouldLeaveTheCopyIsRefused(String migration, String why) throws IOException {
        Finished run = rehearse("t", migration, "--no-data");
        assertThat(run.out()).containsSubsequence("Cannot rehearse this statement: ", why);
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aMetadataFileTakesItsNameFromTheMigration() throws IOException {
        Path migration = Files.writeString(
                folder.resolve("m.sql"),
                "ALTER TABLE sales.orders RENAME COLUMN b TO x; ALTER TABLE orders RENAME TO sold");
        Finished run = Cli.run(
                TestStack.endpoint().s3(),
                "rehearse",
                source.metadataFile("t"),
                migration.toString(),
                "--format=json",
                "--consumers=by_id,by_position");
        assertThat(verdicts(run)).isEqualTo("safe breaks breaks safe");
        assertThat(run.out()).contains("renamed to sold");
        assertThat(run.code()).isZero();
    }

    @Test
    void mistakesAreFoundBeforeAnythingRuns() throws IOException {
        assertThat(List.of(
                        rehearse("t", "SELECT 1;\nALTER TABEL t"),
                        rehearse("t", "-- nothing"),
                        rehearse("t", "SELECT 1", "--accept", "by_nam:b"),
                        rehearse("*", "SELECT 1")))
                .allMatch(run -> run.code() == 2)
                .map(Finished::err)
                .zipSatisfy(
                        List.of("m.sql:2:14", "no statement", "did you mean \"by_name\"", "one table"),
                        (err, part) -> assertThat(err).contains(part));
    }

    private Finished rehearse(String table, String migration, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("m.sql"), migration);
        return Cli.run(
                Stream.concat(Stream.of("rehearse", source.name() + "." + table, file.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private static JsonNode json(Finished run) {
        return Rehearsals.parse(run).json();
    }

    private static String verdicts(Finished run) {
        return Rehearsals.parse(run).verdicts();
    }

    @Test
    void aValueFromTheEnvironmentThatIsAWordOfJsonLeavesItWhole() throws IOException {
        ScenarioFolder work = new ScenarioFolder(folder);
        Path config =
                work.write("fieldproof.yaml", """
            targets:
              shared: {url: "%s/lake", properties: {explicitPrepare: "${env.FLAG}"}}
            """.formatted(TestStack.endpoint().jdbcUrl()));
        Map<String, String> environment = Cli.environment(TestStack.endpoint().s3());
        environment.put("FLAG", "true");
        Path migration = work.write("m.sql", "ALTER TABLE t ADD COLUMN d boolean COMMENT 'true'");

        Finished run = Cli.run(
                environment,
                "rehearse",
                source.name() + ".t",
                migration.toString(),
                "--config=" + config,
                "--target=shared",
                "--format=json");

        assertThat(json(run).path("passed").booleanValue()).as(run.toString()).isTrue();
        assertThat(json(run).at("/statements/0/sql").asText()).endsWith("COMMENT '${env.FLAG}'");
    }
}

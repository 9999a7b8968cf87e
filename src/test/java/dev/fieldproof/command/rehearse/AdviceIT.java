package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pastes advice on a real table, and looks at what is left. */
@Tag("extended")
class AdviceIT {
    private final ScratchSchema source = new ScratchSchema(TestStack.endpoint());
    private Rehearsals rehearse;

    @BeforeEach
    void inFolder(@TempDir Path folder) {
        rehearse = new Rehearsals(source, folder);
    }

    @AfterEach
    void drop() {
        source.close();
    }

    @Test
    void aRenameInStepsKeepsWhatAnOldWriterAddsAndAllOfAViewsDefinition() {
        source.run("""
            CREATE TABLE t (id integer, amount integer COMMENT 'In won');
            INSERT INTO t VALUES (1, 10);
            CREATE VIEW v COMMENT 'All of it' SECURITY INVOKER AS SELECT * FROM t;
            COMMENT ON COLUMN v.id IS 'The key'""");
        JsonNode advice = rehearse.ofAll("ALTER TABLE t RENAME COLUMN amount TO won")
                .json()
                .findValue("advice");
        String later = advice.path("later").asText();

        source.run(advice.path("sql").asText()
                + "INSERT INTO t (id, amount) VALUES (2, 20); UPDATE t SET amount = 11 WHERE id = 1");
        assertThatThrownBy(() -> source.run(later)).hasMessageContaining("The columns differ");
        source.run("UPDATE t SET won = 11 WHERE id = 1;" + later);

        assertThat(later).startsWith("-- Run this only after every writer");
        assertThat(source.run("SELECT sum(won) FROM v")).containsExactly(List.of(Value.Exact.of(31)));
        assertThat(source.run("SHOW CREATE VIEW v").toString()).contains("All of it", "SECURITY INVOKER");
        assertThat(source.run("DESCRIBE v").toString()).contains("The key").doesNotContain("amount");
        assertThat(source.run("DESCRIBE t").toString()).contains("In won");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ``                                 | CREATE TABLE n AS SELECT id FROM t; DROP TABLE t; ALTER TABLE n RENAME TO t
        ``                                 | ALTER TABLE t ADD COLUMN n date; ALTER TABLE t DROP COLUMN a; ALTER TABLE t RENAME COLUMN n TO a
        WITH (format_version = 1)          | ALTER TABLE t RENAME COLUMN a TO b
        WITH (partitioning = ARRAY['a'])   | ALTER TABLE t RENAME COLUMN a TO b
        """)
    void adviceThatMightNotRunIsInWordsOnly(String properties, String migration) {
        source.run("CREATE TABLE t " + properties + " AS SELECT 1 AS id, 2 AS a");

        assertThat(rehearse.ofAll(migration).json().findValues("advice"))
                .isNotEmpty()
                .allMatch(advice -> advice.path("sql").asText().isEmpty()
                        && advice.path("later").asText().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        CREATE VIEW v AS SELECT * FROM t WHERE a = 2                | ALTER TABLE t RENAME COLUMN a TO b
        CREATE VIEW v AS SELECT * FROM t UNION ALL SELECT 3, 4      | ALTER TABLE t ADD COLUMN b date
        CREATE VIEW v AS SELECT *, 1 AS b FROM t                    | ALTER TABLE t ADD COLUMN b date
        INSERT INTO t SELECT n, n FROM UNNEST(sequence(1, 150)) u(n); ALTER TABLE t SET PROPERTIES partitioning = ARRAY['id'] | ALTER TABLE t RENAME COLUMN a TO b
        """)
    void adviceThatAViewOrThePartitionsWouldStopIsInWordsOnly(String more, String migration) {
        source.run("CREATE TABLE t AS SELECT 1 AS id, 2 AS a; " + more);

        assertThat(rehearse.ofAll(migration).json().findValues("advice"))
                .isNotEmpty()
                .allMatch(advice -> advice.path("sql").asText().isEmpty());
    }

    @Test
    void aBackupDoesNotTakeTheNameOfAnEarlierOne() {
        source.run("CREATE TABLE t AS SELECT 1 AS id");
        for (int round = 0; round < 2; round++) {
            source.run(rehearse.ofAll("DROP TABLE t")
                            .json()
                            .findValue("advice")
                            .path("sql")
                            .asText() + "INSERT INTO t VALUES 2");
        }

        assertThat(source.run("SHOW TABLES LIKE 't_backup%'")).hasSize(2);
    }

    @Test
    void anAdvisedCommentWorksWhateverTheNames() {
        source.run("CREATE TABLE \"my t\" AS SELECT 1 AS id, 2 AS \"a.b:c, d\"");
        String later = rehearse.ofAll("ALTER TABLE \"my t\" DROP COLUMN \"a.b:c, d\"")
                .json()
                .findValue("advice")
                .path("later")
                .asText();

        assertThat(rehearse.ofAll(later, "--strict").run().code()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        TIMESTAMP '1969-12-31 23:59:59.500000' | format = 'ORC'
        infinity()                             | partitioning = ARRAY['x']
        """)
    void noRewriteIsAdvisedWhereTrinoWouldStoreOtherValues(String value, String property) {
        source.run("CREATE TABLE t AS SELECT 1 AS a, " + value + " AS x; ALTER TABLE t SET PROPERTIES " + property);

        assertThat(rehearse.ofAll("ALTER TABLE t RENAME COLUMN a TO b").json().findValues("advice"))
                .isNotEmpty()
                .noneMatch(advice -> advice.toString().contains("UPDATE"));
    }

    @Test
    void noRewriteIsAdvisedOnATableThatTrinoMisreads() {
        source.run("""
            CREATE TABLE t AS SELECT 1 AS k, REAL '0.1' AS x, CAST(ROW(1) AS row(a bigint)) AS s;
            ALTER TABLE t ADD COLUMN s.b bigint;
            ALTER TABLE t DROP COLUMN s.a""");

        assertThat(rehearse.ofAll(
                                "ALTER TABLE t RENAME COLUMN k TO j; ALTER TABLE t ALTER COLUMN x SET DATA TYPE double")
                        .json()
                        .findValues("advice"))
                .isNotEmpty()
                .noneMatch(advice -> advice.toString().contains("UPDATE")
                        || advice.toString().contains("optimize"))
                .noneMatch(advice -> advice.toString().contains("by_id:"));
    }
}

package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("extended")
class RunningWriterIT {
    private static ScratchSchema source;
    private Rehearsals rehearse;

    @BeforeAll
    static void createTables() {
        source = new ScratchSchema(TestStack.endpoint());
        for (String table : List.of("streamed", "idle")) {
            source.run(
                    "CREATE TABLE " + table
                            + " WITH (partitioning = ARRAY['id']) AS SELECT 1 AS id, 5 AS cost, CAST(ROW(2, 3) AS row(x integer, y integer)) AS at, CAST(ARRAY[ROW(4)] AS array(row(n integer))) AS parts");
            source.editSummary(table, summary -> summary.put("spark.sql.streaming.queryId", "5b1c"));
        }
        source.edit(
                "idle",
                metadata -> metadata.findParents("timestamp-ms")
                        .forEach(entry -> ((ObjectNode) entry).put("timestamp-ms", 1_000)));
    }

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        rehearse = new Rehearsals(source, folder);
    }

    @AfterAll
    static void dropTables() {
        source.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        $ ADD COLUMN note varchar                                                             | safe   |
        $ RENAME COLUMN cost TO price                                                         | safe   |
        $ ALTER COLUMN id SET DATA TYPE bigint                                                | safe   |
        $ DROP COLUMN cost                                                                    | safe   |
        $ ADD COLUMN parts.element.m integer                                                  | safe   |
        CREATE OR REPLACE TABLE streamed AS SELECT at, cost, id FROM streamed                 | safe   |
        $ DROP COLUMN cost; $ ADD COLUMN cost integer                                         | breaks | NULL in cost
        $ RENAME COLUMN at.x TO z; $ ADD COLUMN at.x integer                                  | breaks | NULL in at.x
        CREATE OR REPLACE TABLE streamed AS SELECT id, ARRAY[cost] AS cost, at FROM streamed  | breaks | queryId 5b1c
        CREATE TABLE u AS SELECT * FROM streamed; DROP TABLE streamed; ALTER TABLE u RENAME TO streamed | breaks | cannot commit
        """)
    void aFileInTheOldSchemaIsReadBack(String migration, String verdict, String words) {
        Rehearsals.Result result = rehearse.ofAll(migration.replace("$", "ALTER TABLE streamed"));

        assertThat(result.verdict("running_writer")).as(result.run().out()).isEqualTo(verdict);
        if (words != null) {
            assertThat(result.reasons("running_writer"))
                    .contains("spark.sql.streaming.queryId 5b1c, which last committed at 20", words);
            assertThat(result.run().out()).contains("Stop the job");
        }
    }

    @Test
    void anEngineThatWritesTheTableIsNamedUnlessItStoppedLongAgo() {
        assertThat(rehearse.ofAll("COMMENT ON TABLE streamed IS 'a'").run().out())
                .containsPattern("Spark, which writes to \\S+streamed \\(--writers spark\\)");
        assertThat(rehearse.ofAll("COMMENT ON TABLE idle IS 'a'").run().out()).doesNotContain("which writes to");
    }

    @Test
    void aJobThatStoppedLongAgoCountsOnlyIfItIsAskedFor() {
        String migration = "ALTER TABLE idle DROP COLUMN cost; ALTER TABLE idle ADD COLUMN cost integer";

        assertThat(rehearse.ofAll(migration).verdict("running_writer")).isEmpty();
        assertThat(rehearse.ofAll(migration, "--consumers=running_writer").run().code())
                .isEqualTo(1);
    }
}

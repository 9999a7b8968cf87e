package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.report.Markdown;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the report of a pass, a refusal and three kinds of harm with the files in {@code src/test/resources/reports}.
 * To accept a new layout, copy {@code target/reports} there.
 */
class ReportIT {
    private static final Path GOLDEN = Path.of("src/test/resources/reports");

    private static ScratchSchema shop;

    @TempDir
    private Path folder;

    @BeforeAll
    static void createSource() {
        shop = new ScratchSchema(TestStack.endpoint());
        shop.run("""
                CREATE TABLE orders AS SELECT n AS id, n * 10 AS amount, 'a note' AS note FROM UNNEST(sequence(1, 6100)) t(n);
                CREATE VIEW revenue AS SELECT sum(amount) AS total FROM orders
                """);
    }

    @AfterAll
    static void dropSource() {
        shop.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pass           | 0 | ALTER TABLE orders ADD COLUMN region varchar;
            refusal        | 1 | CREATE OR REPLACE TABLE orders AS SELECT id, CAST(amount AS date) AS amount, note FROM orders;
            changed-values | 1 | CREATE OR REPLACE TABLE orders AS SELECT id, amount * 100 AS amount, note FROM orders;
            renamed-column | 1 | ALTER TABLE orders RENAME COLUMN amount TO total;
            removed-rows   | 1 | DELETE FROM orders WHERE id <= 100;
            """)
    void isAsPinned(String name, int exitCode, String migration) throws IOException {
        Rehearsals rehearsals = new Rehearsals(shop, folder);
        Path file = Path.of(rehearsals.write("db/V3__change.sql", migration));
        rehearsals.write("db/U3__change.sql", "SELECT 1;");
        String query = "--query=" + rehearsals.write("dashboards/finance.sql", "SELECT max(amount) FROM orders;");
        Map<String, Finished> runs = Map.of(
                name + ".txt", rehearsals.run(file, query),
                name + ".md", rehearsals.run(file, query, "--format=markdown"));

        runs.forEach((golden, run) -> AtomicFiles.write(Path.of("target/reports", golden), portable(run)));

        for (Map.Entry<String, Finished> run : runs.entrySet()) {
            assertThat(run.getValue().code()).isEqualTo(exitCode);
            assertThat(portable(run.getValue())).isEqualTo(Files.readString(GOLDEN.resolve(run.getKey())));
        }
    }

    @Tag("extended")
    @Test
    void aPassHasAtMostTwelveLinesAndVerboseHasTheRest() {
        Rehearsals rehearsals = new Rehearsals(shop, folder);
        Path file = Path.of(rehearsals.write(
                "m.sql",
                IntStream.range(0, 3)
                                .mapToObj(
                                        "-- fieldproof: accept sql:none%1$d because it is a test\nALTER TABLE orders ADD COLUMN c%1$d int;\n"
                                                ::formatted)
                                .collect(joining())
                        + """
                        -- fieldproof: accept sql:note by_name:note because nobody reads it
                        ALTER TABLE orders DROP COLUMN note;
                        GRANT SELECT ON orders TO analyst;
                        """));

        Finished run = rehearsals.run(file);

        assertThat(run.out().lines()).hasSizeLessThanOrEqualTo(12);
        assertThat(run.out())
                .startsWith("PASSED  Only accepted harm was found")
                .contains("With --strict, it fails", "more; --verbose shows all", "Not checked");
        assertThat(rehearsals.run(file, "--verbose").out())
                .startsWith(run.out())
                .contains("sql:none2", "also returns c2", "by_position  ");
    }

    @Tag("extended")
    @Test
    void theConfigFileGivesDefaultsAndAFlagReplacesThem() {
        Rehearsals rehearsals = new Rehearsals(shop, folder);
        String migration = rehearsals.write("m.sql", "ALTER TABLE orders DROP COLUMN note;");
        rehearsals.write("conf/reports/notes.sql", "SELECT note FROM orders;");
        String config = "--config="
                + rehearsals.write(
                        "conf/fieldproof.yaml",
                        "rehearse:\n  schema: %s\n  consumers: by_id, SQL\n  query: [reports]\n"
                                .formatted(shop.name()));

        assertThat(Cli.run("rehearse", migration, config).out())
                .startsWith("FAILED")
                .contains("notes.sql", "not counted (see --consumers): scripts that read the files by column name");
        assertThat(Cli.run("rehearse", migration, config, "--consumers=by_id").out())
                .startsWith("PASSED");
    }

    @ParameterizedTest
    @CsvSource({
        "readers: [sprak], spark",
        "writers: polars, pyiceberg",
        "streams: [flnk], flink",
        "consumers: [by_nmae], by_name",
        "queries: q, query"
    })
    void aMistakeInTheDefaultsNamesItsPlace(String entry, String advice) {
        String config = new Rehearsals(shop, folder).write("fieldproof.yaml", "rehearse:\n  " + entry + "\n");

        Finished run = Cli.run("rehearse", "m.sql", "--config=" + config);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("fieldproof.yaml:2:", advice);
    }

    private String portable(Finished run) {
        return run.out()
                .replace(Markdown.text(folder + "/"), "")
                .replace(folder + "/", "")
                .replace(shop.name(), "shop");
    }
}

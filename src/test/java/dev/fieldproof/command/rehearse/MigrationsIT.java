package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pull request's migrations, from the files to the outputs. */
class MigrationsIT {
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

    @Test
    void aFolderRunsInOrderOnSeveralTablesAndARebuildKeepsItsVerdicts() {
        rehearse.write("V2__rebuild.sql", """
            CREATE TABLE sales_new AS SELECT * FROM sales;
            DROP TABLE sales;
            ALTER TABLE sales_new RENAME TO sales;
            """);
        rehearse.write(
                "V10__use.sql", "\nCREATE OR REPLACE VIEW everyone AS SELECT *, ${column} + 1 AS next FROM buyers");
        rehearse.write("V9__add.sql", "ALTER TABLE buyers ADD COLUMN ${column} integer");
        rehearse.write("U9__add.sql", "DROP TABLE buyers");

        Rehearsals.Result result = rehearse.ofPath(folder, "--var", "column=tier", "--strict");

        assertThat(result.run().code()).as(result.run().out()).isZero();
        assertThat(result.json()
                        .path("tables")
                        .valueStream()
                        .map(table -> table.path("table").asText().replaceAll(".*\\.", "") + " "
                                + table.at("/verdicts/sql").asText() + " " + table.path("rows_copied") + "/"
                                + table.path("rows")))
                .containsExactly("sales safe 5/5", "buyers caution 2/2", "everyone safe null/null");
        assertThat(result.json().at("/statements/1/verdicts/sql").asText()).isEqualTo("breaks");
        assertThat(result.json().at("/statements/4/file").asText()).endsWith("V10__use.sql");
        assertThat(result.json().at("/statements/4/line").asInt()).isEqualTo(2);
        assertThat(result.json().path("notes").toString())
                .contains("only while the migration runs", "sales is gone", "is rebuilt");
    }

    @Test
    void lostValuesAreAnnotatedAndSummarizedOnGitHub() throws IOException {
        String file = rehearse.write(
                "m.sql",
                "-- cleaning up\nUPDATE sales SET zip = NULL /*\n  ::notice::forged\n ##[error]forged */ WHERE status = 'paid'");
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        environment.putAll(Map.of(
                "GITHUB_ACTIONS",
                "true",
                "GITHUB_WORKSPACE",
                folder.toString(),
                "GITHUB_STEP_SUMMARY",
                folder.resolve("summary").toString()));

        Finished run =
                Cli.run(environment, "rehearse", file, "--schema", shop.schema().name());

        assertThat(run.code()).isEqualTo(1);
        // The names of the schema and the folder are random, and may have any digits.
        assertThat(run.out().replace(shop.schema().name(), "SCHEMA").replace(folder.toString(), "FOLDER"))
                .contains(
                        "all 5 rows",
                        "::error file=m.sql,line=2,col=1",
                        "has NULL in zip where a value was, in 3 of 5 rows")
                .containsPattern("::error file=[^%]*%0ACompact the table.*expect changed 3.*%0Asql breaks on sales.zip")
                .doesNotContain("1011", "##[")
                .doesNotContainPattern("(?m)^\\s*::notice::forged");
        assertThat(Files.readString(folder.resolve("summary")))
                .contains("| `sql` | `breaks` |", "```sql\nALTER TABLE sales EXECUTE optimize;");
    }

    @Tag("extended")
    @Test
    void onlyAScanFindsTheRowThatASampleLacks() {
        String backfill = "ALTER TABLE sales ADD COLUMN code integer; UPDATE sales SET code = CAST(zip AS integer)";

        Rehearsals.Result sampled = rehearse.ofAll(backfill, "--copy-rows=3");
        assertThat(sampled.verdicts()).startsWith("safe unknown");
        assertThat(sampled.reasons("sql")).contains("2 of 5 rows of sales", "--scan-source");

        Rehearsals.Result scanned = rehearse.ofAll(backfill, "--copy-rows=3", "--scan-source");
        assertThat(scanned.json().at("/statements/1/status").asText()).isEqualTo("refused");
        assertThat(scanned.json().at("/statements/1/error").asText())
                .contains("on a row of the source", "Cannot cast")
                .doesNotContain("none");
    }
}

package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabIT {
    @Test
    void writesTheCommittedReportAndTheFourFiles(@TempDir Path folder) throws Exception {
        ScenarioFolder work = new ScenarioFolder(folder);
        Finished run = Cli.run(work.arguments("scenarios/orders.yaml"));

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(folder.resolve("report.md")).hasSameBinaryContentAs(Path.of("report.md"));
        assertThat(work.read("report.md").lines().filter(line -> line.startsWith("## ")))
                .containsExactly("## 이름 바꾸기", "## 형 넓히기", "## 지웠다 다시 더하기");

        ObjectNode footer = (ObjectNode) work.json("out/footer.json");
        assertThat(footer.remove("file").asText()).matches("s3://.*\\.parquet");
        assertThat(footer).hasToString("{\"name_in_file\":\"amount\",\"field_id\":4,\"name_in_table\":\"amount_krw\"}");
        assertThat(work.read("out/narrow.txt")).startsWith("ICEBERG_COMMIT_ERROR\n");
        assertThat(work.json("out/readd.json")).hasToString("{\"old_id\":7,\"new_id\":8,\"non_null\":0}");
        assertThat(work.json("out/history.json"))
                .hasToString("{\"schemas\":6,\"current_schema_id\":5,\"snapshots\":2,\"data_files\":2}");

        assertThat(work.json("out/results.json").get("target")).hasToString("{\"kind\":\"local\",\"trino\":\"483\"}");
        assertThat(work.kinds("passed"))
                .contains(
                        "no-rewrite",
                        "stable-ids",
                        "legal-promotion",
                        "footer-ids",
                        "refusal-changes-nothing",
                        "cross-check");
        assertThat(work.kinds("skipped")).isEmpty();
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("out/junit.xml").toFile())
                        .getDocumentElement()
                        .getAttribute("failures"))
                .isEqualTo("0");
    }

    @Test
    void doesNotCallOtherFormatsParquet(@TempDir Path folder) throws Exception {
        ScenarioFolder work = new ScenarioFolder(folder);
        work.write("orc.yaml", """
                steps:
                  - sql: CREATE TABLE t WITH (format = 'ORC') AS SELECT 1 a
                  - sql: ALTER TABLE t RENAME COLUMN a TO b
                """);
        Finished run = Cli.run(work.arguments(folder.resolve("orc.yaml").toString()));

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(work.read("report.md"))
                .contains("scripts that open the data files")
                .doesNotContain("Parquet");
    }
}

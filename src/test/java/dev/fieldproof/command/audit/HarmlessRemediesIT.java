package dev.fieldproof.command.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pastes the audit's remedies into Trino, beside all that they could destroy. */
@Tag("extended")
class HarmlessRemediesIT {
    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
    private final String location = schema.location() + "/t";

    @BeforeEach
    void create() {
        schema.run("CREATE TABLE t (a integer, b integer, c integer, email varchar) WITH (location = '" + location
                + "');" + " INSERT INTO t VALUES (1, 2, 3, 'ann@example.com'), (4, 5, 6, 'bob@example.com')");
    }

    @AfterEach
    void drop() {
        schema.close();
    }

    @Test
    void aNestedTableBorrowedFilesAndATagSurviveEveryRemedy() throws IOException {
        schema.run("CREATE TABLE nested WITH (location = '" + location + "/nested') AS SELECT 7 AS k");
        String borrowed = write(schema.location() + "/landing");
        addFiles(schema.location() + "/landing");
        schema.run(
                "DELETE FROM t WHERE a = 4; ANALYZE t; ALTER TABLE t DROP COLUMN email; ALTER TABLE t RENAME COLUMN b TO \"select\"");
        tagCurrentSnapshotAndRequireC();
        assertThat(remedies()).singleElement().asString().contains("DROP NOT NULL");
        schema.run(remedies().getFirst());
        List<List<Value>> rows = schema.run("SELECT * FROM t");
        List<List<Value>> tagged = schema.run("SELECT * FROM t FOR VERSION AS OF 'q1'");

        List<String> scripts = remedies();
        assertThat(scripts.getFirst())
                .containsSubsequence(
                        "\"q1\"",
                        location + "/nested",
                        borrowed,
                        "UPDATE",
                        "optimize;",
                        "optimize_manifests",
                        "drop_extended_stats");
        scripts.forEach(script -> schema.run(RemedyIT.aWeekLater(script)));
        remedies().forEach(script -> schema.run(RemedyIT.aWeekLater(script)));

        assertThat(schema.run("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(schema.run("SELECT * FROM t FOR VERSION AS OF 'q1'")).containsExactlyInAnyOrderElementsOf(tagged);
        assertThat(schema.run("SELECT k FROM nested")).containsExactly(List.of(Value.Exact.of(7)));
        assertThat(store.isFile(borrowed)).isTrue();
    }

    @Test
    void aCommitInFlightSurvivesAndTheErasureIsCompletedLater() throws IOException {
        schema.run("ALTER TABLE t DROP COLUMN email");
        write(location + "/data/in-flight");

        List<String> scripts = remedies();
        assertThat(scripts.getFirst()).contains("can be completed on", "expire_snapshots;", "remove_orphan_files;");
        schema.run(scripts.getFirst());
        addFiles(location + "/data/in-flight");
        assertThat(schema.run("SELECT * FROM t")).hasSize(3);
        assertThat(audit().code()).isEqualTo(1);

        schema.run(RemedyIT.aWeekLater(remedies().getFirst()));
        assertThat(audit().code()).isZero();
        assertThat(schema.run("SELECT * FROM t")).hasSize(3);
    }

    @Test
    void aRewriteFindsItsFilesWithoutNamingTheirPartitions() throws IOException {
        schema.run(
                "ALTER TABLE t SET PROPERTIES partitioning = ARRAY['email']; INSERT INTO t VALUES (7, 8, 9, 'eve@example.com'); ALTER TABLE t RENAME COLUMN b TO z");
        List<List<Value>> rows = schema.run("SELECT * FROM t");
        Finished before = Cli.run("audit", schema.name() + ".t", "--format=json");
        assertThat(before.out()).contains("element_at").doesNotContain("example.com");

        schema.run(new ObjectMapper().readTree(before.out()).findValue("remedy").asText());
        assertThat(Cli.run("audit", schema.name() + ".t", "--fail-on=info").code())
                .isZero();
        assertThat(schema.run("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(rows);
    }

    private String write(String folder) {
        store.write(folder + "/1.parquet", HandmadeTable.parquet(HandmadeTable.ABC_WITHOUT_IDS));
        return folder + "/1.parquet";
    }

    private void addFiles(String folder) {
        schema.run("ALTER TABLE t EXECUTE add_files(location => '" + folder + "', format => 'PARQUET')");
    }

    /** Trino has no statement for either. The borrowed file holds NULL in c. */
    private void tagCurrentSnapshotAndRequireC() {
        schema.createRef("t", "tag", "q1", schema.snapshots("t").getLast());
        schema.edit(
                "t",
                metadata -> metadata.path("schemas").findParents("required").stream()
                        .filter(field -> field.path("name").asText().equals("c"))
                        .forEach(field -> ((ObjectNode) field).put("required", true)));
    }

    /** The erasure's comes first. */
    private List<String> remedies() throws IOException {
        return new ObjectMapper()
                .readTree(audit().out()).findValues("remedy").stream()
                        .filter(JsonNode::isTextual)
                        .map(JsonNode::asText)
                        .distinct()
                        .toList();
    }

    private Finished audit() {
        return Cli.run("audit", schema.name() + ".t", "--erased=email", "--format=json");
    }
}

package dev.fieldproof.scenario.expect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code read_files} claims to show what a script sees. Here a real one reads the same files. */
@Tag("extended")
class PyarrowIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @BeforeEach
    void requirePyarrow() throws IOException, InterruptedException {
        assumeTrue(python(List.of("-c", "import pyarrow.parquet")).code() == 0, "python3 with pyarrow is not on PATH");
    }

    /** Each change comes between an old file of (a, b, c) = (1, 2, 3) and a new one of (10, 20, 30). */
    static Stream<Arguments> changes() {
        return Stream.of(
                arguments("ALTER TABLE t RENAME COLUMN b TO d", "[1,2,3,null]", "[10,null,30,20]"),
                arguments(
                        "ALTER TABLE t RENAME COLUMN a TO x; ALTER TABLE t RENAME COLUMN b TO a; ALTER TABLE t RENAME"
                                + " COLUMN x TO b",
                        "[1,2,3,null]",
                        "[20,10,30,null]"),
                arguments(
                        "ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMN b integer",
                        "[1,2,3,null]",
                        "[10,30,20,null]"));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void readFilesSeesWhatPyarrowSees(String change, String oldRowByName, String newRowByName, @TempDir Path folder)
            throws Exception {
        try (ScratchSchema schema = new ScratchSchema(TestStack.endpoint())) {
            schema.run("CREATE TABLE t AS SELECT 1 AS a, 2 AS b, 3 AS c;" + change
                    + "; INSERT INTO t VALUES (10, 20, 30)");
            Path files = download(schema, Files.createDirectory(folder.resolve("files")));
            Path script =
                    Path.of(PyarrowIT.class.getResource("read_with_pyarrow.py").toURI());

            Finished pyarrow = python(List.of(script.toString(), files.toString(), "a", "b", "c", "d"));
            assertThat(pyarrow.code()).as(pyarrow.err()).isZero();
            assertThat(JSON.readTree(pyarrow.out()).at("/0/rows"))
                    .extracting(JsonNode::toString)
                    .containsExactlyInAnyOrder(oldRowByName, newRowByName);

            Path scenario =
                    Files.writeString(folder.resolve("pyarrow.yaml"), """
                        steps:
                          - table: %s.t
                            expect:
                              read_files: %s
                        """.formatted(schema.name(), pyarrow.out()));
            Finished run = Cli.run(
                    "run",
                    scenario.toString(),
                    "--out",
                    folder.resolve("out").toString(),
                    "--report",
                    folder.resolve("report.md").toString());
            assertThat(run.code()).as(run.out() + run.err()).isZero();
            assertThat(JSON.readTree(folder.resolve("out/results.json").toFile())
                            .at("/scenarios/0/steps/0/checks"))
                    .extracting(check -> check.path("kind").asText() + " "
                            + check.path("status").asText())
                    .containsExactly("read_files passed", "read_files passed");
        }
    }

    private static Path download(ScratchSchema schema, Path folder) throws IOException {
        ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
        for (List<Value> row : schema.run("SELECT file_path FROM \"t$files\"")) {
            Files.write(
                    Files.createTempFile(folder, "data", ".parquet"),
                    store.read(row.getFirst().text()).orElseThrow());
        }
        return folder;
    }

    private static Finished python(List<String> arguments) throws IOException, InterruptedException {
        return Finished.run(
                Path.of("."),
                System.getenv(),
                Stream.concat(Stream.of("/usr/bin/env", "python3"), arguments.stream())
                        .toList());
    }
}

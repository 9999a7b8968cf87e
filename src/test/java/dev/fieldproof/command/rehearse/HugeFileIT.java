package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.cli.Main;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.FailingProxy;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("extended")
class HugeFileIT {
    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    @Tag("exhaustive")
    void fiveMillionRowsAreComparedInASmallHeapFromASmallPartOfTheFile(String format, @TempDir Path folder)
            throws Exception {
        S3Settings store = TestStack.endpoint().s3();
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint());
                FailingProxy proxy =
                        new FailingProxy(store.endpoint().orElseThrow().getPort(), "GET")) {
            source.run("""
                SET SESSION task_max_writer_count = 1;
                CREATE TABLE t WITH (format = '%s') AS
                SELECT k, random() AS x, CAST(ROW(random(1000000000000)) AS row(a bigint)) AS s FROM TABLE(sequence(1, 5000000)) v(k)\
                """.formatted(format));
            List<Value> file =
                    Iterables.getOnlyElement(source.run("SELECT record_count, file_size_in_bytes FROM \"t$files\""));
            assertThat(file.getFirst()).isEqualTo(Value.Exact.of(5_000_000));
            Map<String, String> environment = Cli.environment(new S3Settings(
                    Optional.of(URI.create("http://" + proxy.authority())),
                    store.region(),
                    store.keys(),
                    Optional.empty()));
            environment.put("JAVA_TOOL_OPTIONS", "-Xmx512m");
            String[] arguments = new Rehearsals(source, folder)
                    .arguments(source.metadataFile("t"), "ALTER TABLE t RENAME COLUMN x TO y");

            Rehearsals.Result result =
                    Rehearsals.parse(Finished.run(folder, environment, Finished.java(Main.class.getName(), arguments)));

            assertThat(result.verdicts()).isEqualTo("safe breaks breaks safe");
            assertThat(result.json().path("notes").toString())
                    .contains("1,000 rows, of the source's 1 file, 5,000,000 rows");

            assertThat(proxy.fetched())
                    .isBetween(1L, Long.parseLong(file.getLast().text()) / 10);
        }
    }

    @Test
    @Tag("exhaustive")
    void twoMillionPositionDeletesFitInASmallHeap(@TempDir Path folder) throws Exception {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            source.run("""
                CREATE TABLE t WITH (format_version = 2) AS SELECT k FROM TABLE(sequence(1, 4000000)) v(k);
                DELETE FROM t WHERE k % 2 = 0\
                """);
            Map<String, String> environment = new HashMap<>(TestStack.environment());
            environment.put("JAVA_TOOL_OPTIONS", "-Xmx512m");
            String[] arguments = new Rehearsals(source, folder)
                    .arguments(source.name() + ".t", "ALTER TABLE t ADD COLUMN c date", "--copy-rows=2000000");

            Rehearsals.Result result =
                    Rehearsals.parse(Finished.run(folder, environment, Finished.java(Main.class.getName(), arguments)));

            assertThat(result.verdicts()).isEqualTo("safe caution caution caution");
            assertThat(result.json().at("/tables/0/rows_copied").asInt()).isEqualTo(2_000_000);
        }
    }
}

package dev.fieldproof.command.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeFile;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.StoreFileIO;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extended")
class AuditReadersIT {
    private static final String ALL = "--readers=spark,flink,iceberg_java,pyiceberg,polars,trino";

    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());

    @AfterEach
    void drop() {
        schema.close();
    }

    private List<String> findings(String table, int code) throws IOException {
        Finished run = Cli.run("audit", schema.name() + "." + table, ALL, "--format=json");
        assertThat(run.code()).as(run.out() + run.err()).isEqualTo(code);
        return new ObjectMapper()
                .readTree(run.out()).findParents("rule").stream()
                        .filter(finding -> finding.path("rule").asText().matches("reader-.*|not-inspected"))
                        .map(finding -> finding.path("rule").asText() + " "
                                + finding.path("message").asText().replaceFirst(" .*", ""))
                        .toList();
    }

    /** It has more files than are sampled, and one that is too large to compare whole. */
    @Test
    void aHealthyTableRaisesNothingUntilAColumnIsWidened() throws IOException {
        schema.run("""
                CREATE TABLE t WITH (partitioning = ARRAY['p']) AS SELECT CAST(k AS integer) AS k, k % 6 AS p FROM TABLE(sequence(1, 60)) v(k);
                ALTER TABLE t ADD COLUMN note varchar;
                INSERT INTO t SELECT k, 9, CAST(k AS varchar) FROM TABLE(sequence(1, 30000)) v(k)
                """);
        assertThat(findings("t", 0)).isEmpty();

        schema.run("ALTER TABLE t ALTER COLUMN k SET DATA TYPE bigint");
        assertThat(findings("t", 1)).containsExactly("reader-disagrees PyIceberg", "reader-disagrees Polars");
    }

    @Test
    @Tag("exhaustive")
    void whatAReaderLacksIsNoError() throws IOException {
        schema.run("CREATE TABLE t AS SELECT CAST(TIME '12:00:00.001' AS time(6)) AS at");

        assertThat(findings("t", 0)).containsExactly("reader-unsupported Spark");
    }

    @Test
    void aBaselineCoversOnlyAsManySkippedReadsAsItHas(@TempDir Path folder) {
        HandmadeTable table = handmade();
        table.append(table.describe("PARE0000PARE".getBytes(UTF_8)));
        register(table);
        Path file = folder.resolve("baseline.json");

        audit("--write-baseline=" + file);
        assertThat(audit("--baseline=" + file).code()).isZero();
        assertThat(audit("--baseline=" + file, "--readers=trino"))
                .returns(1, Finished::code)
                .asString()
                .contains("could not be compared", "grown");

        audit("--write-baseline=" + file, "--readers=trino");
        assertThat(audit("--baseline=" + file, "--readers=trino").code()).isZero();
        assertThat(audit("--baseline=" + file, "--readers=trino,iceberg_java").code())
                .isOne();
    }

    @Test
    void aBaselineEntryWithNoFilesAndNoCountCoversOneSkippedRead(@TempDir Path folder) throws IOException {
        HandmadeTable table = handmade();
        table.io().deleteFile(table.append(HandmadeTable.ABC).location());
        register(table);
        Path file = Files.writeString(folder.resolve("baseline.json"), """
        {"format": 1, "findings": [
          {"table": "lake.%1$s.t", "rule": "file-missing", "files": 1, "rows": 1},
          {"table": "lake.%1$s.t", "rule": "not-inspected", "files": 0, "rows": 0}]}
        """.formatted(schema.name()));

        assertThat(audit("--baseline=" + file, "--readers=trino"))
                .returns(0, Finished::code)
                .asString()
                .contains("could not be compared");
        assertThat(audit("--baseline=" + file, "--readers=trino,iceberg_java").code())
                .isOne();
    }

    @Test
    void anEqualityDeleteOnAFieldOfAStructMisleadsTrinoAndSparksProjection() {
        HandmadeTable table = handmade();
        table.api()
                .updateSchema()
                .addColumn("ref", Types.StructType.of(Types.NestedField.optional(1, "serial", Types.IntegerType.get())))
                .commit();
        org.apache.iceberg.Schema columns = table.api().schema();
        Function<Integer, Value> ref = serial -> new Value.Struct(List.of("serial"), List.of(Value.Exact.of(serial)));
        table.append(table.describe(HandmadeFile.write(
                        FileFormat.PARQUET,
                        columns.select("a", "ref"),
                        Stream.of(1, 2, 3)
                                .map(n -> List.of(Value.Exact.of(n), ref.apply(n)))
                                .toList()))
                .withRecordCount(3));
        DataFile keys = table.describe(
                        HandmadeFile.write(FileFormat.PARQUET, columns.select("ref"), List.of(List.of(ref.apply(2)))))
                .build();
        table.deleteByEquality(keys, 5);
        register(table);

        String out =
                Cli.run("audit", schema.name() + ".t", "--readers=spark,trino").out();

        assertThat(out)
                .containsPattern("Trino \\d+ and the files disagree")
                .containsPattern("Spark .* on field 5 .* SELECT `a` FROM")
                .doesNotContain("EXECUTE");
    }

    private HandmadeTable handmade() {
        return new HandmadeTable(
                new StoreFileIO(new ObjectStore(TestStack.endpoint().s3())), schema.location(), 2);
    }

    private void register(HandmadeTable table) {
        schema.run("CALL lake.system.register_table('%s', 't', '%s')"
                .formatted(schema.name(), table.api().location()));
    }

    private Finished audit(String... flags) {
        return Cli.run(
                ObjectArrays.concat(new String[] {"audit", schema.name() + ".t", "--strict"}, flags, String.class));
    }
}

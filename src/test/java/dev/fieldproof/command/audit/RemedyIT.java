package dev.fieldproof.command.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each remedy is run on Trino, and must clear its finding and keep the rows. */
class RemedyIT {
    private static final String PEOPLE = " AS SELECT 1 AS k, 'ann@example.com' AS email";

    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final ObjectStore store = new ObjectStore(TestStack.endpoint().s3());

    @AfterEach
    void drop() {
        schema.close();
    }

    @Test
    void anErasureIsCompleteOnlyOnceTheManifestsAreRewrittenToo() throws IOException {
        schema.run("CREATE TABLE t" + PEOPLE
                + "; INSERT INTO t VALUES (2, 'bob@example.com'); ALTER TABLE t DROP COLUMN email;" + """
            SET SESSION lake.expire_snapshots_min_retention = '0s';
            SET SESSION lake.remove_orphan_files_min_retention = '0s';
            ALTER TABLE t EXECUTE optimize;
            ALTER TABLE t EXECUTE expire_snapshots(retention_threshold => '0s');
            ALTER TABLE t EXECUTE remove_orphan_files(retention_threshold => '0s')\
            """);
        assertThat(audit("--fail-on", "info").code()).isZero();

        assertThat(audit("--erased", "email").out())
                .contains("live manifest", "optimize_manifests", "cannot see a bucket's old versions")
                .doesNotContain("example.com", "UPDATE");
        assertErased();
    }

    @Tag("extended")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        format = 'PARQUET', partitioning = ARRAY['k']
        format = 'ORC'
        format = 'AVRO', format_version = 3
        """)
    void theStatementsEraseAColumnThatWasOnlyDropped(String properties) throws IOException {
        schema.run("CREATE TABLE t WITH (" + properties + ")" + PEOPLE + "; ALTER TABLE t DROP COLUMN email");
        store.write(
                schema.metadataFile("t").replaceFirst("metadata/.*", "data/orphan"),
                store.read(firstFile()).orElseThrow());

        assertThat(audit("--erased", "email").out()).contains("1 live data file", "1 unreferenced file");
        assertErased();
    }

    @Tag("extended")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        name-differs         | ALTER TABLE t RENAME COLUMN a TO z
        name-reused          | ALTER TABLE t DROP COLUMN a; ALTER TABLE t ADD COLUMN a integer
        type-differs         | ALTER TABLE t ALTER COLUMN a SET DATA TYPE bigint
        position-differs     | ALTER TABLE t DROP COLUMN k
        dropped-data-remains | ALTER TABLE t DROP COLUMN a
        deletes-pending      | DELETE FROM t WHERE k = 1
        """)
    void aChangeIsCleared(String rule, String change) throws IOException {
        schema.run("CREATE TABLE t AS SELECT * FROM (VALUES (1, 10), (2, 20)) AS v (k, a); " + change);
        assertCleared(rule);
    }

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(strings = {"stats-differ", "partition-differs"})
    void aMisplacedRowGetsNoRewrite(String rule) throws IOException {
        register(Value.Exact.of(99), table -> {
            if (rule.startsWith("partition")) {
                table.updateSpec().addField(Expressions.truncate("a", 10)).commit();
            }
        });
        assertThat(schema.run("SELECT a FROM t WHERE a = 99")).isEmpty();

        assertThat(finding(rule).orElseThrow().path("remedy").isNull()).isTrue();
    }

    @Tag("extended")
    @Test
    void aRequiredColumnIsMadeOptional() throws IOException {
        register(
                Value.NULL,
                table -> table.updateSchema()
                        .allowIncompatibleChanges()
                        .requireColumn("a")
                        .commit());

        schema.run(finding("required-violated").orElseThrow().path("remedy").asText());
        assertThat(finding("required-violated")).isEmpty();
    }

    @Tag("extended")
    @Test
    void filesWithoutIdsGetThem() throws IOException {
        schema.run("CREATE TABLE t (a integer, b integer, c integer)");
        store.write(schema.location() + "/outside/file", HandmadeTable.parquet(HandmadeTable.ABC_WITHOUT_IDS));
        schema.run("ALTER TABLE t EXECUTE add_files(location => '" + schema.location()
                + "/outside', format => 'PARQUET')");
        assertCleared("no-field-ids");
    }

    @Tag("extended")
    @Test
    void statisticsThatAreGoneAreForgotten() throws IOException {
        schema.run("CREATE TABLE t" + PEOPLE + "; INSERT INTO t VALUES (2, 'b'); ANALYZE t");
        store.filesUnder(schema.location()).stream()
                .filter(path -> path.endsWith(".stats"))
                .forEach(store::delete);

        schema.run(finding("statistics-missing").orElseThrow().path("remedy").asText());
        assertThat(finding("statistics-missing")).isEmpty();
    }

    private void assertErased() throws IOException {
        assertCleared("erasure-incomplete", "--erased", "email");
        assertThat(audit("--erased", "email").out()).contains("no value of email was found");
        assertThat(store.filesUnder(schema.location()))
                .noneMatch(path -> new String(store.read(path).orElseThrow(), ISO_8859_1).contains("example.com"));
    }

    private void assertCleared(String rule, String... flags) throws IOException {
        List<List<Value>> rows = schema.run("SELECT * FROM t");
        schema.run(aWeekLater(finding(rule, flags).orElseThrow().path("remedy").asText()));

        assertThat(finding(rule, flags)).isEmpty();
        assertThat(schema.run("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(rows);
    }

    /** The effect that a script has once every file is older than the default retention. */
    static String aWeekLater(String script) {
        return script.replaceAll(
                "(?m)^ALTER TABLE .* EXECUTE (expire_snapshots|remove_orphan_files)(?=;)",
                "SET SESSION lake.$1_min_retention = '0s'; $0(retention_threshold => '0s')");
    }

    private String firstFile() {
        return schema.text("SELECT file_path FROM \"t$files\"");
    }

    /** Registers as t a table whose one file holds this in a, though its manifest says that a is 10. */
    private void register(Value a, Consumer<Table> change) {
        List<String> paths = new ArrayList<>();
        InMemoryFileIO written = new InMemoryFileIO() {
            @Override
            public OutputFile newOutputFile(String path) {
                paths.add(path);
                return super.newOutputFile(path);
            }
        };
        HandmadeTable table = new HandmadeTable(written, schema.location(), 2);
        change.accept(table.api());
        Map<Integer, ByteBuffer> ten = Map.of(1, Conversions.toByteBuffer(Types.IntegerType.get(), 10));
        Schema columns = new Schema(Types.NestedField.optional(1, "a", Types.IntegerType.get()));
        DataFiles.Builder file = table.describe(HandmadeFile.write(FileFormat.PARQUET, columns, List.of(List.of(a))));
        table.append(
                table.api().spec().isPartitioned()
                        ? file.withPartitionPath("a_trunc_10=10")
                        : file.withMetrics(new Metrics(1L, null, null, null, null, ten, ten)));
        paths.stream().filter(written::fileExists).forEach(path -> store.write(path, table.read(path)));
        schema.run("CALL lake.system.register_table('%s', 't', '%s')"
                .formatted(schema.name(), table.api().location()));
    }

    private Optional<JsonNode> finding(String rule, String... flags) throws IOException {
        Finished run = audit(ObjectArrays.concat("--format=json", flags));
        assertThat(run.code()).as(run.out() + run.err()).isLessThan(2);
        return new ObjectMapper()
                .readTree(run.out())
                .at("/tables/0/findings")
                .valueStream()
                .filter(finding -> finding.path("rule").asText().equals(rule))
                .findFirst();
    }

    private Finished audit(String... flags) {
        return Cli.run(ObjectArrays.concat(new String[] {"audit", schema.name() + ".t"}, flags, String.class));
    }
}

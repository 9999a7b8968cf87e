package dev.fieldproof.command.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditIT {
    private static ScratchSchema schema;

    @BeforeAll
    static void makeTables() {
        schema = new ScratchSchema(TestStack.endpoint());
        schema.run("""
            CREATE TABLE orders AS SELECT 1 AS id, CAST(ROW(5) AS row(amount integer)) AS price;
            ALTER TABLE orders RENAME COLUMN price.amount TO krw;
            CREATE VIEW ids AS SELECT id FROM orders\
            """);
    }

    @AfterAll
    static void drop() {
        schema.close();
    }

    @Test
    void theJsonHasTheTablesFiguresColumnsAndFindings() throws IOException {
        Finished run = Cli.run("audit", schema.name() + ".orders", "--format", "json");
        String file = schema.text("SELECT \"$path\" FROM orders");
        assertThat(new ObjectMapper().readTree(run.out()))
                .as(run.err())
                .isEqualTo(new ObjectMapper().readTree("""
                    {"format": 1, "passed_over": [], "tables": [{"table": "lake.%s.orders", "format_version": 2, "schemas": 2, "current_schema_id": 1,
                      "snapshots": 1, "data_files": 1, "delete_files": 0, "footers_read": 1, "files_unverified": 0, "exposed": [],
                      "columns": [{"id": 1, "name": "id", "type": "int"}, {"id": 2, "name": "price", "type": "struct"},
                        {"id": 3, "name": "price.krw", "type": "int"}],
                      "findings": [{"rule": "name-differs", "severity": "warning", "column": "price.krw", "field_id": 3, "files": 1, "rows": 1,
                        "message": "files hold it as \\"amount\\", so a reader that goes by name does not find it",
                        "paths": ["%2$s"],
                        "remedy": "-- A rewrite stores what Trino reads today. Check first that a full scan gives the right rows.\\n-- Pause writers and streaming readers. A later expiry deletes the replaced files, even imported ones.\\nUPDATE lake.%1$s.orders SET id = id WHERE \\"$path\\" IN ('%2$s');\\nALTER TABLE lake.%1$s.orders EXECUTE optimize;"}]}]}\
                    """.formatted(schema.name(), file)));
        assertThat(run.code()).isZero();
    }

    @Test
    void theThresholdAndIgnoredRulesDecideTheExitCode() {
        S3Settings store = TestStack.endpoint().s3();
        String file = schema.metadataFile("orders");
        assertThat(Cli.run(store, "audit", file, "--fail-on", "warning").code()).isEqualTo(1);
        assertThat(Cli.run(store, "audit", file, "--fail-on", "info", "--ignore", "name-differs")
                        .code())
                .isZero();
    }

    @Test
    void aWholeSchemaPassesOverViewsAndGoesOnAfterADamagedTable() throws IOException {
        try (ScratchSchema mixed = new ScratchSchema(TestStack.endpoint())) {
            ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
            mixed.run("CREATE TABLE broken (a integer); CREATE TABLE healthy (a integer); CREATE VIEW v AS SELECT 1 AS"
                    + " a");
            store.write(mixed.metadataFile("broken"), "{".getBytes(UTF_8));
            Finished run = Cli.run("audit", "lake." + mixed.name() + ".*", "--format", "json");
            JsonNode tables = new ObjectMapper().readTree(run.out()).path("tables");
            assertThat(tables.findValuesAsText("table"))
                    .containsExactly(
                            mixed.table("broken").toString(),
                            mixed.table("healthy").toString());
            assertThat(tables.findValuesAsText("rule")).as(run.out()).containsExactly("file-unreadable");
            assertThat(run.code()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        %s.order                      | did you mean "orders"?
        %s.ids                        | it is a view
        %sx.*                         | Cannot find the schema
        orders                        | write schema.table
        no/such.metadata.json         | Cannot find the metadata file
        %s.orders --ignore unmaped    | did you mean "unmapped"?
        %s.orders --sample 0          | 1 or more
        """)
    void aMistakeIsNamed(String arguments, String message) {
        Finished run = Cli.run(Splitter.on(' ')
                .splitToStream("audit " + arguments.formatted(schema.name()))
                .toArray(String[]::new));
        assertThat(run.err()).contains(message);
        assertThat(run.code()).isEqualTo(2);
    }
}

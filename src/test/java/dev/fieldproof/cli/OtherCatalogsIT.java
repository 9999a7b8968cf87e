package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.TestServers;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.MemoryS3;
import dev.fieldproof.testing.ScenarioFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Trino with a catalog that has materialized views, one with a low limit, and others whose store or server is out of order. */
@Tag("extended")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OtherCatalogsIT {
    private final MemoryS3 denying = new MemoryS3();
    private TestServers servers;
    private Endpoint trino;
    private TrinoSession operator;
    private ScenarioFolder work;

    @BeforeAll
    void start() throws Exception {
        denying.refuse("s3://", 403, "AccessDenied");
        servers = new TestServers();
        servers.startStore(LocalOptions.Store.EMBEDDED);
        String closed = "127.0.0.1:" + TestServers.freePort();
        Map<String, String> files = Map.of(
                "iceberg.catalog.type", "testing_file_metastore", "hive.metastore.catalog.dir", servers.warehouse());
        servers.addCatalog("files", files);
        servers.addCatalog(
                "limited",
                ImmutableMap.<String, String>builder()
                        .putAll(files)
                        .put("iceberg.max-partitions-per-writer", "2")
                        .buildOrThrow());
        servers.addCatalog(
                "denied",
                ImmutableMap.<String, String>builder()
                        .putAll(files)
                        .put(
                                "s3.endpoint",
                                denying.settings().endpoint().orElseThrow().toString())
                        .buildOrThrow());
        servers.addCatalog(
                "rest", Map.of("iceberg.catalog.type", "rest", "iceberg.rest-catalog.uri", "http://" + closed));
        servers.addCatalog(
                "hive",
                Map.of("hive.metastore.uri", "thrift://" + closed, "hive.metastore.thrift.client.max-retries", "0"));
        trino = servers.startTrino();
        operator = TrinoSession.open(trino, "test");
    }

    @AfterAll
    void stop() {
        servers.close();
        denying.close();
    }

    @BeforeEach
    void folder(@TempDir Path folder) {
        work = new ScenarioFolder(folder);
    }

    @Test
    void aMaterializedViewIsAConsumerAndIsCleanedUp() {
        Finished run = run("files", """
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS n; CREATE MATERIALIZED VIEW v AS SELECT * FROM t; REFRESH MATERIALIZED VIEW v
              - {sql: ALTER TABLE t ADD COLUMN d date, expect: {verdicts: {sql: breaks}}}
            """);

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.out()).doesNotContain("note:");
        assertThat(operator.require("SHOW SCHEMAS FROM files LIKE 'fieldproof%'"))
                .isEmpty();
    }

    @Test
    void aRehearsalTriesMaterializedViews() {
        Stream.of(
                        "CREATE SCHEMA files.s",
                        "CREATE TABLE files.s.t AS SELECT 1 AS n",
                        "CREATE MATERIALIZED VIEW files.s.kept AS SELECT * FROM files.s.t")
                .forEach(operator::require);

        Finished run = Cli.run(
                trino.s3(),
                "rehearse",
                "s.t",
                work.write("m.sql", "ALTER TABLE t ADD COLUMN d date").toString(),
                url("files"));

        assertThat(run.out()).as(run.err()).contains("sql: breaks", "The view files.s.kept fails");

        operator.require("CREATE VIEW files.s.plain AS SELECT * FROM files.s.t");
        for (String statement : List.of(
                "CREATE OR REPLACE VIEW files.s.kept AS SELECT * FROM files.s.t",
                "COMMENT ON VIEW files.s.kept IS 'x'",
                "ALTER VIEW files.s.kept RENAME TO files.s.other",
                "DROP VIEW files.s.kept",
                "DROP VIEW IF EXISTS files.s.kept",
                "DROP MATERIALIZED VIEW IF EXISTS files.s.plain",
                "CREATE OR REPLACE MATERIALIZED VIEW files.s.plain AS SELECT * FROM files.s.t",
                "REFRESH MATERIALIZED VIEW files.s.plain",
                "DROP MATERIALIZED VIEW files.s.plain",
                "REFRESH MATERIALIZED VIEW files.s.kept")) {
            Finished rehearsed = Cli.run(
                    trino.s3(), "rehearse", work.write("m.sql", statement).toString(), url("files"));

            assertThat(rehearsed.out().contains("It would fail in the same way on the source"))
                    .as(statement + ": " + rehearsed)
                    .isEqualTo(operator.execute(statement) instanceof Outcome.Refused);
        }
        Path properties = work.write("m.sql", "ALTER MATERIALIZED VIEW files.s.kept SET PROPERTIES format = 'ORC'");
        assertThat(Cli.run(trino.s3(), "rehearse", properties.toString(), url("files"))
                        .out())
                .startsWith("FAILED")
                .contains("Cannot rehearse this statement");
    }

    @Test
    void aRewriteIsAdvisedOnlyWithinTheSourcesLimitOnPartitions() {
        operator.require("CREATE SCHEMA limited.wide");
        operator.require(
                "CREATE TABLE limited.wide.t WITH (partitioning = ARRAY['p']) AS SELECT * FROM (VALUES (1, 1), (2, 2)) v(p, a)");
        Path rename = work.write("m.sql", "ALTER TABLE t RENAME COLUMN a TO b");
        Supplier<Finished> rehearsal =
                () -> Cli.run(trino.s3(), "rehearse", "wide.t", rename.toString(), url("limited"));

        assertThat(rehearsal.get().out()).startsWith("FAILED").contains("UPDATE");

        operator.require("INSERT INTO limited.wide.t VALUES (3, 3)");
        assertThat(rehearsal.get().out()).startsWith("FAILED").doesNotContain("UPDATE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"denied", "rest", "hive"})
    void troubleBehindTrinoIsNeitherAFailedStatementNorAnExpectedError(String catalog) {
        Finished run =
                run("lake", "steps: [{sql: SHOW SCHEMAS FROM %s, expect: {error: {message: a}}}]".formatted(catalog));

        assertThat(run.code()).as(run.toString()).isEqualTo(3);
        assertThat(run.out()).contains("Trino cannot use its object store or catalog");
        assertThat(run.out()).as("S3's own words can quote a key").doesNotContain("Service: S3");
        assertThat(Cli.run(trino.s3(), "audit", "s.t", url(catalog)).code()).isEqualTo(3);
    }

    private Finished run(String catalog, String scenario) {
        return Cli.run(trino.s3(), work.arguments(work.write("s.yaml", scenario), url(catalog)));
    }

    private String url(String catalog) {
        return "--url=" + trino.jdbcUrl() + "/" + catalog;
    }
}

package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.HiveColumnCheck;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.stack.CatalogServers;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.TestServers;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Minio;
import dev.fieldproof.testing.RestServer;
import dev.fieldproof.testing.StoreFileIO;
import dev.fieldproof.testing.TestStack;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One Trino and one MinIO, with Iceberg's REST server, Nessie, moto's Glue, Hive Metastore 3 and 4, and a JDBC catalog, which is "lake". */
@Tag("extended")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CatalogsIT {
    private final Map<String, List<String>> flags = new HashMap<>();
    private TestServers servers;
    private RestServer rest;
    private String glue;
    private Endpoint trino;
    private TrinoSession operator;

    @BeforeAll
    void start() throws Exception {
        assumeTrue(
                Minio.available() && TestServers.onPath("moto_server") && System.getenv(CatalogServers.JAVA_17) != null,
                "skipped: it needs minio and moto_server on PATH, and a JDK 17 in " + CatalogServers.JAVA_17);
        servers = new TestServers();
        servers.startStore(LocalOptions.Store.MINIO);
        startRest();
        startGlue();
        startMetastores();
        startNessie();
        trino = servers.startTrino();
        flags.put(
                "lake",
                List.of(
                        "--catalog-type=jdbc",
                        "--catalog-uri=jdbc:sqlite:" + servers.folder().resolve("catalog.db")));
        operator = TrinoSession.open(trino, "test");
    }

    private void startRest() throws Exception {
        JdbcCatalog backend = new JdbcCatalog(_ -> new StoreFileIO(new ObjectStore(servers.s3())), null, true);
        backend.initialize(
                "rest",
                Map.of(
                        "uri",
                        "jdbc:sqlite:" + servers.folder().resolve("rest.db") + "?synchronous=OFF",
                        "warehouse",
                        servers.warehouse(),
                        "clients",
                        "1",
                        "jdbc.schema-version",
                        "V1"));
        rest = new RestServer(backend);
        rest.vend(location -> {
            // A grant reaches its own table, and the files that write_parquet leaves for add_files.
            S3Settings.Keys keys = Minio.temporaryKeys(
                    servers.s3(), location.replace("s3://", "") + "/*", servers.bucket() + "/*/_write_parquet/*");
            return Map.of(
                    "s3.access-key-id", keys.accessKey(),
                    "s3.secret-access-key", keys.secretKey(),
                    "s3.session-token", keys.sessionToken().orElseThrow(),
                    "s3.endpoint", servers.s3().endpoint().orElseThrow().toString());
        });
        add(
                "rest",
                "rest",
                rest.uri(),
                Map.of(
                        "iceberg.catalog.type",
                        "rest",
                        "iceberg.rest-catalog.uri",
                        rest.uri(),
                        "iceberg.rest-catalog.security",
                        "OAUTH2",
                        "iceberg.rest-catalog.oauth2.token",
                        RestServer.TOKEN));
    }

    private void startGlue() throws Exception {
        glue = new CatalogServers(servers).startGlue();
        add(
                "glue",
                "glue",
                glue,
                Map.of(
                        "iceberg.catalog.type", "glue",
                        "hive.metastore.glue.endpoint-url", glue,
                        "hive.metastore.glue.region", servers.s3().region(),
                        "hive.metastore.glue.aws-access-key", "test",
                        "hive.metastore.glue.aws-secret-key", "test"));
    }

    private void startMetastores() throws Exception {
        String hive3 = new CatalogServers(servers).startHive3();
        add("hive", "hive", hive3, Map.of("hive.metastore.uri", hive3));
        String hive4 = new CatalogServers(servers).startHive4();
        add(
                "hive4",
                "hive",
                hive4,
                Map.of("hive.metastore.uri", hive4, "iceberg.hive-catalog.locking-enabled", "false"));
    }

    private void startNessie() throws Exception {
        String nessie = new CatalogServers(servers).startNessie();
        add("nessie", "rest", nessie, Map.of("iceberg.catalog.type", "rest", "iceberg.rest-catalog.uri", nessie));
    }

    private void add(String name, String type, String uri, Map<String, String> properties) throws Exception {
        flags.put(name, List.of("--catalog-type=" + type, "--catalog-uri=" + uri));
        servers.addCatalog(
                name,
                ImmutableMap.<String, String>builder()
                        .putAll(properties)
                        .put("iceberg.add-files-procedure.enabled", "true")
                        .put("iceberg.register-table-procedure.enabled", "true")
                        .buildOrThrow());
    }

    @AfterAll
    void stop() {
        if (servers != null) {
            servers.close();
        }
        if (rest != null) {
            rest.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "nessie", "glue", "hive", "hive4", "lake"})
    void theAuditNeedsNoTrino(String catalog) {
        String schema = catalog + ".sales";
        Stream.of(
                        "CREATE SCHEMA %s WITH (location = '" + servers.warehouse() + "/" + catalog + "/sales')",
                        "CREATE TABLE %s.orders AS SELECT 1 AS id",
                        "INSERT INTO %s.orders VALUES 2",
                        "ALTER TABLE %s.orders RENAME COLUMN id TO k",
                        "CREATE VIEW %s.recent AS SELECT 1 AS n")
                .forEach(sql -> operator.require(sql.formatted(schema)));

        Finished audit = run(catalog, "audit", "*.*");

        assertThat(audit.out())
                .as(audit.toString())
                .contains(
                        schema + ".orders",
                        "warning[name-differs] k",
                        schema + ".recent was skipped",
                        "1 table: 0 errors");
        assertThat(audit.code()).isZero();
        assertThat(run(catalog, "audit", "sales.order").err()).contains("did you mean \"orders\"?");
        Stream.of("DROP VIEW %s.recent", "DROP TABLE %s.orders", "DROP SCHEMA %s")
                .forEach(sql -> operator.require(sql.formatted(schema)));
    }

    @Test
    void hiveRefusesTheDropsThatItIsSaidTo() {
        operator.require("CREATE SCHEMA hive.drops WITH (location = '" + servers.warehouse() + "/drops')");
        TableName table = new TableName("hive", "drops", "t");
        List<Boolean> refused = new ArrayList<>();
        for (String pair : List.of(
                "integer bigint",
                "bigint integer",
                "varchar integer",
                "date varchar",
                "varchar double",
                "boolean varchar",
                "uuid varchar",
                "real decimal(9,2)",
                "row(x\tdate) row(y\treal)",
                "date timestamp(6)")) {
            operator.require("CREATE TABLE %s (a %s)".formatted(table, pair.replace(" ", ", b ")));
            String file = ((Catalog.Found) operator.catalog().locate(table)).metadataFile();
            Schema before = StoredTable.read(new ObjectStore(servers.s3()), file)
                    .metadata()
                    .schema();
            refused.add(operator.execute("ALTER TABLE " + table + " DROP COLUMN a") instanceof Outcome.Refused);

            assertThat(HiveColumnCheck.refusal(
                                    before, new Schema(1, before.columns().subList(1, 2)))
                            .isPresent())
                    .as(pair)
                    .isEqualTo(refused.getLast());
            operator.require("DROP TABLE " + table);
        }
        assertThat(refused).contains(true, false);
        operator.require("DROP SCHEMA hive.drops");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "nessie", "hive", "hive4"})
    void aRehearsalTakesItsTablesFromTheCatalog(String catalog, @TempDir Path folder) throws Exception {
        operator.require(
                "CREATE SCHEMA %s.crm WITH (location = '%s/%1$s/crm')".formatted(catalog, servers.warehouse()));
        operator.require("CREATE TABLE " + catalog + ".crm.people AS SELECT 'a' AS name, 1 AS age");
        Path migration = Files.writeString(folder.resolve("V1.sql"), "ALTER TABLE crm.people DROP COLUMN name");

        for (Finished run : List.of(
                run(catalog, "rehearse", "crm.people", migration.toString()),
                run(catalog, "rehearse", migration.toString(), "--url=" + trino.jdbcUrl()))) {
            assertThat(run.out()).as(run.toString()).contains("sql: breaks");
            assertThat(run.out().contains("Hive Metastore refuses this by default"))
                    .as(run.out())
                    .isEqualTo(catalog.startsWith("hive"));
        }
        operator.require("DROP TABLE " + catalog + ".crm.people");
        operator.require("DROP SCHEMA " + catalog + ".crm");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "nessie", "hive", "hive4"})
    void viewsThatTheCatalogHidesOrCannotTellAreUnknown(String catalog, @TempDir Path folder) throws Exception {
        operator.require(
                "CREATE SCHEMA %s.shy WITH (location = '%s/%1$s/shy')".formatted(catalog, servers.warehouse()));
        operator.require("CREATE TABLE " + catalog + ".shy.t AS SELECT 1 AS k");
        String migration = Files.writeString(folder.resolve("V1.sql"), "ALTER TABLE shy.t ADD COLUMN d date")
                .toString();
        Finished withNoView = run(catalog, "rehearse", migration, "--strict");
        operator.require("CREATE VIEW " + catalog + ".shy.v AS SELECT * FROM " + catalog + ".shy.t");
        rest.forbid("/shy/views");
        Finished run = run(catalog, "rehearse", migration, "--strict");
        rest.allow("/shy/views");
        Stream.of("DROP VIEW %s.shy.v", "DROP TABLE %s.shy.t", "DROP SCHEMA %s.shy")
                .forEach(sql -> operator.require(sql.formatted(catalog)));

        assertThat(withNoView.code()).as(withNoView.toString()).isZero();
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out())
                .contains(catalog.equals("rest") ? "would not list its views" : catalog + ".shy.v may be a view");
    }

    /** The local catalog cannot keep one. */
    @Test
    void aMaterializedViewOfTheSourceIsTried(@TempDir Path folder) throws Exception {
        operator.require("CREATE SCHEMA hive.stored WITH (location = '" + servers.warehouse() + "/stored')");
        operator.require("CREATE TABLE hive.stored.fees AS SELECT 1 AS id, 5 AS fee, 7 AS tax");
        operator.require("CREATE MATERIALIZED VIEW hive.stored.total AS SELECT sum(fee) AS n FROM hive.stored.fees");
        operator.require("REFRESH MATERIALIZED VIEW hive.stored.total");
        Map<String, String> outputs = new HashMap<>();
        for (String column : List.of("fee", "tax")) {
            Path migration =
                    Files.writeString(folder.resolve(column + ".sql"), "ALTER TABLE stored.fees DROP COLUMN " + column);
            outputs.put(
                    column,
                    run("hive", "rehearse", migration.toString(), "--url=" + trino.jdbcUrl())
                            .out());
        }
        operator.require("DROP SCHEMA hive.stored CASCADE");

        assertThat(outputs.get("fee")).contains("hive.stored.total fails");
        assertThat(outputs.get("tax")).contains("sql: breaks").doesNotContain("stored.total");
    }

    @Test
    void aCatalogThatIsNotTrinosIsRefusedBeforeAnyScenario(@TempDir Path out) {
        Finished run = run(
                "hive",
                flags.get("glue"),
                "run",
                "scenarios/orders.yaml",
                "--url=" + trino.jdbcUrl(),
                "--warehouse=" + servers.warehouse() + "/hive",
                "--out=" + out,
                "--report=" + out.resolve("report.md"));

        assertThat(run.err()).contains("in the glue catalog; check --catalog-uri");
        assertThat(run.code()).isEqualTo(3);
    }

    @Test
    void gluesOtherTablesAreNamed() throws Exception {
        callGlue("CreateDatabase", "{\"DatabaseInput\": {\"Name\": \"raw\"}}");
        callGlue(
                "CreateTable",
                "{\"DatabaseName\": \"raw\", \"TableInput\": {\"Name\": \"clicks\", \"Parameters\": {\"classification\": \"csv\"}}}");

        assertThat(run("glue", "audit", "raw.*").out())
                .contains("glue.raw.clicks was skipped: it is not an Iceberg table", "1 skipped");
        callGlue("DeleteDatabase", "{\"Name\": \"raw\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "glue", "hive"})
    @Tag("exhaustive")
    void theLibraryPassesAndLeavesNothing(String catalog, @TempDir Path out) {
        // The defects are Trino's own. One catalog is enough to show that the tables which they damage are cleaned up.
        Finished run = catalog.equals("hive")
                ? library(catalog, out, "--skip-tag=engines")
                : library(catalog, out, "--skip-tag=engines,unreadable,defect");

        assertThat(run.code())
                .as(run.err() + run.out().replaceAll("(?m)^  (✓|- skipped).*\\n", ""))
                .isZero();
        assertThat(operator.require("SHOW SCHEMAS FROM " + catalog + " LIKE 'fieldproof%'"))
                .isEmpty();
    }

    @Test
    @Tag("exhaustive")
    void onlyTheTablesThatTheLibraryHarmsOnPurposeHaveErrors(@TempDir Path out) throws Exception {
        assertThat(library("lake", out, "--keep", "--skip-tag=unreadable").code())
                .isZero();

        Finished audit = run("lake", "audit", "*.*", "--deep", "--history", "--format=json");
        run("lake", "clean", "--url=" + trino.jdbcUrl(), "--older-than=0s");

        JsonNode tables = new ObjectMapper().readTree(audit.out()).path("tables");
        assertThat(tables.size()).isGreaterThan(20);
        assertThat(tables.valueStream()
                        .flatMap(table -> table.path("findings")
                                .valueStream()
                                .filter(finding ->
                                        finding.path("severity").asText().equals("error"))
                                .map(finding -> table.path("table").asText().replaceFirst(".*\\.", "") + " "
                                        + finding.path("rule").asText())))
                .containsExactlyInAnyOrder("limits partition-differs", "members mapping-misdirects");
        assertThat(audit.code()).as(audit.out()).isEqualTo(1);
        assertThat(operator.require("SHOW SCHEMAS FROM lake LIKE 'fieldproof%'"))
                .isEmpty();
    }

    private Finished library(String catalog, Path out, String... more) {
        return run(
                catalog,
                Stream.concat(
                                Stream.of(
                                        "run",
                                        System.getProperty("fieldproof.library", "scenarios"),
                                        "--jobs=2",
                                        "--url=" + trino.jdbcUrl(),
                                        "--warehouse=" + servers.warehouse() + "/" + catalog,
                                        "--out=" + out,
                                        "--report=" + out.resolve("report.md")),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    private Finished run(String catalog, String... arguments) {
        return run(catalog, flags.get(catalog), arguments);
    }

    /** The user of the REST catalog has no S3 keys. */
    private Finished run(String catalog, List<String> catalogFlags, String... arguments) {
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        environment.keySet().removeIf(name -> name.startsWith("AWS_"));
        environment.put(
                "FIELDPROOF_S3_ENDPOINT", servers.s3().endpoint().orElseThrow().toString());
        environment.put("AWS_REGION", servers.s3().region());
        if (catalog.equals("rest")) {
            environment.put("FIELDPROOF_CATALOG_CREDENTIAL", RestServer.CREDENTIAL);
        } else {
            environment.put(
                    "AWS_ACCESS_KEY_ID", servers.s3().keys().orElseThrow().accessKey());
            environment.put(
                    "AWS_SECRET_ACCESS_KEY", servers.s3().keys().orElseThrow().secretKey());
        }
        return Cli.run(
                environment,
                Stream.of(List.of(arguments), catalogFlags, List.of("--catalog=" + catalog))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    private void callGlue(String action, String json) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(glue))
                .header("X-Amz-Target", "AWSGlue." + action)
                .header("Content-Type", "application/x-amz-json-1.1")
                .header(
                        "Authorization",
                        "AWS4-HMAC-SHA256 Credential=test/20260101/"
                                + servers.s3().region() + "/glue/aws4_request")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            assertThat(http.send(request, HttpResponse.BodyHandlers.ofString()).statusCode())
                    .isEqualTo(200);
        }
    }
}

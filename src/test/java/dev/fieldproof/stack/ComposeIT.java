package dev.fieldproof.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScratchSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the files of {@code compose/} on the same servers as plain processes, since that needs no Docker engine. */
@Tag("extended")
class ComposeIT {
    private final Host host = new Host(System.getenv());

    @Test
    @Tag("exhaustive")
    void theLabPassesOnTheComposeCatalog(@TempDir Path database, @TempDir Path out) throws Exception {
        try (TestServers servers = new TestServers()) {
            int postgresPort = startPostgres(servers, database);
            servers.useKeys(ComposeFiles.keys());
            servers.startStore(LocalOptions.Store.MINIO);
            Map<String, String> variables = new HashMap<>(ComposeFiles.variables());
            variables.put("LAKE_S3_ENDPOINT", servers.store().endpoint().toString());
            variables.compute(
                    "LAKE_CATALOG_URL", (_, url) -> url.replace("postgres:5432", "127.0.0.1:" + postgresPort));
            Disk.write(servers.folder().resolve("etc/catalog/lake.properties"), ComposeFiles.text("lake.properties"));
            TrinoServer trino = servers.trino();
            Endpoint endpoint = servers.store().endpoint(Endpoint.Kind.SHARED, Host.LOOPBACK + ":" + trino.port());
            servers.own(trino.start(Map.of(), List.of(), variables)).await(trino.readiness(endpoint), List.of());

            Checks.assertServesTablesAndViews(endpoint);
            Finished lab = runLab(endpoint, out);

            assertThat(lab.code()).as("%s", lab).isZero();
            assertThat(out.resolve("out/footer.json")).content(UTF_8).contains("amount_krw");
            assertAuditsStraightFromPostgres(endpoint, postgresPort);
        }
    }

    private static void assertAuditsStraightFromPostgres(Endpoint trino, int port) {
        Map<String, String> environment =
                new HashMap<>(TestHomes.selecting(Home.of(System.getenv()).path()));
        environment.put("AWS_ACCESS_KEY_ID", ComposeFiles.keys().accessKey());
        environment.put("AWS_SECRET_ACCESS_KEY", ComposeFiles.keys().secretKey());
        environment.put(
                "FIELDPROOF_CATALOG_CREDENTIAL",
                ComposeFiles.variable("POSTGRES_USER") + ":" + ComposeFiles.variable("POSTGRES_PASSWORD"));
        try (ScratchSchema schema = new ScratchSchema(trino)) {
            schema.run("CREATE TABLE t AS SELECT 1 AS n");

            Finished audit = Cli.run(
                    environment,
                    "audit",
                    schema.name() + ".*",
                    "--catalog=lake",
                    "--catalog-type=jdbc",
                    "--catalog-uri=jdbc:postgresql://127.0.0.1:" + port + "/" + ComposeFiles.variable("POSTGRES_DB"),
                    "--s3-endpoint=" + trino.s3().endpoint().orElseThrow(),
                    "--s3-region=" + StoreServer.REGION);

            assertThat(audit.out()).as("%s", audit).contains("1 footer read", "1 table: 0 errors");
        }
    }

    private static Finished runLab(Endpoint endpoint, Path folder) throws IOException, InterruptedException {
        Map<String, String> environment = new HashMap<>(TestHomes.selecting(folder.resolve("home")));
        environment.put("AWS_ACCESS_KEY_ID", ComposeFiles.keys().accessKey());
        environment.put("AWS_SECRET_ACCESS_KEY", ComposeFiles.keys().secretKey());
        List<String> command = Finished.java(
                "dev.fieldproof.cli.Main",
                "run",
                Path.of("scenarios/orders.yaml").toAbsolutePath().toString(),
                "--url=" + endpoint.jdbcUrl(),
                "--catalog=lake",
                "--user=fieldproof",
                "--s3-endpoint=" + endpoint.s3().endpoint().orElseThrow(),
                "--s3-region=" + StoreServer.REGION);
        return Finished.run(folder, environment, command);
    }

    private int startPostgres(TestServers servers, Path folder) throws IOException, InterruptedException {
        int port = Host.freePort();
        Disk.write(folder.resolve(PostgresServer.SCRIPTS).resolve("catalog.sql"), ComposeFiles.text("catalog.sql"));
        servers.own(PostgresServer.start(host, folder, port, List.of("postgres", "-F"), ComposeFiles.variables()))
                .await(ReadinessCheck.listens(port), List.of());
        return port;
    }
}

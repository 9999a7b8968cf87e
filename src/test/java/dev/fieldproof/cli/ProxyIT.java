package dev.fieldproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.sun.net.httpserver.HttpServer;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.ChildCli;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ForwardProxy;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import dev.fieldproof.testing.RestServer;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.StoreFileIO;
import dev.fieldproof.testing.TestStack;
import dev.fieldproof.testing.TestTls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hosts under lake.test exist only for the proxy, so a client that goes round it fails. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("extended")
class ProxyIT {
    private static final String AUDITED = "1 table: 0 errors";

    private final Endpoint trino = TestStack.endpoint();
    private final URI store = trino.s3().endpoint().orElseThrow();
    private final ScratchSchema schema = new ScratchSchema(trino);
    private Path folder;
    private ForwardProxy proxy;
    private ChildCli cli;

    @BeforeAll
    void makeTable() {
        schema.run("CREATE TABLE t AS SELECT 1 AS n");
    }

    @AfterAll
    void dropTable() {
        schema.close();
    }

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        proxy = new ForwardProxy();
        proxy.map("trino.lake.test", trino.jdbcUrl());
        proxy.map("store.lake.test", store);
        S3Settings.Keys keys = trino.s3().keys().orElseThrow();
        cli = new ChildCli(folder)
                .trusting(TestTls.shared())
                .with("HTTPS_PROXY", proxy.url())
                .with("http_proxy", proxy.url())
                .with("FIELDPROOF_CATALOG", trino.catalog())
                .with("AWS_ENDPOINT_URL", store)
                .with("AWS_REGION", trino.s3().region())
                .with("AWS_ACCESS_KEY_ID", keys.accessKey())
                .with("AWS_SECRET_ACCESS_KEY", keys.secretKey());
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
    }

    private Finished audit(String... flags) throws Exception {
        return cli.run(ObjectArrays.concat(new String[] {"audit", schema.name() + ".t"}, flags, String.class));
    }

    @ParameterizedTest
    @CsvSource({"http, 80", "https, 443"})
    void trinoAndTheStoreAreReachedThroughIt(String scheme, int port) throws Exception {
        Finished run =
                audit("--url=jdbc:trino://trino.lake.test:" + port, "--s3-endpoint=" + scheme + "://store.lake.test");

        assertThat(run.out()).as(run.err()).contains(AUDITED);
        assertThat(proxy.passed()).contains(scheme + "://trino.lake.test", scheme + "://store.lake.test");
    }

    @Test
    void aBucketInVirtualHostedStyleIsReachedThroughIt() throws Exception {
        try (MemoryS3 s3 = new MemoryS3()) {
            HandmadeTable table = s3.newTable(2);
            table.append(HandmadeTable.ABC);
            proxy.map("memory.store.lake.test", s3.settings().address());

            Finished run = cli.run(
                    "audit",
                    table.metadataFile(),
                    "--s3-endpoint=http://store.lake.test",
                    "--s3-addressing-style=virtual");

            assertThat(run.out()).as(run.err()).contains(AUDITED);
            assertThat(proxy.passed()).containsOnly("http://memory.store.lake.test");
        }
    }

    @Test
    void loopbackAndTheHostsOfNoProxyGoRoundIt() throws Exception {
        cli.with(
                "no_proxy",
                "other.test, .lake.test:"
                        + URI.create(trino.jdbcUrl().substring(5)).getPort());

        Finished run = audit("--url=" + trino.jdbcUrl().replace("127.0.0.1", "direct.lake.test"));

        assertThat(run.out()).as(run.err()).contains(AUDITED);
        assertThat(proxy.connections()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--url=jdbc:trino://trino.lake.test:80",
                "--url=jdbc:trino://trino.lake.test:443",
                "--s3-endpoint=http://store.lake.test",
                "--s3-endpoint=https://store.lake.test"
            })
    void aWrongPasswordIsBlamedOnTheProxyAndNotShown(String flag) throws Exception {
        String url = "http://ada:not-the-password@" + proxy.authority();
        cli.with("HTTPS_PROXY", url).with("http_proxy", url).with("FIELDPROOF_URL", trino.jdbcUrl());

        Finished run = audit(flag);

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out() + run.err())
                .contains("through the proxy " + proxy.authority())
                .doesNotContain("not-the-password");
        assertThat(proxy.connections()).as("tries of the password").isLessThan(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestCatalogAndItsTokensEachGoTheirOwnWay(boolean catalogIsOutside) throws Exception {
        try (JdbcCatalog backend = new JdbcCatalog(_ -> new StoreFileIO(new ObjectStore(trino.s3())), null, true)) {
            backend.initialize(
                    "lake",
                    Map.of("uri", "jdbc:sqlite:" + folder.resolve("rest.db"), "warehouse", "unused", "clients", "1"));
            backend.registerTable(TableIdentifier.of(schema.name(), "t"), schema.metadataFile("t"));
            try (RestServer rest = new RestServer(backend)) {
                proxy.map("rest.lake.test", rest.uri());
                String outside = "https://rest.lake.test";
                cli.with("FIELDPROOF_CATALOG_CREDENTIAL", RestServer.CREDENTIAL);

                Finished run = audit(
                        "--catalog-type=rest",
                        "--catalog-uri=" + (catalogIsOutside ? outside : rest.uri()),
                        "--catalog-property=oauth2-server-uri=" + (catalogIsOutside ? rest.uri() : outside)
                                + "/v1/oauth/tokens");

                assertThat(run.out()).as(run.err()).contains(AUDITED);
                assertThat(proxy.passed()).containsExactly(outside);
            }
        }
    }

    @Test
    void glueAndTheRoleThatAProfileAssumesAreReachedThroughIt() throws Exception {
        S3Settings.Keys keys = trino.s3().keys().orElseThrow();
        HttpServer sts = answering("""
            <AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId>
            <SecretAccessKey>%s</SecretAccessKey><SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
            </Credentials></AssumeRoleResult></AssumeRoleResponse>
            """.formatted(keys.accessKey(), keys.secretKey()));
        HttpServer glue = answering("""
            {"Table": {"Name": "t", "Parameters": {"table_type": "ICEBERG", "metadata_location": "%s"}}}
            """.formatted(schema.metadataFile("t")));
        try {
            // This proxy leads to no repository, so Glue's client is fetched without it.
            Cli.run(
                    trino.s3(),
                    "audit",
                    schema.name() + ".t",
                    "--catalog-type=glue",
                    "--catalog-uri=http://127.0.0.1:" + glue.getAddress().getPort());
            proxy.map("sts.lake.test", "http://127.0.0.1:" + sts.getAddress().getPort());
            proxy.map("glue.lake.test", "http://127.0.0.1:" + glue.getAddress().getPort());
            cli.with("AWS_ENDPOINT_URL_STS", "https://sts.lake.test")
                    .with("AWS_CONFIG_FILE", Files.writeString(folder.resolve("config"), """
                        [profile role]
                        role_arn = arn:aws:iam::000000000000:role/reader
                        source_profile = user
                        [profile user]
                        aws_access_key_id = a
                        aws_secret_access_key = b
                        """));

            Finished run = audit("--aws-profile=role", "--catalog-type=glue", "--catalog-uri=https://glue.lake.test");

            assertThat(run.out()).as(run.err()).contains(AUDITED);
            assertThat(proxy.passed()).containsExactlyInAnyOrder("https://sts.lake.test", "https://glue.lake.test");
        } finally {
            sts.stop(0);
            glue.stop(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg_java", "spark", "pyiceberg,polars", "trino"})
    @Tag("exhaustive")
    void aReaderGoesThroughIt(String readers) throws Exception {
        // This proxy leads to no repository, so what must be downloaded is fetched without it.
        Cli.run(trino.s3(), "audit", schema.metadataFile("t"), "--readers", readers);

        Finished run = cli.run(
                "audit",
                schema.metadataFile("t"),
                "--s3-endpoint=http://store.lake.test",
                "--strict",
                "--readers",
                readers);

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.out()).contains(AUDITED + ", 0 warnings");
    }

    @Test
    void pythonLeavesItOutForLoopback() throws Exception {
        Finished run = cli.run("audit", schema.metadataFile("t"), "--strict", "--readers=pyiceberg,polars");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(proxy.connections()).isZero();
    }

    private static HttpServer answering(String body) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        exchange.getRequestBody().readAllBytes();
                        exchange.sendResponseHeaders(200, 0);
                        exchange.getResponseBody().write(body.getBytes(UTF_8));
                    }
                });
        server.start();
        return server;
    }
}

package dev.fieldproof.stack;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** An S3 server with one bucket. Its address is chosen first, so that Trino can start while it does. */
record StoreServer(URI endpoint, S3Settings.Keys keys) {
    static final String BUCKET = "lake";
    static final String WAREHOUSE = "s3://" + BUCKET + "/warehouse";
    static final String REGION = "us-east-1";

    /** A stack that Fieldproof started itself can be slow at first, but is not absent. */
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    static StoreServer onFreePort() throws IOException {
        return new StoreServer(
                URI.create("http://" + Host.LOOPBACK + ":" + Host.freePort()),
                new S3Settings.Keys(Host.randomHex(10), Host.randomHex(20), Optional.empty()));
    }

    S3Settings settings() {
        return new S3Settings(Optional.of(endpoint), REGION, Optional.of(keys), Optional.empty());
    }

    List<String> secrets() {
        return List.of(keys.accessKey(), keys.secretKey());
    }

    /** This store with the Trino that is in front of it. */
    Endpoint endpoint(Endpoint.Kind kind, String trinoHost, int trinoPort) {
        return endpoint(kind, trinoHost, trinoPort, Optional.empty());
    }

    /** The same for the local Trino that lives in this folder. */
    Endpoint localEndpoint(Path folder, int trinoPort) {
        return endpoint(
                Endpoint.Kind.LOCAL, Host.LOOPBACK, trinoPort, Optional.of(folder.resolve(TrinoServer.CATALOG_FILE)));
    }

    private Endpoint endpoint(Endpoint.Kind kind, String trinoHost, int trinoPort, Optional<Path> catalogFile) {
        return new Endpoint(
                kind,
                "jdbc:trino://" + trinoHost + ":" + trinoPort,
                Map.of("user", "fieldproof"),
                TrinoServer.CATALOG,
                Optional.of(WAREHOUSE),
                settings(),
                TIMEOUT,
                catalogFile);
    }

    ChildProcess startMinio(Host host, Path folder) throws IOException {
        List<String> command = List.of(
                minio(host).toString(),
                "server",
                "--quiet",
                "--address",
                endpoint.getAuthority(),
                Disk.folder(folder.resolve("objects")).toString());
        Map<String, String> variables = Map.of(
                "MINIO_ROOT_USER",
                keys.accessKey(),
                "MINIO_ROOT_PASSWORD",
                keys.secretKey(),
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off");
        return ChildProcess.start("MinIO", host, folder, command, variables);
    }

    static Path minio(Host host) {
        return host.program("minio")
                .orElseThrow(() -> new EnvironmentException("Cannot start MinIO: no `minio` is on PATH. "
                        + "Install it (conda-forge calls it minio-server), or use --store embedded"));
    }

    /** Passes once the store serves its bucket. */
    ReadinessCheck probe(LocalOptions.Store kind) {
        return switch (kind) {
            case EMBEDDED -> ReadinessCheck.listens(endpoint.getPort());
            case MINIO ->
                ReadinessCheck.answers(endpoint.resolve("/minio/health/cluster"), "")
                        .then(this::createBucket);
        };
    }

    private void createBucket() throws IOException {
        try (S3Client client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.of(REGION))
                .credentialsProvider(StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(keys.accessKey(), keys.secretKey())))
                .build()) {
            client.createBucket(request -> request.bucket(BUCKET));
        } catch (SdkException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}

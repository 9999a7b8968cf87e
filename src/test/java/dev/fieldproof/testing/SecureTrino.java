package dev.fieldproof.testing;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.TestServers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A real Trino on loopback that stands in for a shared one: HTTPS only, JWT, and an S3 of its own. */
public final class SecureTrino implements AutoCloseable {
    public static final String USER = "alice";

    private final TestServers servers = new TestServers();
    private final int port = TestServers.freePort();
    private final String password = UUID.randomUUID().toString();
    private final byte[] signingKey = UUID.randomUUID().toString().getBytes(UTF_8);
    private final long expiry = Instant.now().plus(Duration.ofDays(1)).getEpochSecond();

    private SecureTrino() throws IOException {}

    public static SecureTrino start() throws IOException, InterruptedException, GeneralSecurityException {
        SecureTrino trino = new SecureTrino();
        try {
            trino.launch();
            return trino;
        } catch (IOException | InterruptedException | GeneralSecurityException | RuntimeException e) {
            trino.close();
            throw e;
        }
    }

    /** Signs in as {@link #USER}. */
    public Endpoint endpoint() {
        return new Endpoint(
                Endpoint.Kind.SHARED,
                "jdbc:trino://127.0.0.1:" + port,
                Map.of(
                        "user",
                        USER,
                        "SSL",
                        "true",
                        "SSLTrustStorePath",
                        trustStore().toString(),
                        "SSLTrustStorePassword",
                        password,
                        "accessToken",
                        token(USER)),
                "lake",
                Optional.of(servers.warehouse()),
                servers.s3(),
                Duration.ofMinutes(1),
                Optional.empty());
    }

    public Path trustStore() {
        return servers.folder().resolve("trust.p12");
    }

    public String trustStorePassword() {
        return password;
    }

    /** The same token each time for one user. */
    public String token(String user) {
        String signed = encode("{\"alg\":\"HS256\"}".getBytes(UTF_8)) + "."
                + encode("{\"sub\":\"%s\",\"exp\":%d}".formatted(user, expiry).getBytes(UTF_8));
        return signed + "."
                + encode(
                        Hashing.hmacSha256(signingKey).hashString(signed, UTF_8).asBytes());
    }

    public void stopTrino() {
        servers.stopTrino();
    }

    public void stopStore() {
        servers.stopStore();
    }

    @Override
    public void close() {
        servers.close();
    }

    private void launch() throws IOException, InterruptedException, GeneralSecurityException {
        Path keyFile = Files.write(
                servers.folder().resolve("jwt.key"), Base64.getEncoder().encode(signingKey));
        Path keyStore = makeCertificate();
        servers.startStore(LocalOptions.Store.EMBEDDED);
        servers.startTrino(
                Map.of(
                        "http-server.https.enabled", "true",
                        "http-server.https.port", Integer.toString(port),
                        "http-server.https.keystore.path", keyStore.toString(),
                        "http-server.https.keystore.key", password,
                        "http-server.authentication.type", "JWT",
                        "http-server.authentication.jwt.key-file", keyFile.toString(),
                        "internal-communication.shared-secret",
                                UUID.randomUUID().toString()),
                endpoint());
    }

    private Path makeCertificate() throws IOException, InterruptedException, GeneralSecurityException {
        Path keyStore = servers.folder().resolve("server.p12");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(Splitter.on(' ')
                .splitToList("-genkeypair -alias trino -keyalg EC -dname CN=localhost"
                        + " -ext san=ip:127.0.0.1,dns:localhost -storepass:env PASSWORD -keystore server.p12"));
        Finished keytool = Finished.run(servers.folder(), Map.of("PASSWORD", password), command);
        checkState(keytool.code() == 0, "Cannot make a certificate: %s", keytool);

        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "trino",
                KeyStore.getInstance(keyStore.toFile(), password.toCharArray()).getCertificate("trino"));
        try (OutputStream out = Files.newOutputStream(trustStore())) {
            trusted.store(out, password.toCharArray());
        }
        return keyStore;
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

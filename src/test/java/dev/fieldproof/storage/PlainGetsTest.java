package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainGetsTest {
    @Test
    void answersAPlainSuccessAndLeavesTheRestToTheSdk() {
        try (MemoryS3 s3 = new MemoryS3();
                PlainGets gets = PlainGets.of(s3.settings()).orElseThrow()) {
            HandmadeTable table = s3.newTable(2);
            String path = table.describe("0123456789".getBytes(UTF_8)).build().location();
            s3.refuse(path, 503, 1);
            assertThat(gets.get(S3Path.of(path), Optional.empty())).isEmpty();
            assertThat(gets.get(S3Path.of(path + "x"), Optional.empty())).isEmpty();
            assertThat(gets.get(S3Path.of(path), Optional.empty())
                            .orElseThrow()
                            .bytes()
                            .array())
                    .asString()
                    .isEqualTo("0123456789");
            ObjectStore.Slice tail =
                    gets.get(S3Path.of(path), Optional.of("-3")).orElseThrow();
            assertThat(tail.bytes().array()).asString().isEqualTo("789");
            assertThat(tail.version().size()).isEqualTo(10);
            assertThat(gets.head(S3Path.of(path))).contains(tail.version());
            assertThat(gets.head(S3Path.of(path + "x"))).isEmpty();
        }
    }

    @Test
    void aTrustedCertificateMustAlsoNameTheHost(@TempDir Path folder) throws Exception {
        SSLContext usual = SSLContext.getDefault();
        SSLContext tls = trustingItself(folder);
        HttpsServer server =
                HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        exchange.sendResponseHeaders(200, 1);
                        exchange.getResponseBody().write(7);
                    }
                });
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.start();
        SSLContext.setDefault(tls);
        try {
            assertThat(get("https://127.0.0.1:" + server.getAddress().getPort()))
                    .isPresent();
            assertThat(get("https://localhost:" + server.getAddress().getPort()))
                    .isEmpty();
        } finally {
            SSLContext.setDefault(usual);
            server.stop(0);
        }
    }

    private static Optional<ObjectStore.Slice> get(String endpoint) {
        S3Settings.Keys keys = new S3Settings.Keys("a", "s", Optional.empty());
        try (PlainGets gets = PlainGets.of(new S3Settings(
                        Optional.of(URI.create(endpoint)), "us-east-1", Optional.of(keys), Optional.empty()))
                .orElseThrow()) {
            return gets.get(S3Path.of("s3://bucket/key"), Optional.empty());
        }
    }

    private static SSLContext trustingItself(Path folder) throws Exception {
        String options =
                "-genkeypair -keyalg EC -dname CN=store -ext san=ip:127.0.0.1 -storepass throwaway -keystore keys.p12";
        Finished.run(
                folder,
                Map.of(),
                Stream.concat(
                                Stream.of(System.getProperty("java.home") + "/bin/keytool"),
                                Splitter.on(' ').splitToStream(options))
                        .toList());
        char[] password = "throwaway".toCharArray();
        KeyStore store = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}

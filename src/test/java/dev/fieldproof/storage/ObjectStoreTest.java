package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import com.sun.net.httpserver.HttpServer;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.model.ArchivedFileException;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectStoreTest {
    private final MemoryS3 s3 = new MemoryS3();
    private final ObjectStore store = new ObjectStore(s3.settings());
    private final String path =
            s3.newTable(2).describe("0123456789".getBytes(UTF_8)).build().location();

    @AfterEach
    void stop() {
        s3.close();
    }

    @Test
    void readsAnObjectWholeOrByItsEnd() {
        assertThat(store.read(path).orElseThrow()).asString().isEqualTo("0123456789");
        ObjectStore.Slice tail = store.tail(path, 3).orElseThrow();
        assertThat(tail.bytes().array()).asString().isEqualTo("789");
        assertThat(tail.version().size()).isEqualTo(10);
        assertThat(store.version(path)).contains(tail.version());
    }

    @Test
    void anObjectThatIsNotThereIsNoError() {
        assertThat(store.read(path + "x")).isEmpty();
        assertThat(store.version(path + "x")).isEmpty();
    }

    @Test
    void aBusyStoreIsAskedAgainButOneThatDeniesIsNot() {
        s3.refuse(path, 503, 1);
        assertThat(store.read(path)).isPresent();
        s3.refuse(path, 403, 1);
        assertThatThrownBy(() -> store.read(path))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("S3 answered 403");
        assertThat(s3.requests()).hasSize(3);
    }

    @Test
    void aBucketsRegionIsFollowedOnceForAllKeysAndGivenToReaders() {
        s3.moveTo("eu-west-1");
        assertThat(store.withKeysFor(path).region()).isEqualTo("us-east-1");

        assertThat(store.read(path)).isPresent();
        assertThat(s3.requests()).hasSize(2);

        ObjectStore vended = store.with(_ -> Optional.of(withKeys("vended")));
        assertThat(vended.version(path)).isPresent();
        assertThat(s3.requests()).hasSize(3);
        assertThat(s3.accessKeys()).containsExactlyInAnyOrder("memory-access", "vended");
        assertThat(vended.withKeysFor(path).region()).isEqualTo("eu-west-1");
    }

    @Test
    void aRedirectThatNamesNoRegionIsNeverTakenForAMissingFile() {
        s3.refuse(path, 301, "PermanentRedirect");

        assertThatThrownBy(() -> store.read(path))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("--s3-region (us-east-1)");
    }

    @Test
    void aRequesterPaysBucketIsReadOnlyWithConsentEvenWithVendedKeys() {
        s3.makeRequesterPay();
        assertThatThrownBy(() -> store.read(path)).hasMessageContaining("--s3-request-payer requester");

        ObjectStore paying = new ObjectStore(s3.settings()
                .with(new S3Settings.Options(S3Settings.AddressingStyle.AUTO, S3Settings.Payer.REQUESTER)));
        assertThat(paying.read(path)).isPresent();
        assertThat(paying.version(path)).isPresent();
        assertThat(paying.filesUnder(path.substring(0, path.lastIndexOf('/')))).containsExactly(path);
        assertThat(paying.with(_ -> Optional.of(withKeys("vended"))).read(path)).isPresent();
        assertThat(paying.withKeysFor(path).options().payer()).isEqualTo(S3Settings.Payer.REQUESTER);
    }

    @Test
    void anArchivedObjectExistsButCannotBeRead() {
        s3.archive(path);

        assertThatThrownBy(() -> store.read(path))
                .isInstanceOf(ArchivedFileException.class)
                .hasMessageEndingWith("it is archived and must be restored");
        assertThat(store.isFile(path)).isTrue();
        assertThat(store.version(path)).isPresent();
    }

    @Test
    void aMissingKmsPermissionIsNamedWithoutQuotingS3() {
        s3.refuse(
                path,
                403,
                "AccessDenied",
                "User: MARKER is not authorized to perform: kms:Decrypt on resource: MARKER");

        assertThatThrownBy(() -> store.read(path))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("these credentials lack kms:Decrypt")
                .hasMessageNotContaining("AWS_ACCESS_KEY_ID")
                .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("MARKER"));
    }

    @Test
    void aRefusedWriteKeepsItsCause() {
        s3.refuse(path, 403, "AccessDenied", "not authorized to perform: kms:GenerateDataKey");

        assertThatThrownBy(() -> store.write(path, new byte[2 << 20])).hasMessageContaining("lack kms:GenerateDataKey");
    }

    @Test
    void anInterruptCancelsARequest() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> store.read(path)).isInstanceOf(Cancelled.class);
        assertThat(Thread.interrupted()).isFalse();
        assertThat(s3.requests()).isEmpty();
    }

    private S3Settings withKeys(String accessKey) {
        return new S3Settings(
                s3.settings().endpoint(),
                "us-east-1",
                Optional.of(new S3Settings.Keys(accessKey, "secret", Optional.empty())),
                Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        400 | ExpiredToken          | have expired: sign in again
        400 | InvalidToken          | renew AWS_SESSION_TOKEN
        403 | RequestTimeTooSkewed  | clock is wrong
        403 | AccessDenied          | may also be missing: S3 says so only to those who have s3:ListBucket
        403 | SignatureDoesNotMatch | check AWS_ACCESS_KEY_ID
        400 | KMS.DisabledException | check that the key is enabled
        400 | InvalidRequest        | --s3-region (us-east-1)
        """)
    void eachRefusalHasItsOwnAdvice(int status, String code, String advice) {
        s3.refuse(path, status, code);

        assertThatThrownBy(() -> store.read(path))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll(code, advice);
        assertThatThrownBy(() -> store.version(path)).as("a HEAD").hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource({"200, 10, Premature EOF", "307, 4, S3 answered 307"})
    void neitherPartOfAnObjectNorARedirectIsTakenForTheObject(int status, int length, String cause) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    exchange.getResponseHeaders()
                            .set("Location", s3.settings().address() + path.substring("s3:/".length()));
                    exchange.sendResponseHeaders(status, length);
                    exchange.getResponseBody().write("0123".getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    exchange.getResponseBody().close();
                });
        server.start();
        try {
            assertThatThrownBy(() -> new ObjectStore(at(server.getAddress().getPort())).read(path))
                    .isInstanceOf(EnvironmentException.class)
                    .hasMessageContaining(cause);
            assertThat(s3.requests()).isEmpty();
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aStoreThatNeverAnswersIsTriedTwiceAndThenNotForEachFile() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            ObjectStore impatient = new ObjectStore(at(mute.getLocalPort()), Path.of(""), Duration.ofMillis(50));

            for (String file : List.of("s3://b/1", "s3://b/2", "s3://b/3", "s3://other/1")) {
                assertThatThrownBy(() -> impatient.read(file))
                        .isInstanceOf(EnvironmentException.class)
                        .hasMessageContaining("takes connections, but twice gave no answer within 50 ms");
            }

            mute.setSoTimeout(100);
            for (int twoForEachBucket = 0; twoForEachBucket < 4; twoForEachBucket++) {
                mute.accept().close();
            }
            assertThatThrownBy(mute::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aBucketThatAnswersOtherRequestsIsNotGivenUp() {
        SilentBuckets silent = new SilentBuckets(Duration.ofSeconds(1));
        long began = System.nanoTime() - 1;
        silent.answered("b");

        assertThat(silent.giveUp("b", began)).hasMessageContaining("no answer");
        assertThatNoException().isThrownBy(() -> silent.throwIfSilent("b"));
    }

    @Test
    void memoryThatRunsOutInsideAParserIsNoDamage() {
        assertThatThrownBy(() -> StoredTable.decoding(path, () -> {
                    throw new IOException(new OutOfMemoryError());
                }))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("-Xmx");
    }

    private S3Settings at(int port) {
        return new S3Settings(
                Optional.of(URI.create("http://127.0.0.1:" + port)),
                "us-east-1",
                s3.settings().keys(),
                Optional.empty());
    }

    @Test
    void deletingAFolderGoesOnAfterAFailureAndNamesNoPartition() {
        HandmadeTable table = s3.newTable(2);
        for (String partition : List.of("a", "b-MARKER", "c")) {
            table.write("s3://memory/copy/" + partition, new byte[1]);
        }
        s3.refuse("s3://memory/copy/b", 403, "AccessDenied");

        assertThatThrownBy(() -> store.deleteFolder("s3://memory/copy"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("Cannot delete 1 file under s3://memory/copy", "403")
                .hasMessageNotContaining("MARKER");
        assertThat(s3.requests()).contains("DELETE s3://memory/copy/a", "DELETE s3://memory/copy/c");
    }
}

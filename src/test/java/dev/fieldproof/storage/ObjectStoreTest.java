package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.testing.MemoryS3;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.http.SdkHttpFullRequest;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        lake    | eu-west-1  | https://lake.s3.eu-west-1.amazonaws.com/day%3D1/a%20b
        my.lake | eu-west-1  | https://s3.eu-west-1.amazonaws.com/my.lake/day%3D1/a%20b
        lake    | cn-north-1 | https://lake.s3.cn-north-1.amazonaws.com.cn/day%3D1/a%20b
        """)
    void aRequestToAmazonIsAddressedAndSignedOnTheSamePath(String bucket, String region, String url) {
        S3Signing signing = new S3Signing(
                new S3Settings(Optional.empty(), region, s3.settings().keys(), Optional.empty()));
        SdkHttpRequest signed = signing.sign(
                new S3Path(bucket, "day=1/a b"), SdkHttpFullRequest.builder().method(SdkHttpMethod.GET));
        assertThat(signed.getUri()).hasToString(url);
        assertThat(signed.firstMatchingHeader("Authorization").orElseThrow())
                .contains("memory-access/", "/" + region + "/s3/aws4_request");
    }
}

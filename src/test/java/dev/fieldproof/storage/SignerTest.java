package dev.fieldproof.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** A wrong signature would only show as slowness, because the SDK would take over. */
class SignerTest {
    private static final String PATH = "/bucket/day%3D1/a%20b.parquet";

    @Test
    void signsAsTheSdkDoesWhileTimePassesAndCredentialsChange() {
        Signer signer = new Signer("eu-west-1", "127.0.0.1:9000");
        for (String time : List.of("2026-03-01T23:59:59Z", "2026-03-02T00:00:00Z")) {
            for (AwsCredentials keys :
                    List.of(AwsBasicCredentials.create("a", "s"), AwsSessionCredentials.create("b", "t", "token"))) {
                Map<String, String> headers = new HashMap<>();
                signer.sign("GET", PATH, keys, Instant.parse(time), headers::put);
                assertThat(headers).containsEntry("Authorization", bySdk(keys, Instant.parse(time)));
            }
        }
    }

    private static String bySdk(AwsCredentials keys, Instant now) {
        return AwsV4HttpSigner.create()
                .sign(request -> request.identity(keys)
                        .request(SdkHttpRequest.builder()
                                .method(SdkHttpMethod.GET)
                                .uri(URI.create("http://127.0.0.1:9000" + PATH))
                                .build())
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, "eu-west-1")
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.SIGNING_CLOCK, Clock.fixed(now, ZoneOffset.UTC)))
                .request()
                .firstMatchingHeader("Authorization")
                .orElseThrow();
    }
}

package dev.fieldproof.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.testing.Minio;
import dev.fieldproof.testing.SecureTrino;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The tests of safety prove nothing unless these fixtures really refuse. */
@Tag("extended")
class FixturesIT {
    @Test
    void secureTrinoWantsAValidToken() throws Exception {
        try (SecureTrino trino = SecureTrino.start()) {
            Endpoint valid = trino.endpoint();
            Map<String, String> properties = new HashMap<>(valid.properties());
            properties.remove("accessToken");
            Endpoint anonymous = new Endpoint(
                    Endpoint.Kind.SHARED,
                    valid.jdbcUrl(),
                    properties,
                    "lake",
                    valid.warehouse(),
                    valid.s3(),
                    valid.checkTimeout(),
                    Optional.empty());

            assertThat(Checks.value(valid, "SELECT current_user")).isEqualTo(SecureTrino.USER);
            assertThatThrownBy(() -> Checks.value(anonymous, "SELECT 1")).hasMessageContaining("Authentication failed");
        }
    }

    @Test
    void minioGivesKeysThatCannotWrite() throws Exception {
        try (Minio minio = Minio.start()) {
            S3Settings settings = minio.readOnly();
            S3Settings.Keys keys = settings.keys().orElseThrow();
            try (S3Client s3 = S3Client.builder()
                    .endpointOverride(settings.endpoint().orElseThrow())
                    .forcePathStyle(true)
                    .region(Region.of(settings.region()))
                    .credentialsProvider(() -> AwsSessionCredentials.create(
                            keys.accessKey(),
                            keys.secretKey(),
                            keys.sessionToken().orElseThrow()))
                    .build()) {
                assertThat(s3.listObjectsV2(request -> request.bucket(minio.bucket()))
                                .contents())
                        .isEmpty();
                assertThatThrownBy(() -> s3.putObject(
                                request -> request.bucket(minio.bucket()).key("a"), RequestBody.empty()))
                        .hasMessageContaining("Access Denied");
            }
        }
    }
}

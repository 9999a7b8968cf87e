package dev.fieldproof.storage;

import com.google.common.base.Strings;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Words;
import java.net.URI;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds the SDK's client, and explains its failures in terms of Fieldproof's settings. */
final class S3Clients {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    static final Duration READ_TIMEOUT = Duration.ofSeconds(30);

    private static final int ATTEMPTS = 5;

    private S3Clients() {}

    static S3Client create(S3Settings settings) {
        S3ClientBuilder builder = S3Client.builder()
                .region(Region.of(settings.region()))
                .credentialsProvider(credentials(settings))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(READ_TIMEOUT))
                // Stores other than Amazon's often lack the newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .overrideConfiguration(
                        client -> client.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .circuitBreakerEnabled(false)
                                .build()));
        settings.endpoint()
                .ifPresent(endpoint -> builder.endpointOverride(endpoint).forcePathStyle(true));
        return builder.build();
    }

    static AwsCredentialsProvider credentials(S3Settings settings) {
        if (settings.keys().isPresent()) {
            S3Settings.Keys keys = settings.keys().get();
            return StaticCredentialsProvider.create(
                    keys.sessionToken().isPresent()
                            ? AwsSessionCredentials.create(
                                    keys.accessKey(),
                                    keys.secretKey(),
                                    keys.sessionToken().get())
                            : AwsBasicCredentials.create(keys.accessKey(), keys.secretKey()));
        }
        return settings.profile().isPresent()
                ? ProfileCredentialsProvider.create(settings.profile().get())
                : DefaultCredentialsProvider.builder().build();
    }

    static String reason(Exception failure) {
        if (failure instanceof AwsServiceException answer) {
            String code = answer.awsErrorDetails() == null
                    ? null
                    : answer.awsErrorDetails().errorCode();
            return "S3 answered " + answer.statusCode() + (code == null ? "" : " " + code);
        }
        return lacksCredentials(failure) ? "no AWS credentials were found" : Words.reason(failure);
    }

    static String advice(Exception failure, S3Settings settings) {
        int status = failure instanceof AwsServiceException answer ? answer.statusCode() : 0;
        if (status == 401 || status == 403 || lacksCredentials(failure)) {
            return "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or --aws-profile, and what they may access";
        }
        if (status == 429 || status >= 500) {
            return "the store is busy or failing, and " + ATTEMPTS + " attempts did not help";
        }
        return "check --s3-endpoint (" + settings.endpoint().map(URI::toString).orElse("not set")
                + ") and --s3-region (" + settings.region() + ")";
    }

    private static boolean lacksCredentials(Exception failure) {
        String message = Strings.nullToEmpty(failure.getMessage());
        return message.contains("Unable to load credentials") || message.contains("contained no credentials");
    }
}

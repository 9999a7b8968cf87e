package dev.fieldproof.storage;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Words;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;

/** Finds the credentials that are in force now: the settings' keys, or else those of a profile or of the SDK's chain. */
public final class S3Credentials {
    /** By profile. A provider caches temporary credentials and renews them. */
    private final Map<Optional<String>, AwsCredentialsProvider> providers = new ConcurrentHashMap<>();

    /** @param bucket is named in the error */
    AwsCredentials resolve(S3Settings settings, String bucket) {
        if (settings.keys().isPresent()) {
            return fromKeys(settings.keys().get());
        }
        try {
            return providers
                    .computeIfAbsent(settings.profile(), S3Credentials::provider)
                    .resolveCredentials();
        } catch (SdkException | IllegalStateException | IllegalArgumentException | UncheckedIOException e) {
            String problem = settings.profile()
                    .map(profile -> "the AWS profile " + profile + " gives no credentials (" + Words.reason(e)
                            + "); check --aws-profile, or sign in again with `aws login` or `aws sso login`")
                    .orElse("no AWS credentials were found; sign in with `aws login` or `aws sso login`, or "
                            + S3Advice.CHECK_KEYS);
            throw new EnvironmentException("Cannot use the bucket " + bucket + ": " + problem, e);
        }
    }

    static S3Settings.Keys toKeys(AwsCredentials credentials) {
        Optional<String> token = credentials instanceof AwsSessionCredentials session
                ? Optional.of(session.sessionToken())
                : Optional.empty();
        return new S3Settings.Keys(credentials.accessKeyId(), credentials.secretAccessKey(), token);
    }

    public static AwsCredentials fromKeys(S3Settings.Keys keys) {
        return keys.sessionToken().isPresent()
                ? AwsSessionCredentials.create(
                        keys.accessKey(), keys.secretKey(), keys.sessionToken().get())
                : AwsBasicCredentials.create(keys.accessKey(), keys.secretKey());
    }

    public static AwsCredentialsProvider provider(Optional<String> profile) {
        return profile.isPresent()
                ? ProfileCredentialsProvider.create(profile.get())
                : DefaultCredentialsProvider.builder().build();
    }
}

package dev.fieldproof.storage;

import static java.util.Objects.requireNonNullElseGet;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.S3Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.http.HttpStatusFamily;
import software.amazon.awssdk.http.SdkHttpFullRequest;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.protocols.query.unmarshall.XmlDomParser;
import software.amazon.awssdk.protocols.query.unmarshall.XmlElement;
import software.amazon.awssdk.retries.api.AcquireInitialTokenRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenResponse;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.retries.api.RetryToken;
import software.amazon.awssdk.retries.api.TokenAcquisitionFailedException;

/**
 * Carries every request to S3, with the SDK's signer and retry strategy. The SDK's {@code S3Client} is made of the
 * same parts, but spends three times as long on each request, which an audit cannot afford.
 */
final class S3Http {
    static final int ATTEMPTS = 5;

    /** A second connection tells a request that was lost from a store that hangs. */
    private static final int SILENT_ATTEMPTS = 2;

    private final SilentBuckets silent;
    private final S3Signing signing;
    private final RequestLimit limit;
    private final RetryStrategy retries = AwsRetryStrategy.standardRetryStrategy().toBuilder()
            .maxAttempts(ATTEMPTS)
            .circuitBreakerEnabled(false)
            .build();

    @SuppressWarnings("ArrayRecordComponent")
    record Response(ObjectStore.Version version, byte[] body) {
        XmlElement xml() {
            return XmlDomParser.parse(new ByteArrayInputStream(body));
        }
    }

    S3Http(S3Settings settings, RequestLimit limit, SilentBuckets silent) {
        this.silent = silent;
        this.limit = limit;
        this.signing = new S3Signing(settings);
    }

    /** @throws AwsServiceException if the last answer was no success */
    Response send(S3Path object, SdkHttpFullRequest.Builder request) throws IOException {
        RetryToken token = retries.acquireInitialToken(AcquireInitialTokenRequest.create("s3"))
                .token();
        long began = System.nanoTime();
        int unanswered = 0;
        while (true) {
            silent.throwIfSilent(object.bucket());
            try {
                return withinLimit(object, request);
            } catch (IOException | UncheckedIOException | AwsServiceException failure) {
                if (S3Errors.isProxyRefusal(failure)) {
                    throw failure;
                }
                if (S3Errors.isReadTimeout(failure) && ++unanswered == SILENT_ATTEMPTS) {
                    throw silent.giveUp(object.bucket(), began);
                }
                try {
                    RefreshRetryTokenResponse retry = retries.refreshRetryToken(RefreshRetryTokenRequest.builder()
                            .token(token)
                            .failure(failure)
                            .build());
                    token = retry.token();
                    Thread.sleep(retry.delay());
                } catch (TokenAcquisitionFailedException _) {
                    throw failure;
                } catch (InterruptedException _) {
                    throw new Cancelled();
                }
            }
        }
    }

    private Response withinLimit(S3Path object, SdkHttpFullRequest.Builder request) throws IOException {
        try (RequestLimit.Slot slot = limit.acquire()) {
            try {
                return attempt(object, request);
            } catch (AwsServiceException refusal) {
                if (refusal.statusCode() == HttpStatusCode.SERVICE_UNAVAILABLE || refusal.isThrottlingException()) {
                    slot.throttled();
                }
                throw refusal;
            }
        }
    }

    private Response attempt(S3Path object, SdkHttpFullRequest.Builder request) throws IOException {
        Cancelled.throwIfInterrupted();
        HttpURLConnection answer = ask(signing.sign(object, request), request.contentStreamProvider());
        int status = answer.getResponseCode();
        silent.answered(object.bucket());
        try (InputStream in = status < HttpStatusCode.BAD_REQUEST
                ? answer.getInputStream()
                : requireNonNullElseGet(answer.getErrorStream(), InputStream::nullInputStream)) {
            byte[] bytes = ObjectStore.readBounded(in, object.toString());
            if (HttpStatusFamily.of(status) != HttpStatusFamily.SUCCESSFUL) {
                throw S3Errors.refusal(status, bytes);
            }
            long size = Optional.ofNullable(answer.getHeaderField("Content-Range"))
                    .map(range -> Long.parseLong(range.substring(range.indexOf('/') + 1)))
                    .orElse(Math.max(answer.getContentLengthLong(), bytes.length));
            return new Response(
                    ObjectStore.Version.of(size, Optional.ofNullable(answer.getHeaderField("ETag"))), bytes);
        }
    }

    private HttpURLConnection ask(SdkHttpRequest request, @Nullable ContentStreamProvider body) throws IOException {
        HttpURLConnection connection = AwsHttp.open(request.getUri(), silent.readTimeout());
        connection.setRequestMethod(request.method().name());
        connection.setInstanceFollowRedirects(false);
        request.forEachHeader((name, values) -> connection.setRequestProperty(name, String.join(",", values)));
        if (body != null) {
            connection.setDoOutput(true);
            request.firstMatchingHeader("Content-Length")
                    .map(Long::valueOf)
                    .ifPresent(connection::setFixedLengthStreamingMode);
            try (OutputStream out = connection.getOutputStream()) {
                body.newStream().transferTo(out);
            }
        }
        return connection;
    }

    S3Settings access(S3Path object) {
        return signing.access(object);
    }
}

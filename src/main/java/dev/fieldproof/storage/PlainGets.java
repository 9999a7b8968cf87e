package dev.fieldproof.storage;

import com.google.common.base.Strings;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.fieldproof.base.S3Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;

/**
 * The usual GET without the SDK, which spends several times longer on a request than a nearby store takes to answer
 * it. Whatever is not a plain success is left to the SDK, which retries, and whose errors are the ones reported.
 */
final class PlainGets {
    private static final Escaper KEY = new PercentEscaper("-_.~/", false);

    private final String origin;
    private final String prefix;
    private final Signer signer;
    private final AwsCredentialsProvider credentials;

    private PlainGets(URI endpoint, String region, AwsCredentialsProvider credentials) {
        int usualPort = "https".equals(endpoint.getScheme()) ? 443 : 80;
        String host = endpoint.getHost()
                + (endpoint.getPort() < 0 || endpoint.getPort() == usualPort ? "" : ":" + endpoint.getPort());
        this.origin = endpoint.getScheme() + "://" + host;
        this.prefix = Strings.nullToEmpty(endpoint.getRawPath()).replaceFirst("/+$", "");
        this.signer = new Signer(region, host);
        this.credentials = credentials;
    }

    /** Amazon's own endpoints, and the way through a proxy, are known only to the SDK. */
    static Optional<PlainGets> of(S3Settings settings) {
        return settings.endpoint()
                .filter(endpoint -> endpoint.getHost() != null && !isProxied(endpoint))
                .map(endpoint -> new PlainGets(endpoint, settings.region(), S3Clients.credentials(settings)));
    }

    private static boolean isProxied(URI endpoint) {
        ProxyConfiguration proxy = ProxyConfiguration.builder().build();
        return proxy.host() != null && proxy.nonProxyHosts().stream().noneMatch(endpoint.getHost()::matches);
    }

    /** @param range as it follows {@code bytes=}; empty for the whole object */
    Optional<ObjectStore.Slice> get(S3Path object, Optional<String> range, int maxBytes) {
        String path = prefix + "/" + object.bucket() + "/" + KEY.escape(object.key());
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(origin + path).toURL().openConnection();
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout((int) S3Clients.CONNECT_TIMEOUT.toMillis());
            http.setReadTimeout((int) S3Clients.READ_TIMEOUT.toMillis());
            range.ifPresent(bytes -> http.setRequestProperty("Range", "bytes=" + bytes));
            signer.sign(path, credentials.resolveCredentials(), Instant.now(), http::setRequestProperty);
            int expected = range.isPresent() ? HttpURLConnection.HTTP_PARTIAL : HttpURLConnection.HTTP_OK;
            long length = http.getResponseCode() == expected ? http.getContentLengthLong() : -1;
            if (length < 0 || length > maxBytes) {
                http.disconnect();
                return Optional.empty();
            }
            byte[] bytes = new byte[(int) length];
            try (InputStream body = http.getInputStream()) {
                return body.readNBytes(bytes, 0, bytes.length) == length
                        ? Optional.of(ObjectStore.Slice.of(
                                bytes, http.getHeaderField("Content-Range"), http.getHeaderField("ETag")))
                        : Optional.empty();
            }
        } catch (IOException | IllegalArgumentException leftToTheSdk) {
            return Optional.empty();
        }
    }
}

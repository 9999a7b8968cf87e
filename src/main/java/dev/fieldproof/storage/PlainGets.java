package dev.fieldproof.storage;

import com.google.common.base.Strings;
import com.google.common.escape.Escaper;
import com.google.common.io.ByteStreams;
import com.google.common.net.PercentEscaper;
import dev.fieldproof.base.S3Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;

/**
 * The usual GET and HEAD without the SDK, which spends several times longer on a request than a nearby store takes to answer
 * it. Whatever is not a plain success is left to the SDK, which retries, and whose errors are the ones reported.
 */
final class PlainGets implements AutoCloseable {
    private static final Escaper KEY = new PercentEscaper("-_.~/", false);
    /** A connection that has been idle for longer may have been dropped on the way without a word. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(15);

    private final String host;
    private final int port;
    private final boolean secure;
    private final String authority;
    private final String prefix;
    private final Signer signer;
    private final AwsCredentialsProvider credentials;
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

    private record Idle(HttpClientConnection connection, long since) {}

    private PlainGets(URI endpoint, String region, AwsCredentialsProvider credentials) {
        this.secure = "https".equalsIgnoreCase(endpoint.getScheme());
        int usualPort = secure ? 443 : 80;
        this.host = endpoint.getHost();
        this.port = endpoint.getPort() < 0 ? usualPort : endpoint.getPort();
        this.authority = port == usualPort ? host : host + ":" + port;
        this.prefix = Strings.nullToEmpty(endpoint.getRawPath()).replaceFirst("/+$", "");
        this.signer = new Signer(region, authority);
        this.credentials = credentials;
    }

    /** Amazon's own endpoints, and the way through a proxy, are known only to the SDK. */
    static Optional<PlainGets> of(S3Settings settings) {
        return settings.endpoint()
                .filter(endpoint -> endpoint.getHost() != null && !isProxied(endpoint))
                .map(endpoint -> new PlainGets(endpoint, settings.region(), S3Clients.credentials(settings)));
    }

    private static boolean isProxied(URI endpoint) {
        ProxyConfiguration proxy =
                ProxyConfiguration.builder().scheme(endpoint.getScheme()).build();
        return proxy.host() != null && proxy.nonProxyHosts().stream().noneMatch(endpoint.getHost()::matches);
    }

    /** @param range as it follows {@code bytes=}; empty for the whole object */
    Optional<ObjectStore.Slice> get(S3Path object, Optional<String> range) {
        ClassicHttpRequest request = request("GET", object);
        range.ifPresent(bytes -> request.addHeader("Range", "bytes=" + bytes));
        return send(request, range.isPresent() ? HttpStatus.SC_PARTIAL_CONTENT : HttpStatus.SC_OK);
    }

    Optional<ObjectStore.Version> head(S3Path object) {
        return send(request("HEAD", object), HttpStatus.SC_OK).map(ObjectStore.Slice::version);
    }

    private Optional<ObjectStore.Slice> send(ClassicHttpRequest request, int success) {
        try {
            return send(connection(), request, success);
        } catch (IOException | HttpException | NumberFormatException leftToTheSdk) {
            return Optional.empty();
        }
    }

    private ClassicHttpRequest request(String method, S3Path object) {
        String path = prefix + "/" + object.bucket() + "/" + KEY.escape(object.key());
        ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, null, path);
        request.addHeader("Host", authority);
        signer.sign(method, path, credentials.resolveCredentials(), Instant.now(), request::addHeader);
        return request;
    }

    private Optional<ObjectStore.Slice> send(HttpClientConnection connection, ClassicHttpRequest request, int success)
            throws IOException, HttpException {
        boolean reusable = false;
        try {
            connection.sendRequestHeader(request);
            connection.flush();
            ClassicHttpResponse response = connection.receiveResponseHeader();
            String length = header(response, "Content-Length");
            if (response.getCode() != success || length == null) {
                return Optional.empty();
            }
            long size = Long.parseLong(length);
            String etag = header(response, "ETag");
            ObjectStore.Slice slice;
            if (request.getMethod().equals("HEAD")) {
                slice = new ObjectStore.Slice(
                        ByteBuffer.allocate(0), new ObjectStore.Version(size, ObjectStore.etag(etag)));
            } else if (size < 0 || size > ObjectStore.MAX_BYTES) {
                return Optional.empty();
            } else {
                connection.receiveResponseEntity(response);
                byte[] bytes = new byte[(int) size];
                ByteStreams.readFully(response.getEntity().getContent(), bytes);
                slice = ObjectStore.Slice.of(bytes, header(response, "Content-Range"), etag);
            }
            reusable = !"close".equalsIgnoreCase(header(response, "Connection"));
            return Optional.of(slice);
        } finally {
            if (reusable) {
                idle.push(new Idle(connection, System.nanoTime()));
            } else {
                connection.close(CloseMode.IMMEDIATE);
            }
        }
    }

    private static @Nullable String header(ClassicHttpResponse response, String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    private HttpClientConnection connection() throws IOException {
        for (Idle last = idle.poll(); last != null; last = idle.poll()) {
            if (System.nanoTime() - last.since() < MAX_IDLE.toNanos()) {
                return last.connection();
            }
            last.connection().close(CloseMode.IMMEDIATE);
        }
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(host, port), (int) S3Clients.CONNECT_TIMEOUT.toMillis());
            socket.setSoTimeout((int) S3Clients.READ_TIMEOUT.toMillis());
            socket.setTcpNoDelay(true);
            DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
            connection.bind(secure ? withTls(socket) : socket);
            return connection;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private Socket withTls(Socket plain) throws IOException {
        SSLSocket socket =
                (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault()).createSocket(plain, host, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        // A bare TLS socket accepts a trusted certificate for any host.
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    @Override
    public void close() {
        idle.forEach(unused -> unused.connection().close(CloseMode.IMMEDIATE));
        idle.clear();
    }
}

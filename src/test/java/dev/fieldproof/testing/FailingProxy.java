package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes HTTP requests on to a server on loopback. It counts those that start with a prefix, and can answer one of them
 * itself, with an error. The requests are not altered, so their signatures stay valid.
 */
public final class FailingProxy implements AutoCloseable {
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

    public record Answer(int status, String contentType, String body) {}

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final String prefix;
    private final List<String> requests = new ArrayList<>();
    private final AtomicLong fetched = new AtomicLong();
    private Map<Integer, Answer> failures = Map.of();

    /** @param prefix of the request line, such as {@code POST /v1/statement} */
    public FailingProxy(int port, String prefix) throws IOException {
        this.prefix = prefix;
        threads.execute(() -> accept(port));
    }

    public String authority() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Counts from zero again, and fails the requests that have these numbers. */
    public synchronized void reset(Map<Integer, Answer> failures) {
        this.failures = Map.copyOf(failures);
        requests.clear();
    }

    /** The first line and the body of each request that was counted. */
    public synchronized List<String> requests() {
        return List.copyOf(requests);
    }

    /** The bytes of all of the server's answers. */
    public long fetched() {
        return fetched.get();
    }

    private synchronized Optional<Answer> failureOf(String request) {
        if (!request.startsWith(prefix)) {
            return Optional.empty();
        }
        requests.add(request);
        return Optional.ofNullable(failures.get(requests.size() - 1));
    }

    private void accept(int port) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                threads.execute(() -> passRequests(client, server));
                threads.execute(() -> passAnswers(server, client));
            }
        } catch (IOException _) {
            // The proxy was closed.
        }
    }

    private void passRequests(Socket client, Socket server) {
        try (client;
                server) {
            InputStream in = new BufferedInputStream(client.getInputStream());
            while (true) {
                String head = head(in);
                Matcher length = CONTENT_LENGTH.matcher(head);
                byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
                Optional<Answer> failure =
                        failureOf(head.substring(0, head.indexOf('\r')) + " " + new String(body, UTF_8));
                if (failure.isPresent()) {
                    send(failure.get(), client);
                    return;
                }
                server.getOutputStream().write(Bytes.concat(head.getBytes(ISO_8859_1), body));
            }
        } catch (IOException _) {
            // One side has ended the connection.
        }
    }

    private void passAnswers(Socket server, Socket client) {
        try (server;
                client) {
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = server.getInputStream().read(buffer)) > 0; ) {
                fetched.addAndGet(length);
                client.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException _) {
            // The other direction has ended the connection.
        }
    }

    /** A request's first line and headers. */
    static String head(InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf("\r\n\r\n", text.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            text.append((char) next);
        }
        return text.toString();
    }

    private static void send(Answer answer, Socket client) throws IOException {
        byte[] body = answer.body().getBytes(UTF_8);
        String head = "HTTP/1.1 %d Failed\r\nContent-Type: %s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
                .formatted(answer.status(), answer.contentType(), body.length);
        client.getOutputStream().write(Bytes.concat(head.getBytes(ISO_8859_1), body));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}

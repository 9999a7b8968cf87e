package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An HTTP proxy on loopback that wants a password. It alone knows the made-up hosts, each of which is a port of
 * loopback, and it goes nowhere else. It ends a tunnel's TLS itself, so a plain server will do for {@code https}.
 */
public final class ForwardProxy implements AutoCloseable {
    public static final String PASSWORD = "p@ss:w/rd+1";
    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString(("ada:" + PASSWORD).getBytes(UTF_8));

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, Integer> ports = new ConcurrentHashMap<>();
    private final Set<String> passed = ConcurrentHashMap.newKeySet();
    private final AtomicInteger connections = new AtomicInteger();

    public ForwardProxy() throws IOException {
        threads.execute(this::accept);
    }

    /** With its user and password. */
    public String url() {
        return "http://ada:p%40ss%3Aw%2Frd+1@" + authority();
    }

    public String authority() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Leads this host, at any port, to the server of this URL. */
    public void map(String host, Object server) {
        ports.put(host, URI.create(server.toString().replace("jdbc:", "")).getPort());
    }

    /** The scheme and host of each request that had the password. */
    public Set<String> passed() {
        return Set.copyOf(passed);
    }

    public int connections() {
        return connections.get();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                connections.incrementAndGet();
                threads.execute(() -> serve(client));
            }
        } catch (IOException _) {
            // The proxy was closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            List<String> head = head(client.getInputStream());
            if (head.stream().noneMatch(("Proxy-Authorization: " + LOGIN)::equalsIgnoreCase)) {
                refuse(client, "407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm=\"test\"");
                return;
            }
            boolean tunnel = head.getFirst().startsWith("CONNECT ");
            URI target = URI.create((tunnel ? "https://" : "") + head.getFirst().split(" ")[1]);
            passed.add(target.getScheme() + "://" + target.getHost());
            Integer port = ports.get(target.getHost());
            if (port == null) {
                refuse(client, "502 Bad Gateway");
                return;
            }
            try (Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
                if (tunnel) {
                    send(client, "HTTP/1.1 200 OK\r\n\r\n");
                    join(TestTls.shared().server().getSocketFactory().createSocket(client, null, true), server);
                } else {
                    send(server, forwarded(head));
                    join(client, server);
                }
            }
        } catch (IOException _) {
            // One side has ended the connection.
        }
    }

    private static String forwarded(List<String> head) {
        StringBuilder text = new StringBuilder(head.getFirst().replaceFirst(" http://[^/]+", " "));
        head.stream()
                .skip(1)
                .filter(header -> !header.matches("(?i)(proxy-.*|connection|upgrade):.*"))
                .forEach(header -> text.append("\r\n").append(header));
        return text + "\r\nConnection: close\r\n\r\n";
    }

    private void join(Socket client, Socket server) throws IOException {
        threads.execute(() -> {
            try (server) {
                client.getInputStream().transferTo(server.getOutputStream());
            } catch (IOException _) {
                // The other direction has ended the connection.
            }
        });
        server.getInputStream().transferTo(client.getOutputStream());
    }

    private static List<String> head(InputStream in) throws IOException {
        return FailingProxy.head(in).strip().lines().toList();
    }

    /** It reads on, because closing on an unread body would reset the connection before the answer is seen. */
    private static void refuse(Socket client, String status) throws IOException {
        send(client, "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        client.shutdownOutput();
        client.getInputStream().readAllBytes();
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}

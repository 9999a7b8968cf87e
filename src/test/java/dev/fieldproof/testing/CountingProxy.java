package dev.fieldproof.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Passes connections on to a server on loopback, and counts the bytes that come back. */
public final class CountingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicLong fetched = new AtomicLong();

    public CountingProxy(int port) throws IOException {
        threads.execute(() -> accept(port));
    }

    public URI uri() {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort());
    }

    public long fetched() {
        return fetched.get();
    }

    private void accept(int port) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.execute(() -> pump(client, server, new AtomicLong()));
                threads.execute(() -> pump(server, client, fetched));
            }
        } catch (IOException _) {
            // The proxy was closed.
        }
    }

    private static void pump(Socket from, Socket to, AtomicLong count) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                count.addAndGet(length);
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException _) {
            // The other direction has ended the connection.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}

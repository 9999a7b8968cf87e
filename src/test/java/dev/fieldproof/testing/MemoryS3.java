package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fieldproof.base.S3Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Serves handmade tables on loopback as S3 would, notes each request, and refuses those that a test chooses. */
public final class MemoryS3 implements AutoCloseable {
    private static final String ARCHIVED = "InvalidObjectState";

    private final ListedFileIO io = new ListedFileIO();
    private final HttpServer server;
    private final Queue<String> requests = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private final Map<String, Queue<Integer>> refusals = new ConcurrentHashMap<>();

    private final Map<String, Refusal> lasting = new ConcurrentHashMap<>();

    private final Set<String> accessKeys = ConcurrentHashMap.newKeySet();

    private final Multiset<String> cuts = ConcurrentHashMultiset.create();

    private final Queue<Map.Entry<String, Range<Integer>>> served = new java.util.concurrent.ConcurrentLinkedQueue<>();

    private volatile Optional<String> region = Optional.empty();
    private volatile boolean requesterPays;
    private volatile boolean listingDenied;

    private record Refusal(int status, String code, String message) {}

    public MemoryS3() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    public S3Settings settings() {
        return new S3Settings(
                Optional.of(URI.create("http://127.0.0.1:" + server.getAddress().getPort())),
                "us-east-1",
                Optional.of(new S3Settings.Keys("memory-access", "memory-secret", Optional.empty())),
                Optional.empty());
    }

    public HandmadeTable newTable(int formatVersion) {
        return new HandmadeTable(io, "s3://memory", formatVersion);
    }

    public HandmadeTable newTable(String folder, int formatVersion) {
        return new HandmadeTable(io, "s3://memory/" + folder, formatVersion);
    }

    /** Ends the next downloads of this object halfway. */
    public void cutShort(String path, int times) {
        cuts.setCount(path, times);
    }

    /** Answers the next requests for this object with a status of failure. */
    public void refuse(String path, int status, int times) {
        refusals.put(path, new ArrayDeque<>(Collections.nCopies(times, status)));
    }

    /** Answers every request for the objects that start with this path with one of S3's errors. */
    public void refuse(String prefix, int status, String code) {
        refuse(prefix, status, code, "");
    }

    public void refuse(String prefix, int status, String code, String message) {
        lasting.put(prefix, new Refusal(status, code, message));
    }

    /** Refuses to GET these objects, as after a lifecycle rule has moved them to Glacier. A HEAD still succeeds. */
    public void archive(String prefix) {
        refuse(prefix, 403, ARCHIVED, "The operation is not valid for the object's storage class");
    }

    /** Redirects every request that is signed for another region. */
    public void moveTo(String bucketRegion) {
        region = Optional.of(bucketRegion);
    }

    /** Denies every request that does not have a signed header in which it agrees to pay. */
    public void makeRequesterPay() {
        requesterPays = true;
    }

    /** Each as its method and its object, and then {@code ranged} if it was. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** The bytes of this object that were sent. */
    public RangeSet<Integer> served(String path) {
        RangeSet<Integer> ranges = TreeRangeSet.create();
        served.stream().filter(part -> part.getKey().equals(path)).forEach(part -> ranges.add(part.getValue()));
        return ranges;
    }

    public void denyListing() {
        listingDenied = true;
    }

    /** Those that requests were signed with. */
    public Set<String> accessKeys() {
        return Set.copyOf(accessKeys);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = path(exchange);
            String range = exchange.getRequestHeaders().getFirst("Range");
            requests.add(exchange.getRequestMethod() + " " + path + (range == null ? "" : " ranged"));
            accessKeys.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                    .replaceFirst(".*Credential=([^/]*).*", "$1"));
            Refusal error = refusal(exchange, path);
            if (error != null) {
                exchange.getRequestBody().readAllBytes();
                boolean head = exchange.getRequestMethod().equals("HEAD");
                exchange.sendResponseHeaders(error.status(), head ? -1 : 0);
                if (!head) {
                    exchange.getResponseBody()
                            .write("<Error><Code>%s</Code><Message>%s</Message></Error>"
                                    .formatted(error.code(), error.message())
                                    .getBytes(UTF_8));
                }
                return;
            }
            if (String.valueOf(exchange.getRequestURI().getQuery()).contains("list-type")) {
                list(exchange);
                return;
            }
            Integer refusal = refusals.getOrDefault(path, new ArrayDeque<>()).poll();
            if (refusal != null || !io.fileExists(path)) {
                exchange.sendResponseHeaders(requireNonNullElse(refusal, 404), -1);
                return;
            }
            byte[] bytes = io.read(path);
            exchange.getResponseHeaders().add("ETag", etag(bytes));
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().add("Content-Length", "" + bytes.length);
                exchange.sendResponseHeaders(200, -1);
            } else if (range != null && bytes.length == 0) {
                exchange.sendResponseHeaders(416, -1);
            } else if (cuts.remove(path)) {
                exchange.sendResponseHeaders(200, bytes.length);
                exchange.getResponseBody().write(bytes, 0, bytes.length / 2);
                exchange.getResponseBody().flush();
            } else {
                send(exchange, bytes, range);
            }
        }
    }

    private void list(HttpExchange exchange) throws IOException {
        if (listingDenied) {
            exchange.sendResponseHeaders(403, -1);
            return;
        }
        String prefix = URLDecoder.decode(
                exchange.getRequestURI().getRawQuery().replaceFirst(".*prefix=([^&]*).*", "$1"), UTF_8);
        StringBuilder xml = new StringBuilder("<ListBucketResult>");
        for (String path : io.pathsUnder("s3://memory/" + prefix)) {
            byte[] bytes = io.read(path);
            boolean archived = lasting.entrySet().stream()
                    .anyMatch(refusal -> path.startsWith(refusal.getKey())
                            && refusal.getValue().code().equals(ARCHIVED));
            xml.append("<Contents><Key>%s</Key><Size>%d</Size><ETag>%s</ETag><StorageClass>%s</StorageClass></Contents>"
                    .formatted(
                            path.replaceFirst("s3://memory/", ""),
                            bytes.length,
                            etag(bytes),
                            archived ? "GLACIER" : "STANDARD"));
        }
        send(exchange, xml.append("</ListBucketResult>").toString().getBytes(UTF_8), null);
    }

    private static String etag(byte[] bytes) {
        return '"' + Hashing.murmur3_128().hashBytes(bytes).toString() + '"';
    }

    /** A request in virtual-hosted style has the bucket in its host. */
    private static String path(HttpExchange exchange) {
        boolean virtualHosted = exchange.getRequestHeaders().getFirst("Host").startsWith("memory.");
        return (virtualHosted ? "s3://memory" : "s3:/")
                + exchange.getRequestURI().getPath();
    }

    private Refusal refusal(HttpExchange exchange, String path) {
        String signature = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        if (region.isPresent() && !signature.contains("/" + region.get() + "/s3/")) {
            exchange.getResponseHeaders().add("x-amz-bucket-region", region.get());
            return new Refusal(301, "PermanentRedirect", "");
        }
        boolean pays = "requester".equals(exchange.getRequestHeaders().getFirst("x-amz-request-payer"))
                && signature.contains("x-amz-request-payer");
        if (requesterPays && !pays) {
            return new Refusal(403, "AccessDenied", "Access Denied");
        }
        Refusal chosen =
                Iterables.getFirst(Maps.filterKeys(lasting, path::startsWith).values(), null);
        boolean headOfArchived = chosen != null
                && chosen.code().equals(ARCHIVED)
                && exchange.getRequestMethod().equals("HEAD");
        return headOfArchived ? null : chosen;
    }

    private void send(HttpExchange exchange, byte[] bytes, String range) throws IOException {
        int from = 0;
        int to = bytes.length;
        if (range != null) {
            int start = Integer.parseInt(range.replaceFirst("bytes=(-?\\d+).*", "$1"));
            from = start < 0 ? Math.max(0, bytes.length + start) : start;
            to = start < 0 ? to : Math.min(to, Integer.parseInt(range.replaceFirst(".*-", "")) + 1);
            exchange.getResponseHeaders().add("Content-Range", "bytes %d-%d/%d".formatted(from, to - 1, bytes.length));
        }
        served.add(Map.entry(path(exchange), Range.closedOpen(from, to)));
        exchange.sendResponseHeaders(range == null ? 200 : 206, to - from);
        exchange.getResponseBody().write(bytes, from, to - from);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

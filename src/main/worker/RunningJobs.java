package dev.fieldproof.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.PropertyUtil;

/** The sinks and streams that go on between two requests. A request waits until its rows have arrived, or until its deadline. */
final class RunningJobs {
    private static final Duration POLL = Duration.ofMillis(20);

    /** A warm worker outlives a client that was killed before it could stop its job. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    interface Job {
        /** Throws what has ended the job, if anything has. A sink is also made to commit what it has. */
        void poll();

        /** Returns when the job has ended. */
        void stop();
    }

    private record Running(JsonNode request, Job job, BlockingQueue<List<?>> delivered) {}

    private final Map<String, Running> jobs = new ConcurrentHashMap<>();
    private final WireWriter wire;
    private final BiFunction<JsonNode, BlockingQueue<List<?>>, Job> starter;

    /** @param starter starts a request's job. A stream puts its rows in the queue */
    RunningJobs(WireWriter wire, BiFunction<JsonNode, BlockingQueue<List<?>>, Job> starter) {
        this.wire = wire;
        this.starter = starter;
    }

    ObjectNode advance(JsonNode request) {
        TrialOperations.pointAt(request);
        Running running = jobs.computeIfAbsent(request.path("job").asText(), _ -> start(request));
        boolean sink = request.path("do").asText().equals("sink");
        long atStart = sink
                ? committedRows(request, request.at("/tables/target/metadata").asText())
                : 0;
        Instant deadline = Instant.now().plusSeconds(request.path("seconds").asLong());
        ObjectNode answer = WorkerServer.JSON.createObjectNode();
        while ((sink
                        ? committedRows(request, TrialOperations.metadataFile(request)) - atStart
                        : running.delivered().size())
                < request.path("rows").asInt()) {
            if (Instant.now().isAfter(deadline)) {
                return answer.put("stalled", true);
            }
            running.job().poll();
            LockSupport.parkNanos(POLL.toNanos());
        }
        List<List<?>> rows = new ArrayList<>();
        running.delivered().drainTo(rows);
        return answer.put("metadata", TrialOperations.metadataFile(request)).set("rows", wire.list(rows));
    }

    ObjectNode stop(JsonNode request) {
        Optional.ofNullable(jobs.remove(request.path("job").asText())).ifPresent(running -> {
            running.job().stop();
            TrialOperations.forget(running.request());
        });
        return WorkerServer.JSON.createObjectNode();
    }

    private Running start(JsonNode request) {
        BlockingQueue<List<?>> delivered = new LinkedBlockingQueue<>();
        Running running = new Running(request, starter.apply(request, delivered), delivered);
        CompletableFuture.delayedExecutor(LIFETIME.toSeconds(), TimeUnit.SECONDS)
                .execute(() -> stop(request));
        return running;
    }

    private static long committedRows(JsonNode request, String metadataFile) {
        long rows = 0;
        for (Snapshot snapshot : TableMetadataParser.read(ReadOnlyFileIO.of(request), metadataFile)
                .snapshots()) {
            rows += PropertyUtil.propertyAsLong(snapshot.summary(), SnapshotSummary.ADDED_RECORDS_PROP, 0);
        }
        return rows;
    }
}

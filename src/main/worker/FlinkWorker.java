package dev.fieldproof.worker;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.variant.BinaryVariant;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.flink.CatalogLoader;
import org.apache.iceberg.flink.FlinkCatalog;
import org.jspecify.annotations.Nullable;

/** Runs Flink SQL: batch reads, streaming reads and streaming writes. */
final class FlinkWorker {
    private static final WireWriter WIRE = new WireWriter(FlinkWorker::plain);
    private static final String CATALOG = "fieldproof_files";
    private static final String STREAMING = " /*+ OPTIONS('streaming'='true', 'monitor-interval'='50ms') */";

    /** Where each query's rows go. Flink serializes a job's functions, although they stay in this process. */
    private static final Map<String, Queue<List<?>>> RESULTS = new ConcurrentHashMap<>();

    private static final Map<String, String> SETTINGS = Map.of(
            "execution.target", "fieldproof",
            "parallelism.default", "1",
            "restart-strategy.type", "none",
            "jobmanager.scheduler", "Default",
            // Any other mode would put rows on the disk.
            "execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED",
            "table.local-time-zone", "UTC",
            "table.exec.iceberg.infer-source-parallelism", "false",
            "table.exec.iceberg.expose-split-locality-info", "false");

    private final FlinkCluster cluster;
    private final RunningJobs jobs = new RunningJobs(WIRE, this::start);

    private FlinkWorker(FlinkCluster cluster) {
        this.cluster = cluster;
    }

    static void main() throws Exception {
        ReadOnlyFileIO.warmUp();
        FlinkWorker worker = new FlinkWorker(new FlinkCluster());
        new WorkerServer(
                        worker::answer,
                        failure -> WorkerServer.root(failure).getClass().getSimpleName())
                .serve(EnvironmentInformation.getVersion());
    }

    private ObjectNode answer(JsonNode request) {
        return switch (request.path("do").asText()) {
            case "read" -> read(request);
            case "sink", "stream" -> jobs.advance(request);
            case "stop" -> jobs.stop(request);
            default -> throw new IllegalArgumentException("Unknown request: " + request.path("do"));
        };
    }

    private ObjectNode read(JsonNode request) {
        Queue<List<?>> rows = new ConcurrentLinkedQueue<>();
        query(request, "BATCH", request.path("sql").asText(), rows).await();
        return WorkerServer.JSON.createObjectNode().set("rows", WIRE.list(rows));
    }

    private RunningJobs.Job start(JsonNode request, Queue<List<?>> delivered) {
        if (request.path("do").asText().equals("stream")) {
            return query(request, "STREAMING", "SELECT * FROM target" + STREAMING, delivered);
        }
        StreamExecutionEnvironment environment = environment("STREAMING");
        // Checkpoints are triggered by hand, so the interval is set never to elapse.
        environment.enableCheckpointing(Integer.MAX_VALUE);
        JobClient client = tables(environment, request)
                .executeSql("INSERT INTO target SELECT * FROM `batch`" + STREAMING)
                .getJobClient()
                .orElseThrow();
        return new Job(client, client.getJobExecutionResult(), () -> cluster.checkpoint(client.getJobID()));
    }

    private Job query(JsonNode request, String mode, String sql, Queue<List<?>> rows) {
        StreamExecutionEnvironment environment = environment(mode);
        StreamTableEnvironment tables = tables(environment, request);
        String id = UUID.randomUUID().toString();
        tables.toDataStream(tables.sqlQuery(sql)).map(new Collect(id)).sinkTo(new DiscardingSink<>());
        RESULTS.put(id, rows);
        try {
            JobClient client = environment.executeAsync();
            return new Job(client, client.getJobExecutionResult().whenComplete((_, _) -> RESULTS.remove(id)), () -> {});
        } catch (Exception e) {
            RESULTS.remove(id);
            throw new WorkerServer.JobFailed(e);
        }
    }

    private StreamExecutionEnvironment environment(String mode) {
        Configuration settings = Configuration.fromMap(SETTINGS);
        settings.setString("execution.runtime-mode", mode);
        return new StreamExecutionEnvironment(cluster, settings, FlinkWorker.class.getClassLoader());
    }

    /** The method that replaces {@code registerCatalog} takes only options, and this catalog is an object. */
    @SuppressWarnings("deprecation")
    private static StreamTableEnvironment tables(StreamExecutionEnvironment environment, JsonNode request) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                environment,
                EnvironmentSettings.newInstance()
                        .withConfiguration(Configuration.fromMap(
                                environment.getConfiguration().toMap()))
                        .build());
        tables.registerCatalog(
                CATALOG,
                new FlinkCatalog(CATALOG, "trial", Namespace.empty(), new Loader((ObjectNode) request), false, 0) {
                    @Override
                    public boolean databaseExists(String name) {
                        return true;
                    }
                });
        tables.useCatalog(CATALOG);
        return tables;
    }

    private record Job(JobClient client, CompletableFuture<?> result, Runnable nudge) implements RunningJobs.Job {
        void await() {
            Throwable failure = end();
            if (failure != null) {
                throw new WorkerServer.JobFailed(failure);
            }
        }

        @Override
        public void poll() {
            if (result.isDone()) {
                await();
            }
            nudge.run();
        }

        @Override
        public void stop() {
            client.cancel().exceptionally(_ -> null).join();
            end();
        }

        private @Nullable Throwable end() {
            return result.handle((_, failure) -> failure).join();
        }
    }

    private record Loader(ObjectNode request) implements CatalogLoader {
        @Override
        public Catalog loadCatalog() {
            return new RequestCatalog(request);
        }

        @Override
        public CatalogLoader clone() {
            return this;
        }
    }

    private record Collect(String query) implements MapFunction<Row, Boolean> {
        @Override
        public Boolean map(Row row) {
            return requireNonNull(RESULTS.get(query)).add(cells(row));
        }
    }

    private static List<?> cells(Row row) {
        return IntStream.range(0, row.getArity()).mapToObj(row::getField).toList();
    }

    private static Object plain(Object value) {
        return switch (value) {
            case Row row -> new WireWriter.Struct(List.copyOf(requireNonNull(row.getFieldNames(true))), cells(row));
            case BinaryVariant variant -> new WireWriter.EncodedVariant(variant.getMetadata(), variant.getValue());
            case byte[] bytes -> bytes;
            default ->
                value.getClass().isArray()
                        ? IntStream.range(0, Array.getLength(value))
                                .mapToObj(i -> Array.get(value, i))
                                .toList()
                        : value;
        };
    }
}

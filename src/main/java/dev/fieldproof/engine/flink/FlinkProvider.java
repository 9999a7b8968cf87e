package dev.fieldproof.engine.flink;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.engine.EngineHost;
import dev.fieldproof.engine.JavaWorker;
import dev.fieldproof.engine.Library;
import dev.fieldproof.engine.Worker;
import dev.fieldproof.engine.Workload;
import dev.fieldproof.engine.worker.SqlWorkerProvider;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.Filter;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Flink SQL with Iceberg's runtime, on a cluster of one process. */
public record FlinkProvider() implements SqlWorkerProvider {
    private static final String LINE = "2.1";
    private static final String RELEASE = "2.1.1";

    /** Without {@code java.nio}, a sink dies at its first checkpoint. */
    private static final List<String> REQUIRED = Stream.of("java.lang", "java.nio", "java.time", "java.util")
            .map(opened -> "--add-opens=java.base/" + opened + "=ALL-UNNAMED")
            .toList();

    @Override
    public EngineName name() {
        return new EngineName("flink", "Flink", "sql");
    }

    @Override
    public Set<Workload.Kind> workloads() {
        return Set.of(Workload.Kind.SINK, Workload.Kind.STREAM);
    }

    @Override
    public Worker worker(ReaderName name, EngineHost host) {
        return host.java(new JavaWorker(
                "Flink " + LINE,
                library(),
                List.of("FlinkWorker", "FlinkCluster"),
                REQUIRED,
                List.of(),
                List.of(),
                ImmutableMap.of()));
    }

    @Override
    public String selection(Scan scan) {
        return FlinkSql.selection(scan);
    }

    @Override
    public boolean travelsWithPresentFields() {
        return true;
    }

    @Override
    public boolean agreesOn(Filter filter) {
        return SqlWorkerProvider.super.agreesOn(filter) && FlinkSql.canSay(filter.bound());
    }

    private static Library library() {
        List<String> artifacts = new ArrayList<>(Library.HADOOP);
        Stream.of(
                        "clients",
                        "table-api-java-bridge",
                        "table-planner-loader",
                        "table-runtime",
                        "connector-files",
                        "connector-base")
                .forEach(module -> artifacts.add("org.apache.flink:flink-" + module + ":" + RELEASE));
        artifacts.addAll(List.of(
                Library.iceberg("flink-runtime-" + LINE),
                Library.iceberg("aws-bundle"),
                "com.fasterxml.jackson.core:jackson-databind:2.22.4",
                Library.JSPECIFY));
        return new Library("Flink " + RELEASE, artifacts, Optional.empty(), List.of());
    }
}

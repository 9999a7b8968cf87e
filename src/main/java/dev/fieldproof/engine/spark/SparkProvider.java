package dev.fieldproof.engine.spark;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.EngineHost;
import dev.fieldproof.engine.JavaWorker;
import dev.fieldproof.engine.Library;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.engine.SqlEngineProvider;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.engine.Worker;
import dev.fieldproof.engine.Workload;
import dev.fieldproof.engine.worker.SqlWorkerProvider;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.Filter;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.Scan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Spark SQL with Iceberg's runtime, in a JVM of its own. */
public final class SparkProvider implements SqlWorkerProvider, SqlEngineProvider {
    public static final EngineName NAME = new EngineName("spark", "Spark", "sql");

    private static final String DEFAULT_LINE = "4.1";
    private static final ImmutableMap<String, String> RELEASES =
            ImmutableMap.of(DEFAULT_LINE, "4.1.4", "3.5", "3.5.10");
    private static final String LOOPBACK = "127.0.0.1";
    private static final List<String> OPENED_PACKAGES =
            List.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar");
    private static final List<String> REQUIRED = List.of(
            "-Dio.netty.tryReflectionSetAccessible=true",
            "-Dlog4j2.configurationFile=log4j2.properties",
            "-Dspark.master=local[1]",
            "-Dspark.app.name=fieldproof",
            "-Dspark.ui.enabled=false",
            "-Dspark.driver.host=" + LOOPBACK,
            "-Dspark.driver.bindAddress=" + LOOPBACK,
            "-Dspark.sql.session.timeZone=UTC",
            "-Dspark.sql.datetime.java8API.enabled=true",
            // Spark keeps shuffled and spilled rows on the disk after a query. The key is only in its memory.
            "-Dspark.io.encryption.enabled=true",
            "-Dspark.io.encryption.commons.config.cipher.classes=org.apache.commons.crypto.cipher.JceCipher",
            "-Dspark.io.encryption.commons.config.secure.random.classes=org.apache.commons.crypto.random.JavaCryptoRandom",
            // What Spark runs must be the text that the guard has read.
            "-Dspark.sql.variable.substitute=false",
            "-Dspark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");

    // Queries here are many and small, so compiling code for each costs more than it gains.
    private static final List<String> TUNING = List.of(
            "-Dspark.sql.codegen.wholeStage=false",
            "-Dspark.sql.codegen.factoryMode=NO_CODEGEN",
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.artifact.isolation.enabled=false",
            "-Dspark.sql.shuffle.partitions=1",
            "-Dspark.sql.ui.explainMode=simple",
            "-Dspark.sql.ui.retainedExecutions=1",
            "-Dspark.ui.retainedJobs=1",
            "-Dspark.ui.retainedStages=1",
            "-Dspark.broadcast.compress=false",
            "-Dspark.metrics.staticSources.enabled=false",
            "-Dspark.metrics.executorMetricsSource.enabled=false",
            "-Dspark.metrics.appStatusSource.enabled=false");

    @Override
    public EngineName name() {
        return NAME;
    }

    @Override
    public List<String> otherVersions() {
        return List.of("3.5");
    }

    @Override
    public boolean hasVersion(String version) {
        return RELEASES.containsKey(version);
    }

    @Override
    public String versionAdvice() {
        return "the versions of Spark are " + String.join(" and ", RELEASES.keySet());
    }

    @Override
    public Set<Workload.Kind> workloads() {
        return Set.of(Workload.Kind.BATCH, Workload.Kind.STREAM);
    }

    @Override
    public Syntax syntax(EngineHost host) {
        String parser = "org.apache.spark:spark-sql-api_2.13:" + RELEASES.get(DEFAULT_LINE);
        Path jar = host.jar(new Library("Spark's parser", List.of(parser), Optional.empty(), List.of("*")));
        return new SparkSyntax(new SparkGrammar(jar));
    }

    @Override
    public SqlConnection connect(Engine target, EngineHost host) {
        Endpoint local = target.endpoint();
        return new SparkConnection(worker(NAME.reader(), host), local, storeProperties(local.s3()));
    }

    @Override
    public Worker worker(ReaderName name, EngineHost host) {
        String line = name.version().orElse(DEFAULT_LINE);
        List<String> required = new ArrayList<>(REQUIRED);
        OPENED_PACKAGES.forEach(opened -> required.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
        String userOptions = host.environment().getOrDefault("FIELDPROOF_SPARK_JVM_OPTIONS", "");
        return host.java(new JavaWorker(
                "Spark " + line,
                library(line),
                List.of("SparkWorker", "SparkWorkloads"),
                required,
                TUNING,
                Splitter.on(' ').omitEmptyStrings().splitToList(userOptions),
                ImmutableMap.of("SPARK_LOCAL_IP", LOOPBACK, "SPARK_LOCAL_HOSTNAME", LOOPBACK)));
    }

    @Override
    public String selection(Scan scan) {
        List<String> conditions = new ArrayList<>();
        scan.filter().map(SparkProvider::condition).ifPresent(conditions::add);
        if (!scan.files().isEmpty()) {
            conditions.add(scan.files().stream().map(SparkSql::string).collect(joining(", ", "_file IN (", ")")));
        }
        return scan.column().map(path -> SparkSql.name(path.names())).orElse("*")
                + " FROM "
                + SparkSql.name(List.of(scan.table().schema(), scan.table().table()))
                + (scan.snapshot().isPresent()
                        ? " VERSION AS OF " + scan.snapshot().getAsLong()
                        : "")
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
                + (scan.limit().isPresent() ? " LIMIT " + scan.limit().getAsInt() : "");
    }

    private static String condition(Filter filter) {
        String column = SparkSql.name(filter.field().path().names());
        String bound = SparkSql.literal(filter.bound(), filter.field().type());
        return switch (filter.operator()) {
            case EQUAL -> column + " = " + bound;
            case LESS -> column + " < " + bound;
            // To Spark, NaN is greater than any number.
            case GREATER -> column + " > " + bound + (filter.isOnFloats() ? " AND NOT isnan(" + column + ")" : "");
            case IS_NULL -> column + " IS NULL";
        };
    }

    private static Library library(String line) {
        String scala = line.equals("3.5") ? "_2.12" : "_2.13";
        // Hadoop comes first, because the client that Spark 3.5 names does not run on this JDK.
        List<String> artifacts = new ArrayList<>(Library.HADOOP);
        artifacts.add("org.apache.spark:spark-sql" + scala + ":" + RELEASES.get(line));
        artifacts.add(Library.iceberg("spark-runtime-" + line + scala));
        artifacts.addAll(
                List.of(Library.iceberg("aws-bundle"), Library.SQLITE, Library.JSPECIFY, "org.slf4j:slf4j-api:2.0.17"));
        return new Library("Spark " + RELEASES.get(line), artifacts, Optional.empty(), List.of("org.rocksdb"));
    }
}

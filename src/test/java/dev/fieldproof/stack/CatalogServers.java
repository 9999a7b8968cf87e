package dev.fieldproof.stack;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.engine.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts catalogs' servers on loopback, beside a store. They stop with it. */
public record CatalogServers(TestServers servers) {
    /** Hive 3 runs on no later Java. */
    public static final String JAVA_17 = "FIELDPROOF_TEST_JAVA_17";

    private static final Host HOST = new Host(System.getenv());
    private static final Library NESSIE = new Library(
            "Nessie",
            List.of("org.projectnessie.nessie:nessie-quarkus:jar:runner:0.99.0"),
            Optional.empty(),
            List.of("*"));

    /** Gives the endpoint of Glue, as moto serves it. */
    public String startGlue() throws IOException, InterruptedException {
        int port = Host.freePort();
        String moto = HOST.program("moto_server").orElseThrow().toString();
        start("moto", port, List.of(moto, "--host", Host.LOOPBACK, "--port", "" + port));
        return "http://" + Host.LOOPBACK + ":" + port;
    }

    /** Gives the URI of its Iceberg REST endpoint. It vends no credentials. */
    public String startNessie() throws IOException, InterruptedException {
        int port = Host.freePort();
        S3Settings.Keys keys = servers.s3().keys().orElseThrow();
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll("""
            -Dquarkus.http.host=%1$s
            -Dquarkus.http.port=%2$d
            -Dquarkus.management.host=%1$s
            -Dquarkus.management.port=0
            -Dquarkus.otel.sdk.disabled=true
            -Dnessie.catalog.default-warehouse=lake
            -Dnessie.catalog.warehouses.lake.location=%3$s/nessie
            -Dnessie.catalog.service.s3.default-options.endpoint=%4$s
            -Dnessie.catalog.service.s3.default-options.region=%5$s
            -Dnessie.catalog.service.s3.default-options.path-style-access=true
            -Dnessie.catalog.service.s3.default-options.auth-type=STATIC
            -Dnessie.catalog.service.s3.default-options.access-key=urn:nessie-secret:quarkus:store
            -Dstore.name=%6$s
            -Dstore.secret=%7$s
            """.formatted(
                Host.LOOPBACK,
                port,
                servers.warehouse(),
                servers.s3().endpoint().orElseThrow(),
                servers.s3().region(),
                keys.accessKey(),
                keys.secretKey()).lines().toList());
        command.addAll(
                List.of("-jar", TestServers.jars().jars(NESSIE).getFirst().toString()));
        start("nessie", port, command);
        return "http://" + Host.LOOPBACK + ":" + port + "/iceberg";
    }

    /** Gives its Thrift URI. */
    public String startHive3() throws IOException, InterruptedException {
        return startHive(
                "Metastore3",
                metastore("org.apache.hive:hive-standalone-metastore:3.1.3", "org.apache.hive:hive-storage-api:2.7.0"));
    }

    /** Gives its Thrift URI. A writer must not ask it for locks. */
    public String startHive4() throws IOException, InterruptedException {
        return startHive(
                "Metastore4",
                metastore(
                        "org.apache.hive:hive-standalone-metastore-server:4.0.1",
                        "org.apache.hadoop:hadoop-hdfs:3.3.6"));
    }

    private static Library metastore(String... hive) {
        return new Library(
                "Hive Metastore",
                ImmutableList.<String>builder()
                        .add("org.apache.hadoop:hadoop-common:3.3.6")
                        .add("org.apache.hadoop:hadoop-aws:3.3.6")
                        .add("org.apache.hadoop:hadoop-auth:3.3.6")
                        .add("org.apache.hadoop:hadoop-annotations:3.3.6")
                        .add("org.apache.hadoop:hadoop-mapreduce-client-core:3.3.6")
                        .add(hive)
                        .add("com.amazonaws:aws-java-sdk-core:1.12.367")
                        .add("com.amazonaws:aws-java-sdk-s3:1.12.367")
                        .add("com.amazonaws:aws-java-sdk-dynamodb:1.12.367")
                        .build(),
                Optional.empty(),
                List.of("com.amazonaws", "org.apache.logging.log4j", "jdk.tools", "io.netty", "io.grpc"));
    }

    /** The command that runs one of this package's single-file programs with a library that needs Java 17. */
    static List<String> onJava17(Path folder, String launcher, Library library, String... arguments)
            throws IOException, InterruptedException {
        Path source = Files.write(
                folder.resolve(launcher + ".java"),
                Resources.toByteArray(Resources.getResource(CatalogServers.class, launcher + ".java")));
        return Stream.concat(
                        Stream.of(
                                System.getenv(JAVA_17) + "/bin/java",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                Host.classPath(TestServers.jars().jars(library)),
                                source.toString()),
                        Stream.of(arguments))
                .toList();
    }

    private String startHive(String launcher, Library library) throws IOException, InterruptedException {
        int port = Host.freePort();
        S3Settings.Keys keys = servers.s3().keys().orElseThrow();
        List<String> command = new ArrayList<>(onJava17(servers.folder(), launcher, library, "" + port));
        command.addAll("""
            javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true
            datanucleus.schema.autoCreateAll=true
            metastore.schema.verification=false
            metastore.expression.proxy=org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy
            metastore.task.threads.always=org.apache.hadoop.hive.metastore.events.EventCleanerTask
            metastore.warehouse.dir=%s
            fs.s3.impl=org.apache.hadoop.fs.s3a.S3AFileSystem
            fs.s3a.path.style.access=true
            fs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider
            fs.s3a.endpoint=%s
            fs.s3a.endpoint.region=%s
            fs.s3a.access.key=%s
            fs.s3a.secret.key=%s
            """.formatted(
                servers.folder().resolve(launcher),
                servers.s3().endpoint().orElseThrow(),
                servers.s3().region(),
                keys.accessKey(),
                keys.secretKey()).lines().toList());
        start(launcher, port, command);
        return "thrift://" + Host.LOOPBACK + ":" + port;
    }

    private void start(String name, int port, List<String> command) throws IOException, InterruptedException {
        servers.own(ChildProcess.start(name, HOST, servers.folder(), command, Map.of()))
                .await(ReadinessCheck.listens(port), List.of());
    }
}

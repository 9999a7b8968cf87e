package dev.fieldproof.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fieldproof.engine.Library;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts the stores other than S3 that have a real server or an emulator. */
public record StoreServers(TestServers servers) {
    public static final String AZURE_ACCOUNT = "lake";
    public static final String AZURE_KEY = Base64.getEncoder().encodeToString("azurite-test-key".getBytes(UTF_8));

    private static final Host HOST = new Host(System.getenv());
    private static final Library HDFS = new Library(
            "HDFS",
            List.of("org.apache.hadoop:hadoop-client-minicluster:3.4.2", "org.apache.hadoop:hadoop-client-api:3.4.2"),
            Optional.empty(),
            List.of());

    /** Gives the endpoint of {@link #AZURE_ACCOUNT} in Azurite. */
    public String startAzurite() throws IOException, InterruptedException {
        int port = Host.freePort();
        List<String> command = List.of(
                HOST.program("azurite-blob").orElseThrow().toString(),
                "--blobHost",
                Host.LOOPBACK,
                "--blobPort",
                "" + port,
                "--inMemoryPersistence",
                "--disableTelemetry",
                "--skipApiVersionCheck",
                "--silent");
        servers.own(ChildProcess.start(
                        "Azurite",
                        HOST,
                        Disk.folder(servers.folder().resolve("azurite")),
                        command,
                        Map.of("AZURITE_ACCOUNTS", AZURE_ACCOUNT + ":" + AZURE_KEY)))
                .await(() -> new Socket(InetAddress.getLoopbackAddress(), port).close(), List.of());
        return "http://" + Host.LOOPBACK + ":" + port + "/" + AZURE_ACCOUNT;
    }

    /** Gives the name node's address. */
    public String startHdfs() throws IOException, InterruptedException {
        int port = Host.freePort();
        Path folder = Disk.folder(servers.folder().resolve("hdfs"));
        List<String> command = CatalogServers.onJava17(
                folder, "Hdfs", HDFS, "" + port, folder.resolve("data").toString());
        ChildProcess hdfs = servers.own(ChildProcess.start("HDFS", HOST, folder, command, Map.of()));
        hdfs.await(
                () -> {
                    if (!Files.readString(hdfs.log().file()).contains("HDFS is ready")) {
                        throw new IOException("the data node has not joined");
                    }
                },
                List.of());
        return Host.LOOPBACK + ":" + port;
    }
}

package dev.fieldproof.stack;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;

/** A local stack that stays up between runs, as the state file in its folder describes it. */
public final class WarmStack implements Stack {
    private static final String STATE = "state.properties";
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final LocalOptions options;
    private final Path folder;
    private final int trinoPort;
    private final StoreServer store;
    private final List<Long> pids;

    WarmStack(LocalOptions options, Path folder, int trinoPort, StoreServer store, List<Long> pids) {
        this.options = options;
        this.folder = folder;
        this.trinoPort = trinoPort;
        this.store = store;
        this.pids = List.copyOf(pids);
    }

    /** Empty when the state file is missing or damaged. */
    static Optional<WarmStack> read(Path folder) {
        Properties state = new Properties();
        try (InputStream in = Files.newInputStream(folder.resolve(STATE))) {
            state.load(in);
            UnaryOperator<String> value = key -> state.getProperty(key, "");
            return Optional.of(new WarmStack(
                    new LocalOptions(
                            Integer.parseInt(value.apply("trino")), LocalOptions.Store.valueOf(value.apply("store"))),
                    folder,
                    Integer.parseInt(value.apply("trino_port")),
                    new StoreServer(
                            URI.create(value.apply("s3_endpoint")),
                            new S3Settings.Keys(
                                    value.apply("s3_access_key"), value.apply("s3_secret_key"), Optional.empty())),
                    Splitter.on(',')
                            .splitToStream(value.apply("pids"))
                            .map(Long::valueOf)
                            .toList()));
        } catch (IOException | IllegalArgumentException | UsageException _) {
            return Optional.empty();
        }
    }

    void save() throws IOException {
        Disk.writeProperties(
                folder.resolve(STATE),
                Map.of(
                        "trino", Integer.toString(options.trinoVersion()),
                        "store", options.store().name(),
                        "trino_port", Integer.toString(trinoPort),
                        "s3_endpoint", store.endpoint().toString(),
                        "s3_access_key", store.keys().accessKey(),
                        "s3_secret_key", store.keys().secretKey(),
                        "pids", pids.stream().map(String::valueOf).collect(joining(","))));
    }

    public LocalOptions options() {
        return options;
    }

    /** Where the servers' logs and data are. */
    public Path folder() {
        return folder;
    }

    @Override
    public Endpoint endpoint() {
        return store.localEndpoint(folder, trinoPort);
    }

    @Override
    public boolean lasts() {
        return true;
    }

    @Override
    public void close() {}

    boolean isUp() {
        return processes().size() == pids.size();
    }

    List<ProcessHandle> processes() {
        // The id alone could by now be another program's.
        return pids.stream()
                .flatMap(pid -> ProcessHandle.of(pid).stream())
                .filter(process -> process.info().commandLine().orElse("").contains(folder + "/"))
                .toList();
    }

    void stop() throws InterruptedException {
        processes().forEach(ProcessHandle::destroyForcibly);
        // onExit would also wait until the process is reaped, which some containers never do.
        long start = System.nanoTime();
        while (!processes().isEmpty() && System.nanoTime() - start < STOP_TIMEOUT.toNanos()) {
            Thread.sleep(ReadinessCheck.PAUSE);
        }
    }
}

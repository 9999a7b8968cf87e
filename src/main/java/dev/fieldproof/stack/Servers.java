package dev.fieldproof.stack;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Trino and an object store that this process started. Closing stops them and removes their folder. */
final class Servers implements Stack {
    // One of each kind of statement, so that the archives hold the classes that a scenario needs.
    private static final List<String> EXERCISE = List.of(
            "CREATE SCHEMA lake.warm_up",
            "CREATE TABLE lake.warm_up.t AS SELECT 1 a, 'x' b, 1.5 c, localtimestamp(6) d",
            "ALTER TABLE lake.warm_up.t ADD COLUMN e bigint",
            "INSERT INTO lake.warm_up.t (a, e) VALUES (2, 3)",
            "SELECT b, sum(a) FROM lake.warm_up.t WHERE a > 0 GROUP BY b ORDER BY b",
            "SELECT file FROM lake.warm_up.\"t$metadata_log_entries\"",
            "DROP TABLE lake.warm_up.t",
            "DROP SCHEMA lake.warm_up");

    private static final String SAVING_CLASSES =
            "Saving the servers' classes, so that later starts are faster; this happens once";

    private final Host host;
    private final Progress progress;
    private final Path folder;
    private final TrinoServer trino;
    private final Optional<S3ProxyServer> s3Proxy;
    private final StoreServer store = StoreServer.onFreePort();
    private final List<ChildProcess> children = new ArrayList<>();
    private final Map<ClassArchive, ChildProcess> archivers = new HashMap<>();
    private Optional<ClassArchive> awaitedArchive = Optional.empty();

    private Servers(Host host, Path folder, TrinoInstall install, Optional<S3ProxyServer> s3Proxy, Progress progress)
            throws IOException {
        this.host = host;
        this.progress = progress;
        this.folder = Disk.folder(folder);
        this.trino = new TrinoServer(host, install, folder);
        this.s3Proxy = s3Proxy;
    }

    static Servers start(Host host, Path folder, Path cache, LocalOptions options, Progress progress)
            throws IOException, InterruptedException {
        JarCache jars = new JarCache(cache, new MavenDownloads(Optional.empty(), progress), progress);
        Optional<S3ProxyServer> s3Proxy = switch (options.store()) {
            case EMBEDDED -> Optional.of(new S3ProxyServer(jars.jars(Library.s3Proxy()), cache));
            case MINIO -> {
                // Fails now, and not after the downloads, if there is none.
                StoreServer.minio(host);
                yield Optional.empty();
            }
        };
        TrinoInstall install = TrinoInstall.prepare(options.trinoVersion(), jars, cache);
        progress.say("Starting Trino " + options.trinoVersion());
        for (int retries = 2; ; retries--) {
            Servers servers = new Servers(host, folder, install, s3Proxy, progress);
            try {
                servers.launch(options.store());
                return servers;
            } catch (IOException | InterruptedException | RuntimeException e) {
                servers.children.forEach(ChildProcess::close);
                servers.archivers.values().forEach(ChildProcess::close);
                if (retries == 0 || !(e instanceof EnvironmentException) || !servers.mend(e)) {
                    throw e;
                }
            }
        }
    }

    private void launch(LocalOptions.Store kind) throws IOException, InterruptedException {
        ChildProcess storeProcess =
                s3Proxy.isPresent() ? s3Proxy.get().start(host, folder, store) : store.startMinio(host, folder);
        children.add(storeProcess);
        ChildProcess trinoProcess = trino.start(store, Map.of());
        children.add(trinoProcess);
        archives().forEach(this::startArchiver);
        awaitedArchive = s3Proxy.map(S3ProxyServer::archive);
        storeProcess.await(store.probe(kind), store.secrets());
        awaitedArchive = trino.archive();
        trinoProcess.await(trino.probe(endpoint()), store.secrets());
    }

    /** Whether another try may work: a port that was free can be taken, and an archive can be stale or damaged. */
    private boolean mend(Exception failure) {
        if (String.valueOf(failure.getMessage()).contains("already in use")) {
            return true;
        }
        Optional<ClassArchive> suspect = awaitedArchive.filter(ClassArchive::exists);
        suspect.ifPresent(ClassArchive::discard);
        return suspect.isPresent();
    }

    @Override
    public Endpoint endpoint() {
        return store.localEndpoint(folder, trino.port());
    }

    WarmStack describe(LocalOptions options) {
        return new WarmStack(
                options,
                folder,
                trino.port(),
                store,
                children.stream().map(ChildProcess::pid).toList());
    }

    /** Writes the missing class archives now, since nothing of this process will be there to do it later. */
    void finishArchives() throws IOException, InterruptedException {
        List<ClassArchive> missing =
                archives().filter(archive -> !archive.exists()).toList();
        if (!missing.isEmpty()) {
            progress.say(SAVING_CLASSES);
            try {
                ReadinessCheck.executes(endpoint(), EXERCISE).run();
            } catch (SQLException e) {
                throw new EnvironmentException("Cannot write a table on the new stack: " + e.getMessage(), e);
            }
        }
        for (ClassArchive archive : missing) {
            archive.learnFrom(folder);
            startArchiver(archive);
        }
        for (ChildProcess archiver : archivers.values()) {
            archiver.awaitExit();
        }
    }

    void release() {
        children.forEach(ChildProcess::release);
    }

    @Override
    public synchronized void close() {
        children.reversed().forEach(ChildProcess::close);
        if (!isCutShort()) {
            awaitArchivers();
        }
        archivers.values().forEach(ChildProcess::close);
        archives().forEach(archive -> archive.learnFrom(folder));
        Disk.discard(folder);
    }

    /** An archiver can need longer than a short run lasts. If it were stopped each time, it would never finish. */
    private void awaitArchivers() {
        if (archivers.keySet().stream().anyMatch(archive -> !archive.exists())) {
            progress.say(SAVING_CLASSES);
        }
        try {
            for (ChildProcess archiver : archivers.values()) {
                archiver.awaitExit();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private Stream<ClassArchive> archives() {
        return Stream.concat(trino.archive().stream(), s3Proxy.map(S3ProxyServer::archive).stream());
    }

    private void startArchiver(ClassArchive archive) {
        if (!archivers.containsKey(archive)) {
            archive.startWriting(host).ifPresent(archiver -> archivers.put(archive, archiver));
        }
    }

    private static boolean isCutShort() {
        try {
            // The JDK has no other way to ask whether it is shutting down.
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return Thread.currentThread().isInterrupted();
        } catch (IllegalStateException _) {
            return true;
        }
    }
}

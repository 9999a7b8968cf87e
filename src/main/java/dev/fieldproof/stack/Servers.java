package dev.fieldproof.stack;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Trino and an object store that this process started. Closing stops them and removes their folder. */
final class Servers implements Stack {
    // One of each kind of statement, so that the archive holds the classes that a scenario needs.
    private static final List<String> EXERCISE = List.of(
            "CREATE SCHEMA lake.warm_up",
            "CREATE TABLE lake.warm_up.t AS SELECT 1 a, 'x' b, 1.5 c, localtimestamp(6) d",
            "ALTER TABLE lake.warm_up.t ADD COLUMN e bigint",
            "INSERT INTO lake.warm_up.t (a, e) VALUES (2, 3)",
            "SELECT b, sum(a) FROM lake.warm_up.t WHERE a > 0 GROUP BY b ORDER BY b",
            "SELECT file FROM lake.warm_up.\"t$metadata_log_entries\"",
            "DROP TABLE lake.warm_up.t",
            "DROP SCHEMA lake.warm_up");

    private final Host host;
    private final Path folder;
    private final TrinoServer trino;
    private final ObjectStore store;
    private final List<Child> children = new ArrayList<>();
    private Optional<ClassArchive.Writing> writing = Optional.empty();
    private boolean ready;

    private Servers(Host host, Path folder, TrinoInstall install) throws IOException {
        this.host = host;
        this.folder = Disk.folder(folder);
        this.trino = new TrinoServer(host, install, folder);
        this.store = ObjectStore.onFreePort();
    }

    static Servers start(Host host, Path folder, Optional<Path> sharedCache, LocalOptions options, Progress progress)
            throws IOException, InterruptedException {
        Path cache = Disk.folder(sharedCache.orElse(folder.resolve("cache")));
        JarCache jars = new JarCache(cache, new MavenDownloads(Optional.empty(), progress), progress);
        if (options.store() == LocalOptions.Store.MINIO) {
            // Known at once, so not worth a download to find out.
            ObjectStore.minio(host);
        }
        TrinoInstall install = TrinoInstall.prepare(options.trinoVersion(), jars, cache);
        progress.say("Starting Trino " + options.trinoVersion());
        Servers first = new Servers(host, folder, install);
        Optional<ClassArchive> archive = first.trino.archive().filter(ClassArchive::exists);
        try {
            return first.launch(options.store(), jars);
        } catch (EnvironmentException e) {
            // A damaged archive can crash the JVM, and another program can take a port that was free.
            boolean portTaken = String.valueOf(e.getMessage()).contains("already in use");
            if (archive.isEmpty() && !portTaken) {
                throw e;
            }
            if (!portTaken) {
                archive.get().discard();
            }
            return new Servers(host, folder, install).launch(options.store(), jars);
        }
    }

    private Servers launch(LocalOptions.Store kind, JarCache jars) throws IOException, InterruptedException {
        try {
            Child storeProcess = store.start(kind, host, folder, jars);
            children.add(storeProcess);
            Child trinoProcess = trino.start(store, Map.of());
            children.add(trinoProcess);
            startArchiving();
            storeProcess.await(store.probe(kind), store.secrets());
            trinoProcess.await(trino.started().then(Probe.queries(endpoint())), store.secrets());
            ready = true;
            return this;
        } finally {
            if (!ready) {
                stop();
            }
        }
    }

    @Override
    public Endpoint endpoint() {
        return store.endpoint("local", Host.LOOPBACK, trino.port());
    }

    WarmStack describe(LocalOptions options) {
        return new WarmStack(
                options,
                folder,
                trino.port(),
                store,
                children.stream().map(Child::pid).toList());
    }

    /** Writes the class archive now if there is none, since nothing of this process will be there to do it later. */
    void finishArchive(Progress progress) throws IOException, InterruptedException {
        if (trino.archive().filter(archive -> !archive.exists()).isEmpty()) {
            return;
        }
        progress.say("Saving Trino's classes, so that later starts are faster; this happens once");
        if (writing.isEmpty()) {
            try {
                Probe.executes(endpoint(), EXERCISE).run();
            } catch (SQLException e) {
                throw new EnvironmentException("Cannot write a table on the new stack: " + e.getMessage(), e);
            }
            trino.archive().get().learnFrom(folder);
            startArchiving();
        }
        if (writing.isPresent()) {
            writing.get().await();
        }
    }

    void release() throws IOException {
        for (Child child : children) {
            child.release();
        }
    }

    @Override
    public synchronized void close() {
        stop();
        Disk.discard(folder);
    }

    private void startArchiving() throws IOException {
        if (trino.archive().isPresent()) {
            writing = trino.archive().get().startWriting(host, folder);
        }
    }

    private void stop() {
        children.reversed().forEach(Child::close);
        writing.ifPresent(ClassArchive.Writing::close);
        if (ready) {
            trino.archive().ifPresent(archive -> archive.learnFrom(folder));
        }
    }
}

package dev.fieldproof.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * The JVM's class-data archive for one Trino on one JDK, which about halves the time to start.
 *
 * <p>A server that runs without it notes the classes that it loads. A second JVM then writes the archive from that
 * list, so no server has to stop slowly in order to write it.
 */
final class ClassArchive {
    private final Path list;
    private final Path archive;
    private final List<String> jvm;

    /** The archive holds only for the same {@code jvm} options and class path. */
    ClassArchive(Path folder, List<String> jvm) {
        String key = Disk.fingerprint(System.getProperty("java.home") + Runtime.version() + jvm);
        this.list = folder.resolve("classes-" + key + ".txt");
        this.archive = folder.resolve("classes-" + key + ".jsa");
        this.jvm = jvm;
    }

    boolean exists() {
        return Files.isRegularFile(archive);
    }

    String optionFor(Path serverFolder) {
        return exists() ? "-XX:SharedArchiveFile=" + archive : "-XX:DumpLoadedClassList=" + loaded(serverFolder);
    }

    void discard() {
        Disk.discard(archive);
    }

    /** Keeps the list of a server that became ready, unless a fuller one is there. */
    void learnFrom(Path serverFolder) {
        try {
            Path loaded = loaded(serverFolder);
            if (loaded.toFile().length() > list.toFile().length()) {
                String text = Files.readString(loaded);
                Disk.write(list, text.substring(0, text.lastIndexOf('\n') + 1));
            }
        } catch (IOException _) {
            // The next start is no faster, and tries again.
        }
    }

    /** Starts writing the archive, if it is missing and there is a list to write it from. */
    Optional<Writing> startWriting(Host host, Path serverFolder) throws IOException {
        if (exists() || !Files.exists(list)) {
            return Optional.empty();
        }
        Path draft = serverFolder.resolve("classes.jsa");
        List<String> arguments = new ArrayList<>(jvm);
        arguments.addAll(List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + draft));
        List<String> command = Host.java(serverFolder.resolve("archiver.args"), arguments);
        Child child = Child.start("archiver", host, serverFolder, command, Map.of());
        return Optional.of(new Writing(child, child.exitCode().thenAccept(code -> {
            if (code == 0) {
                publish(draft);
            }
        })));
    }

    record Writing(Child child, CompletableFuture<Void> done) implements AutoCloseable {
        void await() throws InterruptedException {
            try {
                done.get();
            } catch (ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void close() {
            child.close();
            done.join();
        }
    }

    private void publish(Path draft) {
        // Two moves, because the first may cross file systems and so not be atomic.
        Path beside = archive.resolveSibling("draft-" + Host.randomHex(4));
        try {
            Files.move(Files.move(draft, beside), archive, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException _) {
            Disk.discard(beside);
        }
    }

    private static Path loaded(Path serverFolder) {
        return serverFolder.resolve("classes.txt");
    }
}

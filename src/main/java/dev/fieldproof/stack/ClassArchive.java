package dev.fieldproof.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The JVM's class-data archive for one server on one JDK, which about halves its time to start.
 *
 * <p>A server that runs without it notes the classes that it loads. A second JVM later writes the archive from that
 * list, so no server has to stop slowly in order to write it.
 */
final class ClassArchive {
    private final String name;
    private final Path folder;
    private final Path list;
    private final Path archive;
    private final List<String> jvm;

    /** The archive holds only for the same {@code jvm} options, the class path among them. */
    ClassArchive(String name, Path folder, List<String> jvm) {
        String key = name + "-" + Disk.fingerprint(System.getProperty("java.home") + Runtime.version() + jvm);
        this.name = name;
        this.folder = folder;
        this.list = folder.resolve(key + ".classes");
        this.archive = folder.resolve(key + ".jsa");
        this.jvm = List.copyOf(jvm);
    }

    boolean exists() {
        return Files.isRegularFile(archive);
    }

    /** A bad archive is made to stop the JVM at once. Otherwise it would be passed over, and never replaced. */
    List<String> optionsFor(Path serverFolder) {
        return exists()
                ? List.of("-XX:SharedArchiveFile=" + archive, "-Xshare:on", "-XX:+VerifySharedSpaces")
                : List.of("-XX:DumpLoadedClassList=" + loaded(serverFolder));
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

    /** Starts the JVM that writes the archive, if that is missing and there is a list to write it from. */
    Optional<ChildProcess> startWriting(Host host) {
        if (exists() || !Files.exists(list)) {
            return Optional.empty();
        }
        List<String> arguments = new ArrayList<>(jvm);
        arguments.addAll(
                List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + archive));
        try {
            List<String> command = Host.java(folder.resolve(archive.getFileName() + ".args"), arguments);
            return Optional.of(ChildProcess.start(name + " archiver", host, folder, command, Map.of()));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private Path loaded(Path serverFolder) {
        return serverFolder.resolve(name + ".classes");
    }
}

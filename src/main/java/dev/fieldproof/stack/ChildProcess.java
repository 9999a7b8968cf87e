package dev.fieldproof.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fieldproof.base.EnvironmentException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A server process that dies with this one, however this one ends, unless it is released. */
final class ChildProcess implements AutoCloseable {
    // The shell becomes the server, and leaves a watcher on the pipe from Fieldproof. The kernel closes
    // that pipe even after kill -9, when no shutdown hook would run.
    private static final String TETHER = """
            umask 077
            trap '' INT HUP
            exec 3<&0
            (read -r word <&3; [ "$word" = stay ] || kill -KILL $$) >/dev/null 2>&1 &
            exec "$@" </dev/null 3<&-
            """;

    private final String name;
    private final Process process;
    private final Path log;

    private ChildProcess(String name, Process process, Path log) {
        this.name = name;
        this.process = process;
        this.log = log;
    }

    /** Starts a program in a folder. It sees none of the user's variables, and so none of the user's credentials. */
    static ChildProcess start(String name, Host host, Path folder, List<String> command, Map<String, String> variables)
            throws IOException {
        List<String> line = new ArrayList<>();
        // Ctrl-C reaches the whole process group, and clean-up still needs the servers after it.
        host.program("setsid").ifPresent(setsid -> line.add(setsid.toString()));
        line.addAll(List.of("/bin/sh", "-c", TETHER, "fieldproof"));
        line.addAll(command);
        Path log = Disk.write(folder.resolve(name.toLowerCase(Locale.ROOT).replace(' ', '-') + ".log"), "");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        host.searchPath(),
                        "HOME",
                        folder.toString(),
                        "LC_ALL",
                        "C.UTF-8",
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        builder.environment().putAll(variables);
        return new ChildProcess(name, builder.start(), log);
    }

    long pid() {
        return process.pid();
    }

    void awaitExit() throws InterruptedException {
        process.waitFor();
    }

    /** Waits until the probe passes. Otherwise it stops the server, and fails with the cause from its log. */
    void await(ReadinessCheck probe, List<String> secrets) throws IOException, InterruptedException {
        try {
            Optional<String> problem = probe.poll(process::isAlive);
            if (problem.isPresent()) {
                String what = process.isAlive() ? problem.get() : "it exited with code " + process.exitValue();
                throw new EnvironmentException("Cannot start %s: %s. Its log says:%n%s"
                        .formatted(name, what, LogExcerpt.of(new String(Files.readAllBytes(log), UTF_8), secrets)));
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Lets the server outlive this process. */
    void release() {
        try (OutputStream tether = process.getOutputStream()) {
            tether.write("stay\n".getBytes(UTF_8));
        } catch (IOException _) {
            // It has ended already.
        }
    }

    /** A stack's data is thrown away with it, so there is nothing for a gentle stop to save. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

package dev.fieldproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** What a program printed, and how it ended. */
public record Finished(int code, String out, String err) {
    /** Runs a program to its end, with only these variables. */
    public static Finished run(Path folder, Map<String, String> environment, List<String> command)
            throws IOException, InterruptedException {
        Process process = start(folder, environment, command);
        process.getOutputStream().close();
        try (ExecutorService reader = Executors.newSingleThreadExecutor()) {
            Future<byte[]> err = reader.submit(process.getErrorStream()::readAllBytes);
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Finished(process.waitFor(), out, new String(err.get(), UTF_8));
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    public static Process start(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    /** A build that was started in the background ignores Ctrl-C, and would hand that down to the command. */
    public static List<String> interruptible(List<String> command) throws IOException, InterruptedException {
        List<String> reset = List.of("/usr/bin/env", "--default-signal=INT");
        boolean supported = run(Path.of("."), Map.of(), reset).code() == 0;
        return supported ? Stream.concat(reset.stream(), command.stream()).toList() : command;
    }

    /** The command for a main class of this class path, in a new JVM. */
    public static List<String> java(String mainClass, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "--enable-native-access=ALL-UNNAMED",
                                "--sun-misc-unsafe-memory-access=allow",
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                Joiner.on(File.pathSeparator).join(ownClassPath()),
                                mainClass),
                        Stream.of(arguments))
                .toList();
    }

    public static List<Path> ownClassPath() {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }
}

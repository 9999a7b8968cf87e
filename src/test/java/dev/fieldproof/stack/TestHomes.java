package dev.fieldproof.stack;

import dev.fieldproof.base.Home;
import dev.fieldproof.base.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Home folders for tests: their stacks are their own, and their cache is the user's, so nothing is fetched twice. */
public final class TestHomes {
    private TestHomes() {}

    /** Makes the folder a home, and gives the environment that selects it. */
    public static Map<String, String> environment(Path home) {
        try {
            Files.createSymbolicLink(Disk.folder(home).resolve("cache"), cache());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return selecting(home);
    }

    public static Map<String, String> selecting(Path home) {
        return Map.of(
                "FIELDPROOF_HOME", home.toString(),
                "PATH", System.getenv("PATH"),
                "JAVA_HOME", System.getProperty("java.home"),
                "LC_ALL", "C.UTF-8",
                "AWS_EC2_METADATA_DISABLED", "true");
    }

    /** Starts a stack that other runs see as the home's warm one, but that ends with this JVM. */
    public static Map<String, String> warmUntilExit(LocalOptions options) throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("fieldproof-test");
        Map<String, String> environment = environment(home);
        Servers servers = new LocalStacks(new Home(home), environment, Progress.silent()).startWarm(options);
        servers.describe(options).save();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            servers.close();
            Disk.discard(home);
        }));
        return environment;
    }

    static Path cache() throws IOException {
        return Disk.folder(Home.of(System.getenv()).path().resolve("cache")).toRealPath();
    }
}

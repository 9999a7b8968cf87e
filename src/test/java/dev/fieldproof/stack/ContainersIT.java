package dev.fieldproof.stack;

import static dev.fieldproof.stack.ProcessImage.MINIO;
import static dev.fieldproof.stack.ProcessImage.POSTGRES;
import static dev.fieldproof.stack.ProcessImage.RYUK;
import static dev.fieldproof.stack.ProcessImage.TRINO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.stack.DockerApiServer.Fault;
import dev.fieldproof.testing.ChildCli;
import dev.fieldproof.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code --target containers} with the real Testcontainers on a {@link DockerApiServer}. No image runs. */
@Tag("extended")
@EnabledOnOs(value = OS.LINUX, disabledReason = "each container needs a loopback address of its own")
class ContainersIT {
    private static final String[] LAB = {
        "run", Path.of("scenarios/orders.yaml").toAbsolutePath().toString(), "--target", "containers"
    };

    private static PinnedTestcontainers testcontainers;

    @TempDir
    private Path folder;

    private DockerApiServer engine;
    private ChildCli cli;

    @BeforeAll
    static void prepare(@TempDir Path jars) throws Exception {
        testcontainers = PinnedTestcontainers.create(jars);
        // Downloads first, so that no request to the engine waits for it.
        TrinoInstall.prepare(LocalOptions.DEFAULT_TRINO_VERSION, TestServers.jars(), TestHomes.cache());
    }

    @BeforeEach
    void startEngine() throws IOException {
        engine = new DockerApiServer();
        cli = testcontainers.cli(folder, engine);
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        Files.delete(folder.resolve("home/cache"));
        try (DockerApiServer closing = engine) {
            assertThat(closing.problems()).isEmpty();
            assertThat(closing.resources()).isEmpty();
        }
    }

    @Test
    void theLabPasses() throws Exception {
        Finished lab = cli.run(LAB);

        assertThat(lab.code()).as("%s", lab).isZero();
        assertThat(folder.resolve("out/footer.json")).content(UTF_8).contains("amount_krw");
        Map<ProcessImage, ContainerRequest> requests = engine.requests();
        assertThat(requests.get(POSTGRES).published()).isEmpty();
        assertThat(requests.get(MINIO).published()).isEqualTo(Map.of(9000, Host.LOOPBACK));
        assertThat(requests.get(TRINO).published()).isEqualTo(Map.of(8080, Host.LOOPBACK));
    }

    @Test
    void showsTheLogOfAServerThatExits() throws Exception {
        engine.setVariable(TRINO, "JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption");

        assertFailsWith("Cannot start Trino in a container: it exited with code 1. Its log says:", "Error");

        assertThat(engine.requests()).containsKeys(POSTGRES, MINIO, TRINO);
    }

    @Test
    void saysWhyTheEngineRefusedToStartAContainer() throws Exception {
        engine.inject(POSTGRES, Fault.START_IS_REFUSED);

        assertFailsWith("Cannot start PostgreSQL in a container: ", "no space left on device");

        assertThat(engine.requests()).containsOnlyKeys(RYUK, POSTGRES);
    }

    @Test
    void startsNoServerIfAnImageCannotBePulled() throws Exception {
        cli.with("FIELDPROOF_TRINO_IMAGE", "absent/trino:1");

        assertFailsWith("Cannot pull absent/trino:1, the image of Trino: ", "pull access denied");

        assertThat(engine.requests()).containsOnlyKeys(RYUK);
    }

    @Test
    void saysThatTestcontainersCannotPullItsOwnImage() throws Exception {
        engine.inject(RYUK, Fault.PULL_IS_DENIED);

        assertFailsWith("Cannot start the containers: ", "pull access denied for testcontainers/ryuk");
    }

    @Test
    void removesEverythingAfterASignalDuringTheStart() throws Exception {
        Process run = cli.start(LAB);
        try {
            await(run, () -> engine.isRunning(TRINO));
            assertThat(engine.resources())
                    .containsExactlyInAnyOrder("network", "container POSTGRES", "container MINIO", "container TRINO");
            List<ProcessHandle> servers = Checks.descendants(ProcessHandle.current(), "fieldproof-container");

            assertEndsOnSignal(run);

            Checks.assertAllEnd(servers);
        } finally {
            run.destroyForcibly();
        }
    }

    @Test
    void endsOnASignalDuringAPull() throws Exception {
        engine.inject(POSTGRES, Fault.PULL_NEVER_ENDS);
        Process run = cli.start(LAB);
        try {
            await(run, engine::isPulling);

            assertEndsOnSignal(run);
        } finally {
            run.destroyForcibly();
        }
    }

    @Test
    void triesNoOtherEngineWhenThisOneFails() throws Exception {
        engine.failEveryRequest();
        cli.withOption("-Dorg.slf4j.simpleLogger.log.org.testcontainers.dockerclient=debug");

        Finished run = assertFailsWith("no Docker engine answers at " + engine.address());

        assertThat(run.err().lines().filter(line -> line.contains("Trying out strategy")))
                .singleElement()
                .asString()
                .endsWith(PinnedTestcontainers.STRATEGY);
    }

    @Test
    void refusesAClassPathOnWhichTestcontainersCouldFallBack() {
        assertThatThrownBy(() -> new PinnedTestcontainers(Finished.ownClassPath()))
                .hasMessage("Testcontainers could fall back to another engine");
    }

    private Finished assertFailsWith(String... parts) throws IOException, InterruptedException {
        Finished run = cli.run(LAB);
        assertThat(run.code()).as("%s", run).isEqualTo(3);
        assertThat(run.err()).contains(parts);
        return run;
    }

    private static void assertEndsOnSignal(Process run) throws IOException, InterruptedException {
        // Through the handle, which leaves the run's pipes open.
        run.toHandle().destroy();
        String err = new String(run.getErrorStream().readAllBytes(), UTF_8);
        assertThat(run.waitFor()).as(err).isEqualTo(143);
        assertThat(err).doesNotContain("Cannot", "Gave up");
    }

    private static void await(Process run, BooleanSupplier condition) throws InterruptedException {
        ReadinessCheck reached = () -> {
            if (!condition.getAsBoolean()) {
                throw new IOException("the run has not got there");
            }
        };
        assertThat(reached.poll(run::isAlive)).isEmpty();
    }
}

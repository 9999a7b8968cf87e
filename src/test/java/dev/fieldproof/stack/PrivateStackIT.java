package dev.fieldproof.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.Progress;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extended")
class PrivateStackIT {
    private static final LocalOptions OPTIONS = new LocalOptions(483, LocalOptions.Store.EMBEDDED);

    @TempDir
    private Path home;

    private Map<String, String> environment;

    /** A run that holds a private stack until it is killed. */
    static final class Holder {
        private Holder() {}

        static void main() throws InterruptedException {
            try (var _ = new LocalStacks(Home.of(System.getenv()), System.getenv(), Progress.silent())
                    .startPrivate(OPTIONS)) {
                System.out.println("ready");
                Thread.currentThread().join();
            }
        }
    }

    @BeforeEach
    void makeHome() throws Exception {
        environment = new HashMap<>(TestHomes.environment(home));
        // Downloads first, so that the tests' timeouts cover only the start.
        TrinoInstall.prepare(OPTIONS.trinoVersion(), TestServers.jars(), TestHomes.cache());
    }

    @AfterEach
    void unlinkCache() throws IOException {
        Files.delete(home.resolve("cache"));
    }

    @Test
    void endsWithARunThatIsKilledAndItsFolderIsSweptLater() throws Exception {
        Process run = Finished.start(home, environment, Finished.java(Holder.class.getName()));
        List<ProcessHandle> children;
        try {
            assertThat(run.inputReader(UTF_8).readLine()).isEqualTo("ready");
            children = run.descendants().toList();
        } finally {
            // Through the handle, which leaves the run's pipes open as kill -9 does.
            run.toHandle().destroyForcibly();
            run.waitFor();
        }

        Checks.assertAllEnd(children);
        assertThat(home.resolve("stacks")).isNotEmptyDirectory();
        stacks().down(_ -> true);
        assertThat(home.resolve("stacks")).isEmptyDirectory();
    }

    @Test
    void endsWithARunThatGetsCtrlCWhileItStarts() throws Exception {
        Process run = Finished.start(home, environment, Finished.interruptible(Finished.java(Holder.class.getName())));
        try {
            Checks.awaitDescendant(run.toHandle(), "trino.args");
            List<ProcessHandle> children = run.descendants().toList();

            Finished.run(home, environment, List.of("/bin/sh", "-c", "kill -INT " + run.pid()));

            Checks.assertAllEnd(children);
            assertThat(run.waitFor()).isEqualTo(130);
        } finally {
            run.destroyForcibly();
        }
    }

    @Test
    void stopsItsChildrenWhenTheStartIsInterrupted() throws Exception {
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Stack> start = thread.submit(() -> stacks().startPrivate(OPTIONS));
            Checks.awaitDescendant(
                    ProcessHandle.current(), "trino.args", home.getFileName().toString());
            List<ProcessHandle> children = Checks.descendants(
                    ProcessHandle.current(), home.getFileName().toString());

            thread.shutdownNow();

            assertThatThrownBy(start::get).cause().hasMessage("Cannot start the local stack: interrupted");
            Checks.assertAllEnd(children);
        }
        assertThat(home.resolve("stacks")).isEmptyDirectory();
    }

    @Test
    void aRunWithKeepSaysThatNothingIsKept(@TempDir Path folder) {
        ScenarioFolder work = new ScenarioFolder(folder);
        Finished run = Cli.run(environment, work.arguments(work.write("s.yaml", "steps: [{sql: SELECT 1}]"), "--keep"));

        assertThat(run.code()).isZero();
        assertThat(run.err()).contains("warning: --keep does nothing", "fieldproof stack up");
        assertThat(run.out()).doesNotContain("kept schema");
    }

    @Test
    void showsTheCauseOfAFailedStart() {
        environment.put("FIELDPROOF_TRINO_JVM_OPTIONS", "-XX:TieredStopAtLevel=1 -Dquery.max-history=many");

        assertThatThrownBy(() -> stacks().startPrivate(OPTIONS))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("Cannot start Trino: it exited with code", "query.max-history", "many");
        assertThat(home.resolve("stacks")).isEmptyDirectory();
    }

    @Test
    @Tag("exhaustive")
    void runsTrino476OnMinio() throws SQLException {
        try (Stack stack = stacks().startPrivate(new LocalOptions(476, LocalOptions.Store.MINIO))) {
            assertThat(Checks.value(stack.endpoint(), "SELECT version()")).isEqualTo("476");
            Checks.assertServesTablesAndViews(stack.endpoint());
            assertThat(Checks.descendants(
                            ProcessHandle.current(),
                            "minio server",
                            home.getFileName().toString()))
                    .isNotEmpty()
                    .allSatisfy(minio -> assertThat(minio.info().commandLine().orElseThrow())
                            .doesNotContain(
                                    stack.endpoint().s3().keys().orElseThrow().secretKey()));
        }
        assertThat(home.resolve("stacks")).isEmptyDirectory();
    }

    @Test
    @Tag("exhaustive")
    void runsWhenTheHomeCannotBeWritten() throws Exception {
        // Below a file, because permissions do not stop root.
        Home unwritable = new Home(Files.createFile(home.resolve("file")).resolve("home"));

        try (Stack stack = new LocalStacks(unwritable, environment, Progress.silent()).startPrivate(OPTIONS)) {
            Checks.assertServesTablesAndViews(stack.endpoint());
        }
    }

    private LocalStacks stacks() {
        return new LocalStacks(new Home(home), environment, Progress.silent());
    }
}

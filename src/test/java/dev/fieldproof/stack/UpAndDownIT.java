package dev.fieldproof.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Home;
import dev.fieldproof.base.Progress;
import dev.fieldproof.testing.Finished;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extended")
class UpAndDownIT {
    private static final LocalOptions OPTIONS = new LocalOptions(483, LocalOptions.Store.EMBEDDED);

    @TempDir
    private Path home;

    static final class Up {
        private Up() {}

        static void main() {
            LocalStacks stacks = new LocalStacks(Home.of(System.getenv()), System.getenv(), Progress.silent());
            System.out.println(stacks.up(OPTIONS).endpoint().jdbcUrl());
        }
    }

    @AfterEach
    void stopAll() {
        stacks().down(_ -> true);
        Disk.discard(home.resolve("cache"));
    }

    @Test
    @Tag("exhaustive")
    void twoFirstStartsShareOneStackAndALaterStartSurvivesStaleStateAndADamagedArchive() throws Exception {
        Callable<Finished> up = () -> Finished.run(home, TestHomes.selecting(home), Finished.java(Up.class.getName()));
        List<Future<Finished>> runs;
        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            runs = threads.invokeAll(List.of(up, up));
        }
        assertThat(stacks().status()).hasSize(1);
        WarmStack first = stacks().status().getFirst();
        for (Future<Finished> run : runs) {
            assertThat(run.get().out())
                    .as(run.get().err())
                    .isEqualTo(first.endpoint().jdbcUrl() + "\n");
        }
        Checks.assertServesTablesAndViews(first.endpoint());

        List<ProcessHandle> old = first.processes();
        // Trino writes its archive as it stops, and the store is left behind.
        old.getLast().destroy();
        Checks.assertAllEnd(List.of(old.getLast()));
        assertThat(stacks().status()).isEmpty();
        damage(archive());

        WarmStack second = stacks().up(OPTIONS);
        Checks.assertAllEnd(old);
        Checks.assertServesTablesAndViews(second.endpoint());

        List<ProcessHandle> current = second.processes();
        assertThat(stacks().down(OPTIONS::equals)).containsExactly(OPTIONS);
        Checks.assertAllEnd(current);
        assertThat(second.folder()).doesNotExist();
    }

    private Path archive() throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("cache"))) {
            return files.filter(file -> file.getFileName().toString().matches("trino-.*\\.jsa"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void damage(Path archive) throws IOException {
        try (FileChannel channel = FileChannel.open(archive, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.allocate((int) channel.size() / 2), channel.size() / 4);
        }
    }

    private LocalStacks stacks() {
        return new LocalStacks(new Home(home), TestHomes.selecting(home), Progress.silent());
    }
}

package dev.fieldproof.stack;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.base.Progress;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Keeps out other processes and other threads. The operating system releases it when its holder is killed. */
final class ProcessLock implements AutoCloseable {
    // A file lock belongs to the whole process, and closing any channel on the file would release it.
    private static final Map<Path, Semaphore> THREADS = new ConcurrentHashMap<>();

    private final Semaphore turn;
    private final FileChannel channel;

    private ProcessLock(Semaphore turn, FileChannel channel) {
        this.turn = turn;
        this.channel = channel;
    }

    static ProcessLock acquire(Path file, String job, Progress progress) throws IOException, InterruptedException {
        Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
        Semaphore turn = THREADS.computeIfAbsent(real, _ -> new Semaphore(1));
        turn.acquire();
        FileChannel channel = null;
        try {
            channel = FileChannel.open(real, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), Disk.FILE);
            if (channel.tryLock() == null) {
                progress.say("Waiting for another Fieldproof to " + job);
                channel.lock();
            }
            return new ProcessLock(turn, channel);
        } catch (IOException | RuntimeException e) {
            try (var _ = channel) {
                throw e;
            } finally {
                turn.release();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            turn.release();
        }
    }
}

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
record ProcessLock(Semaphore permit, FileChannel channel) implements AutoCloseable {
    // A file lock belongs to the whole process, and closing any channel on the file would release it.
    private static final Map<Path, Semaphore> THREADS = new ConcurrentHashMap<>();

    static ProcessLock acquire(Path file, String job, Progress progress) throws IOException, InterruptedException {
        Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
        Semaphore permit = THREADS.computeIfAbsent(real, _ -> new Semaphore(1));
        permit.acquire();
        FileChannel channel = null;
        try {
            channel = FileChannel.open(real, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), Disk.FILE);
            if (channel.tryLock() == null) {
                progress.say("Waiting for another Fieldproof to " + job);
                channel.lock();
            }
            return new ProcessLock(permit, channel);
        } catch (IOException | RuntimeException e) {
            try (var _ = channel) {
                throw e;
            } finally {
                permit.release();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            permit.release();
        }
    }
}

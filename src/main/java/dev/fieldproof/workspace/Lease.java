package dev.fieldproof.workspace;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.base.Home;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells {@code clean} on this machine that a schema is in use. The lock ends with the process, however that ends. */
final class Lease implements AutoCloseable {
    /** Closing any channel on a file drops all of a process's locks on it, so our own are never probed. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final Optional<FileChannel> channel;

    private Lease(Path file, Optional<FileChannel> channel) {
        this.file = file;
        this.channel = channel;
    }

    static Lease take(Home home, WorkspaceName mark) {
        Path file = file(home, mark);
        HELD_HERE.add(file);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channel.lock();
            return new Lease(file, Optional.of(channel));
        } catch (IOException homeIsNotWritable) {
            // The schema's age still protects it.
            return new Lease(file, Optional.empty());
        }
    }

    static boolean isHeld(Home home, WorkspaceName mark) {
        Path file = file(home, mark);
        if (HELD_HERE.contains(file)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.tryLock() == null) {
                return true;
            }
            Files.delete(file);
            return false;
        } catch (IOException noLease) {
            return false;
        }
    }

    private static Path file(Home home, WorkspaceName mark) {
        return home.path().resolve("running").resolve(mark.schema());
    }

    @Override
    public void close() {
        try {
            if (channel.isPresent()) {
                channel.get().close();
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            // A file with no lock on it is no lease, so one that stays behind does no harm.
        } finally {
            HELD_HERE.remove(file);
        }
    }
}

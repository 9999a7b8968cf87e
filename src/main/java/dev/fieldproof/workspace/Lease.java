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
record Lease(Path file, Optional<FileChannel> channel) implements AutoCloseable {
    /** Closing any channel on a file drops all of a process's locks on it, so our own are never probed. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    static Lease take(Home home, WorkspaceName name) {
        Path file = file(home, name);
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

    static boolean isHeld(Home home, WorkspaceName name) {
        Path file = file(home, name);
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

    private static Path file(Home home, WorkspaceName name) {
        return home.path().resolve("running").resolve(name.schema());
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

package dev.fieldproof.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.UUID;

/** Writes a file whole or not at all, so that a full disk or a kill cannot leave half of one. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    public static void write(Path file, byte[] bytes) {
        try {
            // A device such as /dev/null, or a link, must be written through and never replaced.
            if (Files.isSymbolicLink(file) || (Files.exists(file) && !Files.isRegularFile(file))) {
                Files.write(file, bytes);
                return;
            }
            Path folder = Files.createDirectories(
                    requireNonNull(file.toAbsolutePath().getParent()).normalize());
            Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
            try {
                if (Files.exists(file)) {
                    Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
                }
                Files.write(draft, bytes);
                Files.setLastModifiedTime(draft, FileTime.from(Instant.now()));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new EnvironmentException("Cannot write " + file + ": " + Words.reason(e), e);
        }
    }
}

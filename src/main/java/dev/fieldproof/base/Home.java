package dev.fieldproof.base;

import java.nio.file.Path;
import java.util.Map;

/** The folder for the cache and the state that outlive a run. */
public record Home(Path path) {
    public static Home of(Map<String, String> environment) {
        String chosen = environment.getOrDefault("FIELDPROOF_HOME", "");
        if (!chosen.isBlank()) {
            return new Home(Path.of(chosen).toAbsolutePath());
        }
        String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
        Path parent = cache.isBlank() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache);
        return new Home(parent.resolve("fieldproof").toAbsolutePath());
    }
}

package dev.fieldproof.stack;

import dev.fieldproof.base.UsageException;
import java.util.Locale;

/** Which local stack is wanted. */
public record LocalOptions(int trinoVersion, Store store) {
    public static final int DEFAULT_TRINO_VERSION = 483;

    public enum Store {
        EMBEDDED,
        MINIO;

        /** As it is written after {@code --store}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public LocalOptions {
        if (trinoVersion <= 0) {
            throw new UsageException("Cannot use Trino version %d: give a release number such as %d"
                    .formatted(trinoVersion, DEFAULT_TRINO_VERSION));
        }
    }
}

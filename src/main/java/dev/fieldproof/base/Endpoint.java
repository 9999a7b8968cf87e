package dev.fieldproof.base;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach one Trino catalog and the object store behind it.
 *
 * @param properties JDBC driver properties, {@code user} and secrets among them
 * @param warehouse the folder for new schemas, with no trailing slash; empty leaves it to the catalog
 * @param checkTimeout how long each part of the first check may take
 * @param catalogFile the catalog's SQLite database, which only the local stack has
 */
public record Endpoint(
        Kind kind,
        String jdbcUrl,
        Map<String, String> properties,
        String catalog,
        Optional<String> warehouse,
        S3Settings s3,
        Duration checkTimeout,
        Optional<Path> catalogFile) {
    public enum Kind {
        LOCAL,
        CONTAINERS,
        SHARED
    }

    public Endpoint {
        properties = ImmutableMap.copyOf(properties);
    }

    @Override
    public String toString() {
        return Words.key(kind) + " catalog " + catalog;
    }
}

package dev.fieldproof.base;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach one Trino catalog and the object store behind it.
 *
 * @param kind {@code local}, {@code containers} or {@code shared}
 * @param properties JDBC driver properties, {@code user} and secrets among them
 * @param warehouse the folder for new schemas, with no trailing slash; empty leaves it to the catalog
 * @param patience how long each part of the first check may take
 */
public record Endpoint(
        String kind,
        String jdbcUrl,
        Map<String, String> properties,
        String catalog,
        Optional<String> warehouse,
        S3Settings s3,
        Duration patience) {
    /** For a stack that Fieldproof started itself, which can be slow at first but is not absent. */
    public Endpoint(
            String kind,
            String jdbcUrl,
            Map<String, String> properties,
            String catalog,
            Optional<String> warehouse,
            S3Settings s3) {
        this(kind, jdbcUrl, properties, catalog, warehouse, s3, Duration.ofMinutes(5));
    }

    public Endpoint {
        properties = ImmutableMap.copyOf(properties);
    }

    @Override
    public String toString() {
        return kind + " catalog " + catalog;
    }
}

package dev.fieldproof.cli;

import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.target.Setting;
import dev.fieldproof.target.Settings;
import dev.fieldproof.target.Targets;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a Trino. Each also has a {@code FIELDPROOF_*} variable and a key in fieldproof.yaml. */
final class TargetOptions {
    private final Map<Setting, String> flags = new EnumMap<>(Setting.class);

    @Option(
            names = "--property",
            paramLabel = "K=V",
            order = 120,
            description = "Any other property of Trino's JDBC driver.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            order = 121,
            description = "The file of named targets (default: fieldproof.yaml).")
    private @Nullable Path config;

    @Option(
            names = "--target",
            paramLabel = "NAME",
            order = 100,
            description = "local (default), containers, or a name in fieldproof.yaml.")
    void target(String value) {
        flags.put(Setting.TARGET, value);
    }

    @Option(
            names = "--trino-version",
            paramLabel = "N",
            order = 101,
            description = "The local Trino's version (default: " + LocalOptions.DEFAULT_TRINO_VERSION + ").")
    void trinoVersion(String value) {
        flags.put(Setting.TRINO_VERSION, value);
    }

    @Option(
            names = "--store",
            paramLabel = "STORE",
            order = 102,
            description = "The local object store: embedded (default) or minio.")
    void store(String value) {
        flags.put(Setting.STORE, value);
    }

    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 103,
            description =
                    "A shared Trino: jdbc:trino://HOST:PORT. Secrets come from FIELDPROOF_PASSWORD or FIELDPROOF_ACCESS_TOKEN.")
    void url(String value) {
        flags.put(Setting.URL, value);
    }

    @Option(names = "--catalog", paramLabel = "NAME", order = 104, description = "Its Iceberg catalog.")
    void catalog(String value) {
        flags.put(Setting.CATALOG, value);
    }

    @Option(
            names = "--user",
            paramLabel = "NAME",
            order = 105,
            description = "The user on it (default: the token's, or else yours).")
    void user(String value) {
        flags.put(Setting.USER, value);
    }

    @Option(
            names = "--trust-store",
            paramLabel = "FILE",
            order = 106,
            description = "Certificates to trust; its password is FIELDPROOF_TRUST_STORE_PASSWORD.")
    void trustStore(String value) {
        flags.put(Setting.TRUST_STORE, value);
    }

    @Option(
            names = "--warehouse",
            paramLabel = "S3_URL",
            order = 107,
            description = "The folder for new schemas, where the catalog has no default.")
    void warehouse(String value) {
        flags.put(Setting.WAREHOUSE, value);
    }

    @Option(
            names = "--check-timeout",
            paramLabel = "TIME",
            order = 108,
            description = "How long each part of the first check may take (default: 12s).")
    void checkTimeout(String value) {
        flags.put(Setting.CHECK_TIMEOUT, value);
    }

    @Option(
            names = "--s3-endpoint",
            paramLabel = "URL",
            order = 109,
            description = "The object store, if it is not Amazon's.")
    void s3Endpoint(String value) {
        flags.put(Setting.S3_ENDPOINT, value);
    }

    @Option(
            names = "--s3-region",
            paramLabel = "REGION",
            order = 110,
            description = "Its region (default: AWS_REGION, the profile's, or us-east-1).")
    void s3Region(String value) {
        flags.put(Setting.S3_REGION, value);
    }

    @Option(names = "--aws-profile", paramLabel = "NAME", order = 111, description = "The AWS profile to read it with.")
    void awsProfile(String value) {
        flags.put(Setting.AWS_PROFILE, value);
    }

    Stack open(Shell shell) {
        return targets(shell).open(shell.progress());
    }

    Targets targets(Shell shell) {
        return new Targets(
                new Settings(flags, properties, Optional.ofNullable(config), shell.environment(), shell.secrets()));
    }
}

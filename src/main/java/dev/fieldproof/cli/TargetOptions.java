package dev.fieldproof.cli;

import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.target.Setting;
import dev.fieldproof.target.Settings;
import dev.fieldproof.target.Targets;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that choose a Trino. Each also has a {@code FIELDPROOF_*} variable and a key in fieldproof.yaml. */
final class TargetOptions {
    private static final int FIRST_IN_HELP = 100;
    private static final String PROPERTY = "--property";
    private static final String CATALOG_PROPERTY = "--catalog-property";
    private static final String CONFIG = "--config";

    private final Map<Setting, OptionSpec> flags = new EnumMap<>(Setting.class);

    @Option(
            names = PROPERTY,
            paramLabel = "K=V",
            order = 120,
            description = "Any other property of Trino's JDBC driver.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = CATALOG_PROPERTY,
            paramLabel = "K=V",
            order = 121,
            description =
                    "Any other property of Iceberg's catalog client, or one of GCS, Azure or HDFS (gcs.*, adls.*, hadoop.*).")
    private Map<String, String> catalogProperties = new LinkedHashMap<>();

    @Option(
            names = CONFIG,
            paramLabel = "FILE",
            order = 122,
            description = "The file of named targets (default: fieldproof.yaml).")
    private @Nullable Path config;

    @Spec
    void declareFlags(CommandSpec command) {
        flag(Setting.TARGET, "NAME", "local (default), containers, or a name in fieldproof.yaml.");
        flag(
                Setting.TRINO_VERSION,
                "N",
                "The local Trino's version (default: " + LocalOptions.DEFAULT_TRINO_VERSION + ").");
        flag(Setting.STORE, "STORE", "The local object store: embedded (default) or minio.");
        flag(
                Setting.URL,
                "URL",
                "A shared Trino: jdbc:trino://HOST:PORT. Secrets come from FIELDPROOF_PASSWORD or"
                        + " FIELDPROOF_ACCESS_TOKEN.");
        flag(Setting.CATALOG, "NAME", "Its Iceberg catalog.");
        flag(
                Setting.CATALOG_TYPE,
                "TYPE",
                "Ask the catalog itself: rest, glue, hive or jdbc. Secrets come from FIELDPROOF_CATALOG_TOKEN or FIELDPROOF_CATALOG_CREDENTIAL.");
        flag(Setting.CATALOG_URI, "URI", "That catalog's address.");
        flag(Setting.USER, "NAME", "The user on Trino (default: the token's, or else yours).");
        flag(Setting.TRUST_STORE, "FILE", "Certificates to trust; its password is FIELDPROOF_TRUST_STORE_PASSWORD.");
        flag(
                Setting.WAREHOUSE,
                "S3_URL",
                "The folder for new schemas, where the catalog has no default; or a REST catalog's warehouse.");
        flag(Setting.CHECK_TIMEOUT, "TIME", "How long each part of the first check may take (default: 12s).");
        flag(Setting.S3_ENDPOINT, "URL", "The object store, if it is not Amazon's.");
        flag(Setting.S3_REGION, "REGION", "Its region (default: AWS_REGION, the profile's, or us-east-1).");
        flag(Setting.S3_ADDRESSING_STYLE, "STYLE", "How a URL names the bucket: auto (default), path or virtual.");
        flag(Setting.S3_REQUEST_PAYER, "PAYER", "owner (default), or requester for a Requester Pays bucket.");
        flag(Setting.AWS_PROFILE, "NAME", "The AWS profile to read it with.");
        flags.values().forEach(command::addOption);
    }

    private void flag(Setting setting, String label, String description) {
        OptionSpec option = OptionSpec.builder(setting.flag())
                .type(String.class)
                .paramLabel(label)
                .description(description)
                .order(FIRST_IN_HELP + flags.size())
                .build();
        flags.put(setting, option);
    }

    /** Whether it is one of these flags, whose values may hold secrets. */
    boolean declares(OptionSpec option) {
        return flags.containsValue(option)
                || List.of(PROPERTY, CATALOG_PROPERTY, CONFIG).contains(option.longestName());
    }

    Targets targets(Shell shell) {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        flags.forEach((setting, option) -> option.stringValues().forEach(value -> given.put(setting, value)));
        return new Targets(new Settings(
                given,
                new Settings.PropertyFlags(properties, catalogProperties),
                Optional.ofNullable(config),
                shell.environment(),
                shell.secrets()));
    }
}

package dev.fieldproof.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.stack.WarmStack;
import dev.fieldproof.target.LocalChoice;
import dev.fieldproof.target.Setting;
import dev.fieldproof.target.Settings;
import dev.fieldproof.target.Targets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "stack",
        description = "Keep the local Trino and its object store warm between runs.",
        synopsisSubcommandLabel = "(up | status | down)",
        footer = {
            "",
            "Examples:",
            "  fieldproof stack up --trino-version 476",
            "  fieldproof stack status --format json"
        })
final class StackCommand {
    private static final String FORMATS =
            "text (default), json or markdown. JSON shows the newest version's stack, with its S3 keys.";

    private final Shell shell;

    StackCommand(Shell shell) {
        this.shell = shell;
    }

    @Command(description = "Start a stack that later runs will use. It stays up until `stack down`.")
    void up(@Mixin Choice flags) {
        Settings settings =
                new Settings(flags.given(), Map.of(), Optional.empty(), shell.environment(), shell.secrets());
        LocalOptions options = LocalChoice.of(settings).orDefaults();
        print(text(new Targets(settings).localStacks(shell.progress()).up(options)));
    }

    @Command(description = "Show how to reach the stacks that are up. Exits with 3 when there is none.")
    void status(
            @Mixin Choice flags,
            @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "text", description = FORMATS)
                    Format format) {
        Settings settings = withoutFile(flags);
        List<WarmStack> up = new Targets(settings).warm(LocalChoice.of(settings));
        if (up.isEmpty()) {
            throw new EnvironmentException(
                    "Cannot show the local stack: none is up. Start one with `fieldproof stack up`");
        }
        print(
                switch (format) {
                    case TEXT -> up.stream().map(StackCommand::text).collect(joining("\n\n"));
                    case JSON -> json(up.getFirst());
                    case MARKDOWN -> markdown(up);
                });
    }

    @Command(description = "Stop the chosen stacks, or all of them, and delete their tables.")
    void down(@Mixin Choice flags) {
        Settings settings = withoutFile(flags);
        List<LocalOptions> stopped =
                new Targets(settings).localStacks(shell.progress()).down(LocalChoice.of(settings)::matches);
        String lines =
                stopped.stream().map(options -> "Stopped " + title(options)).collect(joining("\n"));
        print(stopped.isEmpty() ? "No local stack is up" : lines);
    }

    /** fieldproof.yaml plays no part, so that a stack can be found and stopped from any folder. */
    private Settings withoutFile(Choice flags) {
        return Settings.withoutFile(flags.given(), shell.environment(), shell.secrets());
    }

    private void print(String text) {
        shell.out().println(text.stripTrailing());
        shell.out().flush();
    }

    private static String title(LocalOptions options) {
        return "Trino %d with the %s store".formatted(options.trinoVersion(), options.store());
    }

    private static String text(WarmStack stack) {
        Endpoint endpoint = stack.endpoint();
        return """
            %s is up
              JDBC URL  %s
              catalog   %s
              S3        %s
              logs      %s\
            """.formatted(
                        title(stack.options()),
                        endpoint.jdbcUrl(),
                        endpoint.catalog(),
                        endpoint.s3().endpoint().orElseThrow(),
                        stack.folder());
    }

    private static String json(WarmStack stack) {
        Endpoint endpoint = stack.endpoint();
        S3Settings.Keys keys = endpoint.s3().keys().orElseThrow();
        return Json.pretty(JsonNodeFactory.instance
                .objectNode()
                .put("jdbc_url", endpoint.jdbcUrl())
                .put("catalog", endpoint.catalog())
                .put("trino", stack.options().trinoVersion())
                .put("store", stack.options().store().toString())
                .put("warehouse", endpoint.warehouse().orElseThrow())
                .put("s3_endpoint", endpoint.s3().endpoint().orElseThrow().toString())
                .put("s3_region", endpoint.s3().region())
                .put("s3_access_key", keys.accessKey())
                .put("s3_secret_key", keys.secretKey()));
    }

    private static String markdown(List<WarmStack> stacks) {
        return stacks.stream()
                .map(stack -> "| %d | %s | `%s` | %s | `%s` |"
                        .formatted(
                                stack.options().trinoVersion(),
                                stack.options().store(),
                                stack.endpoint().jdbcUrl(),
                                stack.endpoint().catalog(),
                                stack.endpoint().s3().endpoint().orElseThrow()))
                .collect(joining(
                        "\n", "| Trino | store | JDBC URL | catalog | S3 |\n| --- | --- | --- | --- | --- |\n", ""));
    }

    static final class Choice {
        @Option(
                names = "--trino-version",
                paramLabel = "N",
                description = "Trino's version; `up` defaults to " + LocalOptions.DEFAULT_TRINO_VERSION + ".")
        private @Nullable String trinoVersion;

        @Option(names = "--store", paramLabel = "STORE", description = "embedded, or minio for the binary on PATH.")
        private @Nullable String store;

        Map<Setting, String> given() {
            Map<Setting, String> given = new EnumMap<>(Setting.class);
            Optional.ofNullable(trinoVersion).ifPresent(value -> given.put(Setting.TRINO_VERSION, value));
            Optional.ofNullable(store).ifPresent(value -> given.put(Setting.STORE, value));
            return given;
        }
    }
}

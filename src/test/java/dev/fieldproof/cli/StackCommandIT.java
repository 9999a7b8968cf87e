package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackCommandIT {
    @Test
    void statusGivesOtherToolsWhatTheyNeed() throws IOException {
        Endpoint endpoint = TestStack.endpoint();
        S3Settings.Keys keys = endpoint.s3().keys().orElseThrow();

        JsonNode json = new ObjectMapper().readTree(status("json"));

        assertThat(Maps.transformValues(ImmutableMap.copyOf(json.properties()), JsonNode::asText))
                .containsAllEntriesOf(Map.of(
                        "jdbc_url",
                        endpoint.jdbcUrl(),
                        "catalog",
                        "lake",
                        "trino",
                        "483",
                        "store",
                        "embedded",
                        "s3_endpoint",
                        endpoint.s3().endpoint().orElseThrow().toString(),
                        "s3_region",
                        "us-east-1",
                        "s3_access_key",
                        keys.accessKey(),
                        "s3_secret_key",
                        keys.secretKey()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "markdown"})
    void statusForPeopleHoldsNoKey(String format) {
        Endpoint endpoint = TestStack.endpoint();

        assertThat(status(format))
                .contains(endpoint.jdbcUrl())
                .doesNotContain(endpoint.s3().keys().orElseThrow().secretKey());
    }

    @Test
    void variablesChooseTheStackAndFlagsWinOverThem() {
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        environment.put("FIELDPROOF_TRINO_VERSION", "1");

        assertThat(run(environment, "status")).contains("none is up");
        assertThat(run(environment, "status", "--trino-version=483")).contains("Trino 483");

        environment.put("FIELDPROOF_STORE", "disk");
        assertThat(run(environment, "status")).contains("FIELDPROOF_STORE \"disk\": it must be embedded or minio");
    }

    @Test
    void upStartsTheStackThatRunWouldUseAndStatusNeedsNoFile(@TempDir Path folder) throws IOException {
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        Path config = Files.writeString(folder.resolve("fieldproof.yaml"), "targets: {local: {trino_version: new}}");
        environment.put("FIELDPROOF_CONFIG", config.toString());

        assertThat(run(environment, "up"))
                .contains("Cannot use the target local's trino_version \"new\": it must be a number");
        environment.put("FIELDPROOF_TARGET", "elsewhere");
        assertThat(run(environment, "status")).contains("Trino 483");
    }

    private static String status(String format) {
        return run(TestStack.environment(), "status", "--trino-version=483", "--store=embedded", "--format=" + format);
    }

    private static String run(Map<String, String> environment, String... arguments) {
        Finished run = Cli.run(environment, Lists.asList("stack", arguments).toArray(String[]::new));
        return run.out() + run.err();
    }
}

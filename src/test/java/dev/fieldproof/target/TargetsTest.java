package dev.fieldproof.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.testing.ScenarioFolder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetsTest {
    private static final String FILE = """
        target: staging
        targets:
          staging:
            url: jdbc:trino://file.invalid:443
            catalog: from_file
            user: file-user
            s3_region: file-region
            trust_store: certs/trust.p12
            properties: {roles: "hive:admin", SSLKeyStorePassword: "${env.KEY_STORE}"}
          old: {trino_version: 476}
        """;

    private final Secrets secrets = new Secrets();

    @TempDir
    Path folder;

    private Targets targets(String file, Map<Setting, String> flags, Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("KEY_STORE", "key-store-secret");
        return new Targets(new Settings(
                flags,
                Map.of(),
                Optional.of(new ScenarioFolder(folder).write("fieldproof.yaml", file)),
                environment,
                secrets));
    }

    private Endpoint endpoint(Map<Setting, String> flags, Map<String, String> variables) {
        return targets(FILE, flags, variables).open(Progress.silent()).endpoint();
    }

    @Test
    void aFlagWinsOverAVariableAndThatOverTheFile() {
        Endpoint endpoint = endpoint(
                Map.of(Setting.CATALOG, "from_flag"),
                Map.of("FIELDPROOF_CATALOG", "from_variable", "FIELDPROOF_USER", "variable-user"));
        assertThat(endpoint.catalog()).isEqualTo("from_flag");
        assertThat(endpoint.jdbcUrl()).isEqualTo("jdbc:trino://file.invalid:443");
        assertThat(endpoint.s3().region()).isEqualTo("file-region");
        assertThat(endpoint.properties())
                .isEqualTo(Map.of(
                        "user",
                        "variable-user",
                        "roles",
                        "hive:admin",
                        "SSLKeyStorePassword",
                        "key-store-secret",
                        "SSL",
                        "true",
                        "SSLTrustStorePath",
                        folder.resolve("certs/trust.p12").toString()));
    }

    @Test
    void secretsComeFromTheEnvironmentAndAreHidden() {
        Endpoint endpoint = endpoint(
                Map.of(),
                Map.of(
                        "FIELDPROOF_PASSWORD",
                        "the-password",
                        "AWS_ACCESS_KEY_ID",
                        "id",
                        "AWS_SECRET_ACCESS_KEY",
                        "the-key",
                        "AWS_SESSION_TOKEN",
                        "the-session"));
        assertThat(endpoint.properties()).containsEntry("password", "the-password");
        assertThat(endpoint.s3().keys()).contains(new S3Settings.Keys("id", "the-key", Optional.of("the-session")));
        assertThat(secrets.hide("the-password the-key the-session key-store-secret"))
                .isEqualTo("*** *** *** ${env.KEY_STORE}");
    }

    @Test
    void aChosenProfileWinsOverKeysInTheEnvironment() {
        S3Settings s3 = endpoint(
                        Map.of(Setting.AWS_PROFILE, "reader"),
                        Map.of("AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "key"))
                .s3();
        assertThat(s3.keys()).isEmpty();
        assertThat(s3.profile()).contains("reader");
    }

    @Test
    void aTokenNamesItsOwnUserAndTurnsOnTls() {
        Endpoint endpoint = targets(
                        "",
                        Map.of(Setting.URL, "jdbc:trino://flag.invalid/Lake"),
                        Map.of("FIELDPROOF_ACCESS_TOKEN", "token\n"))
                .open(Progress.silent())
                .endpoint();
        assertThat(endpoint.properties()).isEqualTo(Map.of("accessToken", "token", "SSL", "true"));
        assertThat(endpoint.catalog()).isEqualTo("lake");
    }

    @Test
    void theFlagForTheLocalStackWinsOverAUrlInTheEnvironment() {
        assertThat(targets(FILE, Map.of(Setting.TARGET, "local"), Map.of("FIELDPROOF_URL", "jdbc:trino://x.invalid"))
                        .settings()
                        .url())
                .isEmpty();
        assertThat(LocalChoice.of(targets(FILE, Map.of(Setting.TARGET, "old"), Map.of())
                                .settings())
                        .orDefaults()
                        .trinoVersion())
                .isEqualTo(476);
        assertThatThrownBy(() ->
                        endpoint(Map.of(Setting.TARGET, "local", Setting.URL, "jdbc:trino://x.invalid"), Map.of()))
                .hasMessageStartingWith("Cannot use both the target local and a URL");
    }

    @Test
    void aMistakeInTheFileIsNamedWithoutShowingASecret() {
        assertThatThrownBy(() -> targets("targets:\n  a: {url: u, password: hunter2, catalgo: c}", Map.of(), Map.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(
                        "fieldproof.yaml:2:15: a secret does not belong in this file; set FIELDPROOF_PASSWORD",
                        "did you mean \"catalog\"?")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theExampleFilesAreValid() {
        assertThat(ConfigFile.read(Path.of("fieldproof.yaml")).targets()).containsOnlyKeys("compose");
        assertThat(ConfigFile.read(Path.of("src/main/resources/dev/fieldproof/starter/fieldproof.yaml"))
                        .target())
                .contains("local");
    }
}

package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.run.Runner;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Value;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.ScenarioLoader;
import dev.fieldproof.scenario.TestScenarios;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.SecureTrino;
import dev.fieldproof.testing.TestEngines;
import dev.fieldproof.workspace.Workspaces;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a separately started Trino, over HTTPS with a JWT. The last two tests stop its servers. */
@Tag("extended")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SharedTrinoIT {
    private static final int LAST = Order.DEFAULT + 1;
    private static final String ENDLESS = "SELECT count(*) FROM TABLE(sequence(1, 9000000000000)) t(x) WHERE x % 7 = 9";
    private static final String HANGS = """
        steps:
          - sql: CREATE TABLE t AS SELECT 1 AS n; CREATE VIEW v AS SELECT n FROM t
          - sql: %s
        """.formatted(ENDLESS);

    private SecureTrino trino;
    private TrinoSession operator;
    private ScenarioFolder work;
    private Map<String, String> environment;

    @BeforeAll
    void start() throws Exception {
        trino = SecureTrino.start();
        operator = TrinoSession.open(trino.endpoint(), "test");
    }

    @AfterAll
    void stop() {
        trino.close();
    }

    @BeforeEach
    void configure(@TempDir Path folder) {
        work = new ScenarioFolder(folder);
        Endpoint endpoint = trino.endpoint();
        S3Settings.Keys keys = endpoint.s3().keys().orElseThrow();
        Path config = work.write("fieldproof.yaml", """
            target: staging
            targets:
              staging: {url: "%s", catalog: lake, trust_store: "%s", s3_endpoint: "%s", check_timeout: 90s}
            """.formatted(
                endpoint.jdbcUrl(), trino.trustStore(), endpoint.s3().endpoint().orElseThrow()));
        environment = new HashMap<>(Map.of(
                "FIELDPROOF_CONFIG", config.toString(),
                "FIELDPROOF_HOME", folder.resolve("home").toString(),
                "FIELDPROOF_ACCESS_TOKEN", trino.token(SecureTrino.USER),
                "FIELDPROOF_TRUST_STORE_PASSWORD", trino.trustStorePassword(),
                "AWS_ACCESS_KEY_ID", keys.accessKey(),
                "AWS_SECRET_ACCESS_KEY", keys.secretKey(),
                "AWS_REGION", endpoint.s3().region(),
                "AWS_EC2_METADATA_DISABLED", "true"));
    }

    @Test
    void theLabPassesAndLeavesNoSchema() {
        Finished run = Cli.run(environment, work.arguments("scenarios/orders.yaml"));
        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(work.folder().resolve("report.md")).hasSameBinaryContentAs(Path.of("report.md"));
        assertThat(schemas()).isEmpty();
        assertThat(column("SELECT DISTINCT source FROM system.runtime.queries WHERE query LIKE 'ALTER TABLE orders%'"))
                .containsExactly("fieldproof");
    }

    @Test
    void aFailureLeavesNoSchemaAndShowsNoSecret() throws Exception {
        environment.put("API_KEY", "Sup3r-Secret-value");
        Path file = work.write("s.yaml", """
            name: Uses ${env.API_KEY}
            steps:
              - id: read
                sql: CREATE TABLE t AS SELECT '${env.API_KEY}' AS "${env.API_KEY}"; SELECT * FROM t
                expect: {value: other, schema: {nothing: {id: 1}}}
                save: {a.json: {direct: "${env.API_KEY}", indirect: "${read.value}"}}
                note: It was ${read.value}
              - sql: ALTER TABLE t ADD COLUMN n integer
              - sql: SELECT CAST('${env.FIELDPROOF_ACCESS_TOKEN}' AS integer)
            """);
        Finished run = Finished.run(
                work.folder(), environment, Finished.java(Main.class.getName(), work.arguments(file, "--verbose")));
        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        assertThat(run.out() + run.err() + work.everyOutput())
                .contains("${env.API_KEY}")
                .doesNotContainIgnoringCase(Stream.of(
                                "API_KEY",
                                "FIELDPROOF_ACCESS_TOKEN",
                                "FIELDPROOF_TRUST_STORE_PASSWORD",
                                "AWS_SECRET_ACCESS_KEY")
                        .map(environment::get)
                        .toArray(String[]::new));
        assertThat(schemas()).isEmpty();
    }

    @Test
    void readsTheStoreWithAnAwsProfile() throws Exception {
        Path credentials = work.write(
                "credentials",
                "[reader]\naws_access_key_id=%s\naws_secret_access_key=%s\n"
                        .formatted(
                                environment.remove("AWS_ACCESS_KEY_ID"), environment.remove("AWS_SECRET_ACCESS_KEY")));
        environment.put("AWS_SHARED_CREDENTIALS_FILE", credentials.toString());
        Path file =
                work.write("s.yaml", "steps: [{sql: CREATE TABLE t AS SELECT 1 AS n, expect: {footers: [{id: 1}]}}]");
        Finished run = Finished.run(
                work.folder(),
                environment,
                Finished.java(Main.class.getName(), work.arguments(file, "--aws-profile", "reader")));
        assertThat(run.code()).as(run.toString()).isZero();
    }

    @Test
    void aTimeoutCancelsTheQueryAndLeavesNoSchema() {
        Finished run = Cli.run(environment, work.arguments(work.write("s.yaml", HANGS + "    timeout: 2s\n")));
        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        assertThat(run.out()).contains("timeout: the statement was cancelled after 2.0 s");
        assertThat(endlessQueries()).isEmpty();
        assertThat(schemas()).isEmpty();
    }

    @Test
    void ctrlCCancelsTheQueryAndLeavesNoSchema() throws Exception {
        Process process = startHanging();
        new ProcessBuilder("kill", "-INT", Long.toString(process.pid())).start().waitFor();
        assertThat(process.waitFor()).isEqualTo(130);
        assertThat(endlessQueries()).isEmpty();
        assertThat(schemas()).isEmpty();
        assertThat(work.statuses()).containsExactly("error");
    }

    @Test
    void cleanSparesARunningScenarioAndRemovesWhatAKillLeft() throws Exception {
        Process process = startHanging();
        try {
            assertThat(Cli.run(environment, "clean", "--older-than", "0s").out())
                    .isEqualTo("Nothing to remove\n");
        } finally {
            process.destroyForcibly().waitFor();
            endlessQueries()
                    .forEach(id -> operator.require("CALL system.runtime.kill_query(" + Sql.string(id) + ", 'test')"));
        }
        String left = Iterables.getOnlyElement(schemas());
        Map<String, String> bob = new HashMap<>(environment);
        bob.put("FIELDPROOF_ACCESS_TOKEN", trino.token("bob"));

        assertThat(Cli.run(environment, "clean").out()).as("it is young").isEqualTo("Nothing to remove\n");
        assertThat(Cli.run(bob, "clean", "--older-than", "0s").out())
                .as("it is another's")
                .isEqualTo("Nothing to remove\n");
        assertThat(Cli.run(environment, "clean", "--older-than", "0s", "--dry-run")
                        .out())
                .isEqualTo("Would remove " + left + "\n");
        assertThat(Cli.run(environment, "clean", "--older-than", "0s").out()).isEqualTo("Removed " + left + "\n");
        assertThat(schemas()).isEmpty();
    }

    @Test
    void cleanSparesTheFilesThatAKeptScenarioBorrowed() {
        try (ScratchSchema outside = new ScratchSchema(trino.endpoint())) {
            outside.run(
                    "CREATE TABLE precious WITH (location = '%s/p') AS SELECT 7 AS n".formatted(outside.location()));
            Path file = work.write(
                    "s.yaml",
                    "steps:\n  - sql: CREATE TABLE t (n integer); ALTER TABLE t EXECUTE add_files('%s/p/data', 'PARQUET')"
                            .formatted(outside.location()));
            assertThat(Cli.run(environment, work.arguments(file, "--keep", "--allow-outside-writes"))
                            .out())
                    .contains("kept schema lake." + Iterables.getOnlyElement(schemas()));
            assertThat(Cli.run(environment, "clean", "--older-than", "0s").out())
                    .contains("Removed ", "unregistered table t");
            assertThat(outside.run("SELECT n FROM precious")).containsExactly(List.of(Value.Exact.of(7)));
        }
    }

    @Test
    void twoPeopleCanRunTheSameScenarioAtOnce() {
        List<CompletableFuture<Finished>> runs = Stream.of("alice", "bob")
                .map(user -> {
                    Map<String, String> own = new HashMap<>(environment);
                    own.put("FIELDPROOF_ACCESS_TOKEN", trino.token(user));
                    return CompletableFuture.supplyAsync(
                            () -> Cli.run(
                                    own,
                                    new ScenarioFolder(work.folder().resolve(user))
                                            .arguments("src/test/resources/acceptance/pass/refused-narrowing.yaml")),
                            task -> Thread.ofPlatform().start(task));
                })
                .toList();
        assertThat(runs).extracting(run -> run.join().code()).containsExactly(0, 0);
        assertThat(schemas()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        FIELDPROOF_URL          | jdbc:trino://127.0.0.1:CLOSED | check --url
        FIELDPROOF_ACCESS_TOKEN | not.the.token                 | FIELDPROOF_ACCESS_TOKEN
        FIELDPROOF_TRUST_STORE  | /no/such.p12                  | --trust-store
        FIELDPROOF_CATALOG      | lak                           | check --catalog (did you mean "lake"?)
        FIELDPROOF_CATALOG      | system                        | its connector is system, not iceberg
        FIELDPROOF_WAREHOUSE    | s3://no-such-bucket/x         | --warehouse
        FIELDPROOF_S3_ENDPOINT  | http://127.0.0.1:CLOSED       | --s3-endpoint
        AWS_SECRET_ACCESS_KEY   | not-the-key                   | AWS_SECRET_ACCESS_KEY
        """)
    void theQuickCheckNamesTheSettingToChange(String variable, String value, String advice) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            environment.put(variable, value.replace("CLOSED", Integer.toString(free.getLocalPort())));
        }
        Finished run = Cli.run(environment, work.arguments("scenarios/orders.yaml"));
        assertThat(run.code()).as(run.toString()).isEqualTo(3);
        assertThat(run.err()).hasLineCount(1).contains(advice).doesNotContain("not.the.token", "not-the-key");
        assertThat(schemas()).isEmpty();
    }

    @Test
    @Order(LAST)
    void aStoreThatStopsIsAnErrorAndNotAFailure() {
        ScenarioResult result;
        Secrets secrets = new Secrets();
        Scenario scenario = ScenarioLoader.load(List.of(work.write("s.yaml", """
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS n
              - {sql: INSERT INTO t VALUES 2, expect: {error: {message: a}}}
            """)), TestScenarios.options(secrets))
                .getFirst();
        try (Workspaces workspaces =
                new Workspaces(TrinoEngine.connect(trino.endpoint()), new Home(work.folder()), _ -> {})) {
            result = new Runner(workspaces, TestEngines.on(workspaces), Runner.Options.DEFAULT, secrets)
                    .run(scenario, _ -> trino.stopStore());
        }
        assertThat(result.status()).isEqualTo(Status.ERROR);
        assertThat(result.steps()).extracting(StepResult::status).containsExactly(Status.PASSED, Status.ERROR);
        assertThat(result.notices()).singleElement().asString().contains("\"fieldproof clean\" will remove later");
    }

    @Test
    @Order(LAST + 1)
    @Tag("exhaustive")
    void aTrinoThatStopsIsAnErrorAndTheResultsSoFarAreWritten() throws Exception {
        trino.close();
        start();
        configure(work.folder());
        Path file = work.write("s.yaml", "steps: [{sql: SELECT 1}]\n---\n" + HANGS + "---\nsteps: [{sql: SELECT 1}]");
        CompletableFuture<Finished> run = CompletableFuture.supplyAsync(
                () -> Cli.run(environment, work.arguments(file)),
                task -> Thread.ofPlatform().start(task));
        awaitEndlessQuery(() -> !run.isDone());
        trino.stopTrino();
        assertThat(run.join().code()).as(run.join().toString()).isEqualTo(3);
        assertThat(work.statuses()).containsExactly("passed", "error", "skipped");
        assertThat(work.kinds("failed")).isEmpty();
    }

    private Process startHanging() throws Exception {
        Process process = Finished.start(
                work.folder(),
                environment,
                Finished.interruptible(
                        Finished.java(Main.class.getName(), work.arguments(work.write("s.yaml", HANGS)))));
        awaitEndlessQuery(process::isAlive);
        return process;
    }

    /** Each look is a query, which paces the loop. */
    private void awaitEndlessQuery(BooleanSupplier stillRunning) {
        while (endlessQueries().isEmpty()) {
            assertThat(stillRunning.getAsBoolean()).as("the run is still going").isTrue();
        }
    }

    private List<String> endlessQueries() {
        return column("SELECT query_id FROM system.runtime.queries WHERE state = 'RUNNING' AND query = "
                + Sql.string(ENDLESS));
    }

    private List<String> schemas() {
        return column("SHOW SCHEMAS LIKE 'fieldproof%'");
    }

    private List<String> column(String sql) {
        return operator.require(sql).stream().map(row -> row.getFirst().text()).toList();
    }
}

package dev.fieldproof.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.run.Loading;
import dev.fieldproof.command.run.RunOptions;
import dev.fieldproof.command.run.Runner;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.ScenarioLoader;
import dev.fieldproof.source.Source;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import dev.fieldproof.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The local catalog's file is a shorter way to what Trino would say, and never gives another answer. */
class LocalCatalogIT {
    private static final Endpoint LOCAL = TestStack.endpoint();

    @TempDir
    private Path folder;

    @Test
    void itsFileAgreesWithTrinoAfterEachCommit() {
        try (ScratchSchema schema = new ScratchSchema(LOCAL);
                IcebergCatalog file =
                        IcebergCatalog.open(LOCAL.catalogFile().orElseThrow()).orElseThrow()) {
            Set<String> seen = new HashSet<>();
            for (String sql :
                    List.of("CREATE TABLE \"it's\" AS SELECT 1 AS a", "ALTER TABLE \"it's\" ADD COLUMN b date")) {
                schema.run(sql);
                assertThat(file.metadataFile(schema.table("it's"))).contains(schema.metadataFile("it's"));
                seen.add(schema.metadataFile("it's"));
            }
            assertThat(seen).hasSize(2);

            schema.run("DROP TABLE \"it's\"; CREATE VIEW v AS SELECT 1 AS a");
            assertThat(file.metadataFile(schema.table("it's"))).isEmpty();
            assertThat(file.metadataFile(schema.table("v"))).isEmpty();
        }
    }

    @Test
    void trinoIsNotAskedWhileTheFileCanBeRead() {
        assertThat(locationQueries(LOCAL.catalogFile().orElseThrow())).isZero();
    }

    @Test
    void trinoIsAskedWhenTheFileIsMissingOrDamaged() throws IOException {
        assertThat(locationQueries(folder.resolve("no such?file.db"))).isEqualTo(2);
        assertThat(locationQueries(Files.writeString(folder.resolve("damaged.db"), "text")))
                .isEqualTo(2);
        assertThat(folder.toFile().list()).contains("damaged.db").doesNotContain("no such?file.db", "no such");
    }

    private long locationQueries(Path catalogFile) {
        Endpoint endpoint = new Endpoint(
                LOCAL.kind(),
                LOCAL.jdbcUrl(),
                LOCAL.properties(),
                LOCAL.catalog(),
                LOCAL.warehouse(),
                LOCAL.s3(),
                LOCAL.checkTimeout(),
                Optional.of(catalogFile));
        Secrets secrets = new Secrets();
        Source source = Source.of(Path.of("s.yaml"), """
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS a
              - sql: ALTER TABLE t RENAME COLUMN a TO b
                expect: {schema: {b: {id: 1}}}
              - sql: >
                  SELECT count(*) FROM system.runtime.queries
                  WHERE starts_with(query, 'SELECT file FROM') AND strpos(query, current_schema) > 0
            """);
        Scenario scenario = ScenarioLoader.load(source, Loading.options(Map.of(), Map.of(), secrets, false, _ -> {}))
                .getFirst();
        try (Workspaces workspaces = Workspaces.prepare(endpoint, new Home(folder))) {
            ScenarioResult result = new Runner(workspaces, RunOptions.DEFAULT, secrets).run(scenario, _ -> {});
            assertThat(result.status()).isEqualTo(Status.PASSED);
            Outcome.Rows count =
                    (Outcome.Rows) result.steps().getLast().outcome().orElseThrow();
            return Long.parseLong(count.only().orElseThrow().text());
        }
    }
}

package dev.fieldproof.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.model.TableName;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The local catalog is a shorter way to what Trino would say, and never gives another answer. */
@Tag("extended")
class LocalCatalogIT {
    private static final Endpoint LOCAL = TestStack.endpoint();

    @TempDir
    private Path folder;

    @Test
    void agreesWithTrinoAfterEachCommit() {
        try (ScratchSchema schema = new ScratchSchema(LOCAL);
                LocalCatalog catalog =
                        new LocalCatalog(LOCAL.catalog(), LOCAL.catalogFile().orElseThrow())) {
            Set<String> seen = new HashSet<>();
            for (String sql :
                    List.of("CREATE TABLE \"it's\" AS SELECT 1 AS a", "ALTER TABLE \"it's\" ADD COLUMN b date")) {
                schema.run(sql);
                assertThat(catalog.locate(schema.table("it's")))
                        .isEqualTo(new Catalog.Found(schema.metadataFile("it's")));
                seen.add(schema.metadataFile("it's"));
            }
            assertThat(seen).hasSize(2);
            schema.run("DROP TABLE \"it's\"; CREATE VIEW v AS SELECT 1 AS a");
            assertThat(catalog.locate(schema.table("it's"))).isEqualTo(new Catalog.Absent());
            assertThat(catalog.locate(schema.table("v"))).isEqualTo(new Catalog.Absent());
        }
    }

    @Test
    void aRunDoesNotAskTrinoWhereTablesAre() {
        Finished run = new ScenarioFolder(folder).run("""
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS a
              - sql: ALTER TABLE t RENAME COLUMN a TO b
                expect: {schema: {b: {id: 1}}}
              - sql: >
                  SELECT count(*) FROM system.runtime.queries
                  WHERE starts_with(query, 'SELECT file FROM') AND strpos(query, current_schema) > 0
                expect: {value: 0}
            """);
        assertThat(run.code()).as(run.toString()).isZero();
    }

    @Test
    void aDatabaseThatIsMissingOrDamagedIsTheEnvironmentsFault() throws IOException {
        for (Path database :
                List.of(folder.resolve("no such?file.db"), Files.writeString(folder.resolve("damaged.db"), "text"))) {
            assertThatThrownBy(() -> {
                        try (LocalCatalog catalog = new LocalCatalog("lake", database)) {
                            catalog.locate(new TableName("lake", "s", "t"));
                        }
                    })
                    .isInstanceOf(EnvironmentException.class)
                    .hasMessageStartingWith("Cannot read the local catalog");
        }
        assertThat(folder.toFile().list()).containsExactly("damaged.db");
    }
}

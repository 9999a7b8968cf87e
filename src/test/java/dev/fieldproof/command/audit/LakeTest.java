package dev.fieldproof.command.audit;

import static dev.fieldproof.testing.HandmadeTable.ABC;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.RestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A whole lake, from a JDBC catalog and from a REST server in front of it. */
class LakeTest extends AuditFixture {
    private final JdbcCatalog catalog = new JdbcCatalog(_ -> new InMemoryFileIO(), null, true);
    private final Map<String, String> environment = environment();
    private Path folder;
    private RestServer rest;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        this.folder = folder;
        catalog.initialize(
                "iceberg", Map.of("uri", jdbcUri() + "?synchronous=OFF", "warehouse", "s3://memory", "clients", "1"));
        rest = new RestServer(catalog);
        environment.putAll(Map.of(
                "FIELDPROOF_CATALOG_TYPE",
                "rest",
                "FIELDPROOF_CATALOG_URI",
                rest.uri(),
                "FIELDPROOF_CATALOG_TOKEN",
                RestServer.TOKEN));
        table.append(ABC);
        register("sales.orders", table);
    }

    @AfterEach
    void stopCatalog() {
        rest.close();
        catalog.close();
    }

    @Test
    void pagesNestedNamespacesAndCapitalsAreAllFoundAndNothingIsWritten() throws IOException {
        register("sales.Returns", table);
        register("sales.EU.orders", table);
        register("web.clicks", table);

        assertThat(json("*.*", "--catalog-property=rest-page-size=1").findValuesAsText("table"))
                .containsExactly(
                        "iceberg.sales.Returns",
                        "iceberg.sales.orders",
                        "iceberg.\"sales.EU\".orders",
                        "iceberg.web.clicks");
        assertThat(rest.requests())
                .anyMatch(request -> request.contains("pageToken=1"))
                .allMatch(request -> request.startsWith("GET"));
        assertThat(json("sales.*").path("tables")).hasSize(3);
        assertThat(json("sales.EU.orders", "iceberg.sales.Returns").findValuesAsText("footers_read"))
                .containsExactly("1", "1");
    }

    @Test
    void aJdbcCatalogIsReadAsItIs() throws IOException {
        register("sales.EU.Orders", table);
        environment.putAll(Map.of("FIELDPROOF_CATALOG_TYPE", "jdbc", "FIELDPROOF_CATALOG_URI", jdbcUri()));
        byte[] before = Files.readAllBytes(folder.resolve("catalog.db"));

        assertThat(json("*.*", "--catalog-property=jdbc.schema-version=V1").findValuesAsText("footers_read"))
                .containsExactly("1", "1");
        assertThat(folder.resolve("catalog.db")).hasBinaryContent(before);
        assertThat(lake("*.*", "--catalog=other").err()).contains("Cannot find any schema in the catalog other");
        assertThat(lake("*.*", "--catalog-uri=" + jdbcUri() + ".typo").code()).isEqualTo(3);
        assertThat(folder.resolve("catalog.db.typo")).doesNotExist();
    }

    @Test
    void oauth2GetsATokenAndNoSecretIsShown() {
        environment.remove("FIELDPROOF_CATALOG_TOKEN");
        assertThat(lake("*.*"))
                .returns(3, Finished::code)
                .extracting(Finished::err)
                .asString()
                .contains("FIELDPROOF_CATALOG_TOKEN");

        environment.put("FIELDPROOF_CATALOG_CREDENTIAL", RestServer.CREDENTIAL);
        assertThat(lake("*.*").code()).isZero();
        environment.put("FIELDPROOF_CATALOG_CREDENTIAL", "auditor:wrong-secret");
        assertThat(lake("*.*")).returns(3, Finished::code).asString().doesNotContain("wrong-secret");
    }

    @Test
    void vendedKeysAreUsedAndRenewedBeforeTheyEnd() {
        AtomicInteger grants = new AtomicInteger();
        rest.vend(_ -> {
            int grant = grants.incrementAndGet();
            return Map.of(
                    "s3.access-key-id",
                    "vended" + grant,
                    "s3.secret-access-key",
                    "x",
                    "s3.session-token-expires-at-ms",
                    "" + (grant == 1 ? 0 : Long.MAX_VALUE / 4_000_000));
        });

        assertThat(lake("sales.orders").code()).isZero();
        assertThat(s3.accessKeys()).containsExactly("vended2");
    }

    @Test
    void oneTablesTroubleStopsNoOther() throws IOException {
        HandmadeTable denied = s3.newTable(2);
        register("sales.denied_in_store", denied);
        s3.refuse(denied.metadataFile(), 403, "AccessDenied");
        register("sales.denied", table);
        register("hr.pay", table);
        register("web.clicks", table);
        rest.forbid("/tables/denied");
        rest.forbid("/hr/tables");
        rest.forbid("parent=web");

        assertThat(lake("*.*").code()).isEqualTo(3);
        assertThat(json("*.*").path("tables"))
                .extracting(audit -> audit.path("table").asText() + " " + audit.has("error"))
                .containsExactly(
                        "iceberg.hr.* true",
                        "iceberg.sales.denied true",
                        "iceberg.sales.denied_in_store true",
                        "iceberg.sales.orders false",
                        "iceberg.web.* true",
                        "iceberg.web.clicks false");
        assertThat(json("sales.denied", "sales.orders").findValuesAsText("footers_read"))
                .containsExactly("1");
    }

    @Test
    void aTableWithoutTheRefIsNamed() {
        HandmadeTable tagged = s3.newTable(2);
        tagged.append(ABC);
        tagged.api()
                .manageSnapshots()
                .createTag("audited", tagged.api().currentSnapshot().snapshotId())
                .commit();
        register("sales.tagged", tagged);

        assertThat(lake("*.*", "--ref=audited").out())
                .contains("iceberg.sales.orders was skipped: it has no branch or tag", "1 table: 0 errors");
    }

    @Test
    void reportsOpenWithTheWorstAndQuietKeepsToFindings() {
        register("web.broken", broken());
        HandmadeTable renamed = s3.newTable(2);
        renamed.append(ABC);
        renamed.api().updateSchema().renameColumn("a", "z").commit();
        register("sales.renamed", renamed);

        assertThat(lake("*.*").out()).startsWith("""
            2 of 3 tables need attention:

              table                  errors  warnings  rules
              iceberg.web.broken     1       0         file-missing
              iceberg.sales.renamed  0       1         name-differs

            iceberg.web.broken
            """);
        assertThat(lake("*.*", "--format=markdown").out())
                .containsSubsequence(
                        "| `iceberg.web.broken` | 1 |",
                        "| `iceberg.sales.renamed` | 0 | 1 |",
                        "## `iceberg.web.broken`",
                        "```sql\n-- ",
                        "\nUPDATE iceberg.sales.renamed");
        assertThat(lake("*.*", "--quiet").out())
                .contains("error[file-missing]")
                .doesNotContain("sales.orders", "in the schemas", "3 tables");
        assertThat(lake("sales.orders", "--quiet").out()).isEmpty();
    }

    @Test
    void onlyWhatIsNewOrHasGrownFailsAgainstABaseline() {
        HandmadeTable broken = broken();
        register("sales.broken", broken);
        Path file = folder.resolve("baseline.json");
        assertThat(lake("*.*", "--write-baseline=" + file).code()).isZero();
        assertThat(file).content().contains("\"format\": 1", "iceberg.sales.broken", "file-missing");
        assertThat(lake("*.*", "--baseline=" + file, "--quiet"))
                .returns(0, Finished::code)
                .returns("", Finished::out);

        broken.io().deleteFile(broken.append(ABC).location());
        register("sales.broken", broken);
        assertThat(lake("*.*", "--baseline=" + file))
                .returns(1, Finished::code)
                .asString()
                .contains("2 rows; grown");
        register("sales.orders", broken());
        assertThat(lake("sales.orders", "--baseline=" + file))
                .returns(1, Finished::code)
                .asString()
                .contains("1 row; new");

        rest.forbid("/tables/broken");
        assertThat(lake("*.*", "--baseline=" + file, "--write-baseline=" + file).code())
                .isEqualTo(3);
        assertThat(file).content().containsSubsequence("iceberg.sales.broken", "iceberg.sales.orders");
    }

    @ParameterizedTest
    @CsvSource({"/tables/broken, sales.broken", "/sales/tables, sales.*", "parent=sales, *.*"})
    void whatCannotBeAuditedKeepsItsEntries(String forbidden, String argument) throws IOException {
        register("sales.broken", broken());
        Path file = folder.resolve("baseline.json");
        lake("*.*", "--write-baseline=" + file);
        String before = Files.readString(file);

        rest.forbid(forbidden);
        assertThat(lake(argument, "--write-baseline=" + file))
                .returns(3, Finished::code)
                .asString()
                .doesNotContain("table-missing");
        assertThat(file).hasContent(before).content().contains("file-missing");
    }

    @Test
    void aTableThatIsGivenByPathKeepsItsEntriesToo() throws IOException {
        table = broken();
        Path old = folder.resolve("old.json");
        Path next = folder.resolve("next.json");
        run("--write-baseline=" + old);

        s3.refuse(table.metadataFile(), 403, "AccessDenied");
        assertThat(run("--baseline=" + old, "--write-baseline=" + next).code()).isEqualTo(3);
        assertThat(next).hasSameTextualContentAs(old).content().contains("file-missing");
    }

    @Test
    void anUnreadableDataFileInTheBaselineDoesNotCoverTheLossOfAllFiles() {
        table.write(table.append(ABC).location(), new byte[20]);
        register("sales.orders", table);
        Path file = folder.resolve("baseline.json");
        lake("*.*", "--write-baseline=" + file);
        assertThat(file).content().contains("file-unreadable");
        assertThat(lake("*.*", "--baseline=" + file).code()).isZero();

        table.write(table.api().currentSnapshot().manifestListLocation(), new byte[20]);

        assertThat(lake("*.*", "--baseline=" + file))
                .returns(1, Finished::code)
                .asString()
                .contains("grown");
    }

    @Test
    void aFindingThatShrinksBesideAKnownUnreadableManifestHasNotGrown() {
        table.append(ABC);
        ManifestFile manifest =
                table.api().currentSnapshot().dataManifests(table.io()).getFirst();
        String restored = table.append(ABC).location();
        byte[] backup = table.read(restored);
        table.io().deleteFile(table.append(ABC).location());
        table.io().deleteFile(restored);
        table.write(manifest.path(), new byte[20]);
        register("sales.orders", table);
        Path file = folder.resolve("baseline.json");
        lake("*.*", "--write-baseline=" + file);
        assertThat(file).content().contains("file-unreadable", "file-missing", "\"rows\": 2");

        table.write(restored, backup);

        assertThat(lake("*.*", "--baseline=" + file).code()).isZero();
    }

    @Test
    void aFileThatIsNoBaselineIsNotOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("baseline.json"), "<<<<<<< HEAD\n");

        assertThat(lake("*.*", "--write-baseline=" + file))
                .returns(2, Finished::code)
                .asString()
                .contains("it is not JSON at line 1");
        assertThat(file).hasContent("<<<<<<< HEAD");
        Files.writeString(file, "");
        assertThat(lake("*.*", "--write-baseline=" + file).code()).isZero();
    }

    @Test
    void aTableOfTheBaselineThatIsGoneIsMissing() {
        register("web.EU.clicks", table);
        Path file = folder.resolve("baseline.json");
        lake("*.*", "--write-baseline=" + file);
        catalog.dropTable(TableIdentifier.parse("web.EU.clicks"), false);
        catalog.dropNamespace(Namespace.of("web", "EU"));

        for (String argument : List.of("*.*", "web.*", "web.EU.clicks")) {
            assertThat(lake(argument, "--baseline=" + file, "--fail-on=warning"))
                    .returns(1, Finished::code)
                    .asString()
                    .contains("warning[table-missing]");
        }
        assertThat(lake("sales.*", "--baseline=" + file).out()).doesNotContain("table-missing");

        lake("*.*", "--write-baseline=" + file);
        assertThat(file).content().contains("sales.orders").doesNotContain("clicks");
    }

    @Test
    void aBaselineWithNoListOfTablesKnowsThoseOfItsFindings() throws IOException {
        register("sales.broken", broken());
        Path file = Files.writeString(folder.resolve("baseline.json"), """
        {"format": 1, "findings": [
          {"table": "iceberg.sales.broken", "rule": "file-missing", "files": 1, "rows": 1},
          {"table": "iceberg.sales.gone", "rule": "file-missing", "files": 1, "rows": 1}]}
        """);
        assertThat(lake("*.*", "--baseline=" + file))
                .returns(0, Finished::code)
                .asString()
                .contains("in the baseline", "iceberg.sales.gone", "table-missing");
    }

    @Test
    void aFindingHasItsFirstPathsOrAll() throws IOException {
        for (int i = 0; i < 7; i++) {
            table.io().deleteFile(table.append(ABC).location());
        }
        register("sales.orders", table);

        assertThat(json("*.*").findValue("paths")).hasSize(5);
        assertThat(json("*.*", "--all-paths").findValue("paths")).hasSize(7);
    }

    @Test
    void noRewriteIsOfferedWhileItWouldMakeALossPermanent() throws IOException {
        table.append(HandmadeTable.ABC_WITHOUT_IDS);
        register("sales.orders", table);
        assertThat(json("*.*", "--ignore=unmapped").findValues("remedy"))
                .singleElement()
                .matches(JsonNode::isNull);

        table.mapNames();
        register("sales.orders", table);
        assertThat(json("*.*").findValue("remedy").asText()).contains("\nUPDATE iceberg.sales.orders SET a = a WHERE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        sales.order                        | did you mean "orders"?
        sale.*                             | did you mean "sales"?
        *.* -j 0                           | from 1 to
        *.* --catalog-type=nessie          | rest, glue, hive or jdbc
        *.* --catalog-uri=thrift://x       | set --catalog-uri to one such as https://
        *.* --baseline=pom.xml             | it is not JSON at line 1
        *.* --baseline=none.json           | no such file
        *.* --erased=emial                 | Cannot find a dropped column "emial"
        *.* --erased=a --sample=1          | a sample proves no erasure
        """)
    void aMistakeIsNamed(String arguments, String message) {
        assertThat(lake(arguments.split(" ")))
                .returns(2, Finished::code)
                .extracting(Finished::err)
                .asString()
                .contains(message);
    }

    private HandmadeTable broken() {
        HandmadeTable broken = s3.newTable(2);
        broken.io().deleteFile(broken.append(ABC).location());
        return broken;
    }

    private void register(String name, HandmadeTable handmade) {
        TableIdentifier identifier = TableIdentifier.parse(name);
        Namespace namespace = identifier.namespace();
        if (!catalog.namespaceExists(namespace)) {
            catalog.createNamespace(namespace);
        }
        catalog.dropTable(identifier, false);
        catalog.registerTable(identifier, handmade.metadataFile());
    }

    private String jdbcUri() {
        return "jdbc:sqlite:" + folder.resolve("catalog.db");
    }

    private Finished lake(String... arguments) {
        return Cli.run(environment, ObjectArrays.concat("audit", arguments));
    }

    private JsonNode json(String... arguments) throws IOException {
        Finished run = lake(ObjectArrays.concat("--format=json", arguments));
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new ObjectMapper().readTree(run.out());
    }
}

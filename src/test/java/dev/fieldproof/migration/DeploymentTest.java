package dev.fieldproof.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fieldproof.engine.trino.TrinoDialect;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Repository;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.text.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentTest {
    static final Function<TextFile, SqlFile> TRINO = file -> new SqlFile(file, new TrinoDialect(), Map.of());
    private static final String CHANGELOG = """
        --liquibase formatted sql
        --changeset a:1
        SELECT 1
        --changeset a:2 runOnChange:true
        SELECT 2
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        V1__a.sql V1.9__a.sql V1_10__a.sql V2__z.sql sub/V3__a.sql V10__a.sql R__a.sql R__b.sql | U2__z.sql notes.txt .old/V4__a.sql afterMigrate.sql
        003_a.up.sql 20_b.SQL 100_c.sql                                                        | 003_a.down.sql 20_b.DOWN.SQL
        2_b/up.sql 10_a/up.sql plain.sql                                                       | 2_b/down.sql
        1_scale_down.sql Users.sql                                                             | U1__a.sql
        """)
    void filesRunInTheOrderOfTheirNumbers(String inOrder, String skipped) {
        write((inOrder + " " + skipped).split(" "));

        assertThat(files(Deployment.of(List.of(folder), Optional.empty(), TRINO)))
                .containsExactly(inOrder.split(" "));
    }

    @Test
    void foldersAreMergedButFilesKeepTheirPlace() {
        write("ddl/V1__a.sql", "ddl/R__b.sql", "dml/V2__a.sql", "dml/R__a.sql", "ddl/V3__a.sql", "V9__first.sql");

        assertThat(files(Deployment.of(paths("V9__first.sql", "ddl", "dml", "ddl"), Optional.empty(), TRINO)))
                .containsExactly(
                        "V9__first.sql",
                        "ddl/V1__a.sql",
                        "dml/V2__a.sql",
                        "ddl/V3__a.sql",
                        "dml/R__a.sql",
                        "ddl/R__b.sql");
    }

    @ParameterizedTest
    @CsvSource({"a/V2.0__b.sql, same version", "b/V2__b.sql, rehearse each by itself"})
    void twoFilesOfOneVersionAreRefused(String other, String message) {
        write("a/V2__a.sql", "b/V1__a.sql", other);

        assertThatThrownBy(() -> Deployment.of(paths("a", "b"), Optional.empty(), TRINO))
                .hasMessageContainingAll("V2__a.sql", other, message);
    }

    @ParameterizedTest
    @CsvSource({
        "db/V1_2__a.sql, undo/U1.2__other.sql",
        "db/7_a.up.sql, db/7_a.down.sql",
        "db/7_a/up.sql, db/7_a/Down.sql"
    })
    void eachFileFindsItsUndo(String forward, String undo) {
        write(forward, undo, "undo/V99__none.sql", "undo/U98__unrelated.sql");
        List<Path> paths = paths("db", "undo");

        Deployment deployment = Deployment.of(paths, Optional.empty(), TRINO).withUndoFiles(paths, TRINO);

        assertThat(deployment.changesets())
                .map(changeset -> changeset.undo().map(Section::path))
                .containsExactly(Optional.of(folder.resolve(undo)), Optional.empty());
    }

    @Test
    void sinceGivesWhatADeploymentWouldRun() {
        write("V1__kept.sql", "V2__commented.sql", "V3__moved.sql", "U3__undo.sql", "R__same.sql", "R__edited.sql");
        Repository git = Repository.init(folder);
        git.write("V0__sections.sql", "-- +goose Up\nSELECT 1;\n-- +goose Down\nSELECT 2;")
                .write("log.sql", "\uFEFF" + CHANGELOG);
        String base = git.commit();
        git.write("V0__sections.sql", "-- +goose Up\r\nSELECT 1;\r\n-- +goose Down\r\nSELECT 3;")
                .write("V2__commented.sql", "-- Why\nSELECT 1;")
                .write("R__edited.sql", "SELECT 2")
                .write(
                        "log.sql",
                        CHANGELOG
                                .replace("SELECT 2", "SELECT 22")
                                .replace("--changeset a:1", "--changeset b:0\nSELECT 0\n--changeset a:1"))
                .write("old/V3__moved.sql", "SELECT 1");
        git.git("rm", "V3__moved.sql", "U3__undo.sql");
        write("V4__two words.sql");
        git.commit();
        write("V5__untracked.sql");

        Deployment deployment = since(base);

        assertThat(deployment.conflicts()).isEmpty();
        assertThat(files(deployment))
                .containsExactly(
                        "V4__two words.sql", "V5__untracked.sql", "log.sql b:0", "log.sql a:2", "R__edited.sql");
        assertThat(Deployment.of(paths("V1__kept.sql"), Optional.of(new Since(base, Map.of())), TRINO)
                        .changesets())
                .isEmpty();
    }

    @Test
    void whatHasRunAlreadyMayNotBeEditedOrRemoved() {
        write("V1__edited.sql", "V2__removed.sql", "V3__emptied.sql");
        Repository git = Repository.init(folder).write("log.sql", CHANGELOG);
        String base = git.commit();
        git.write("V1__edited.sql", "SELECT 1;\nSELECT 2")
                .write("V3__emptied.sql", "")
                .write("log.sql", "--changeset a:1\n\nSELECT 11");
        git.git("rm", "V2__removed.sql");
        git.commit();

        assertThat(since(base).conflicts())
                .map(conflict -> folder.relativize(Path.of(conflict.statement().place())) + " "
                        + conflict.why().replaceFirst(" (its statements|in) .*", ""))
                .containsExactly(
                        "V1__edited.sql:2 its file has run already, but",
                        "V3__emptied.sql:1 its file has run already, but",
                        "log.sql:3 the changeset a:1 has run already, but",
                        "V2__removed.sql:1 its file is",
                        "log.sql:5 the changeset a:2 is");
        Finished run = Cli.run(Map.of(), "rehearse", folder.toString(), "--since", base);
        assertThat(run.code()).as(run.err()).isOne();
        assertThat(run.out()).contains("V2__removed.sql:1", "but it was removed");
    }

    @Test
    void aBranchThatIsBehindHasRemovedNothing() {
        Repository git = Repository.init(folder).write("log.sql", CHANGELOG);
        git.git("branch", "topic", git.commit());
        git.write("V1__of_main.sql", "SELECT 1")
                .write("log.sql", CHANGELOG + "--changeset a:3\nSELECT 3")
                .commit();
        git.git("checkout", "topic");
        git.write("V2__of_topic.sql", "SELECT 1").commit();

        Deployment deployment = since("main");

        assertThat(deployment.conflicts()).isEmpty();
        assertThat(files(deployment)).containsExactly("V2__of_topic.sql");
        assertThat(deployment.warnings()).hasSize(2).allMatch(warning -> warning.contains("behind main"));
    }

    @Test
    void noNewFilePassesWithNoServer() {
        write("V1__a.sql");
        Repository.init(folder).commit();

        Finished run = Cli.run(Map.of(), "rehearse", folder.toString(), "--since", "HEAD", "--strict");

        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out()).contains("No migration was added since HEAD");
    }

    private Deployment since(String ref) {
        return Deployment.of(List.of(folder), Optional.of(new Since(ref, Map.of())), TRINO);
    }

    private List<Path> paths(String... names) {
        return Stream.of(names).map(folder::resolve).toList();
    }

    private List<String> files(Deployment deployment) {
        return deployment.changesets().stream()
                .map(changeset -> folder.relativize(changeset.forward().path())
                        + changeset.id().map(" "::concat).orElse(""))
                .toList();
    }

    private void write(String... names) {
        Stream.of(names).forEach(name -> new ScenarioFolder(folder).write(name, "SELECT 1"));
    }

    @Test
    void aRenumberedFolderIsANewMigrationButAnIgnoredChangesetIsNotRemoved() {
        Repository git = Repository.init(folder).write("3_a/up.sql", "SELECT 1").write("log.sql", CHANGELOG);
        String base = git.commit();
        git.write("log.sql", CHANGELOG.replace("a:1", "a:1 ignore:true")).git("mv", "3_a", "7_a");

        assertThat(files(since(base))).containsExactly("7_a/up.sql");
        assertThat(since(base).conflicts())
                .singleElement()
                .satisfies(conflict -> assertThat(conflict.statement().place()).endsWith("3_a/up.sql:1"));
    }
}

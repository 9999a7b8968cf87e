package dev.fieldproof.scenario;

import static dev.fieldproof.scenario.TestScenarios.load;
import static dev.fieldproof.scenario.TestScenarios.mistakes;
import static dev.fieldproof.scenario.TestScenarios.sql;
import static dev.fieldproof.scenario.TestScenarios.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.base.UsageException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "UTF-8, '', \\n",
        "UTF-8, \uFEFF, \\r\\n",
        "UTF-16LE, \uFEFF, \\r\\n",
        "UTF-16BE, \uFEFF, \\n",
        "UTF-8, '', \\r"
    })
    void anyEncodingAndLineEndReadsTheSame(Charset charset, String mark, String lineEnd) {
        Map<String, String> files = Map.of(
                "s.yml", "# 주문\nsteps:\n  - sql: |\n      SELECT\t'주문\n      😀';\n  - sql_file: q.sql\n",
                "q.sql", "-- first\nSELECT 'é\n'; /* ; */\nSELECT 2;;\n-- last");
        files.forEach((name, text) -> AtomicFiles.write(
                folder.resolve(name), (mark + text.replace("\n", lineEnd.translateEscapes())).getBytes(charset)));

        List<Scenario> scenarios = load(folder);

        assertThat(sql(scenarios)).containsExactly("SELECT\t'주문\n😀'", "SELECT 'é\n'", "SELECT 2");
        assertThat(TestScenarios.statements(scenarios.getFirst()))
                .map(statement -> statement.at().line())
                .containsExactly(4, 2, 4);
        assertThat(scenarios.getFirst().name()).isEqualTo("s");
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, it is not UTF-8 text; save the file as UTF-8", "UTF-16LE, save the file as UTF-8"})
    void anEncodingThatCannotBeToldIsNamed(Charset charset, String message) {
        AtomicFiles.write(folder.resolve("s.yaml"), "steps:\n- note: é!".getBytes(charset));

        assertThat(mistakes(() -> load(folder))).singleElement().asString().contains(message);
    }

    @Test
    void anchorsMergeKeysAndSeveralDocuments() {
        List<Scenario> scenarios = load("""
            ---
            x-base: &base {sql: SELECT 1, timeout: 5}
            steps:
              - *base
              - {sql: SELECT 2, <<: *base}
            ---
            steps: [sql: SELECT 3]
            ---
            """);

        assertThat(sql(scenarios)).containsExactly("SELECT 1", "SELECT 2", "SELECT 3");
        assertThat(scenarios).hasSize(2);
        assertThat(scenarios.getFirst().steps().getLast().timeout()).contains(Duration.ofSeconds(5));
    }

    @Test
    void aFolderGivesItsScenariosByNameAndEachOnce() {
        Stream.of("b.yaml", "a/z.YML", "_part.yaml", ".git/x.yaml", "fieldproof.yaml", "c.txt")
                .forEach(name -> write(folder.resolve(name), "steps: [note: x]"));

        assertThat(ScenarioLoader.load(List.of(folder, folder.resolve("a/../b.yaml")), TestScenarios.options(Map.of())))
                .map(Scenario::name)
                .containsExactly("z", "b");
    }

    @ParameterizedTest
    @CsvSource({"nope, no such file or folder", "., it has no .yaml or .yml file", "_part.yaml, is only for include"})
    void aPathMustMatchAScenario(String path, String message) {
        write(folder.resolve("_part.yaml"), "steps: [note: x]");

        assertThatThrownBy(() -> load(folder.resolve(path)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anIncludeHasItsOwnVariablesAndFolder() {
        write(folder.resolve("lib/q.sql"), "SELECT ${a}, ${b}, ${c}");
        write(folder.resolve("lib/_part.yaml"), "{vars: {a: 0, b: 2}, steps: [{id: q, sql_file: q.sql}]}");
        write(folder.resolve("s.yaml"), """
            vars: {a: 1, c: 3}
            steps:
              - {include: lib/_part.yaml, vars: {a: "${a}0"}, section: Before, save: {x: after}}
              - include: lib/_part.yaml
              - sql: SELECT ${a}
            """);

        List<Scenario> scenarios = load(folder);

        assertThat(sql(scenarios)).containsExactly("SELECT 10, 2, 3", "SELECT 0, 2, 3", "SELECT 1");
        assertThat(scenarios.getFirst().steps().subList(0, 3))
                .extracting(
                        step -> step.section().isPresent(), step -> step.saves().size())
                .containsExactly(tuple(true, 0), tuple(false, 0), tuple(false, 1));
    }

    @Test
    void aMistakeInAnotherFileIsPlacedThere() {
        write(folder.resolve("_a.yaml"), "steps:\n- include: sub/_b.yaml\n- sql_file: q.sql");
        write(folder.resolve("sub/_b.yaml"), "steps:\n- include: ../_a.yaml");
        write(folder.resolve("q.sql"), "SELECT 1;\r\n\r\n  SELEC 2");
        write(folder.resolve("s.yaml"), "steps: [include: _a.yaml]");

        assertThat(mistakes(() -> load(folder)))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("q.sql:3:3 cannot parse this SQL"),
                        second -> assertThat(second).startsWith("_b.yaml:2:12 this include makes a cycle"));
    }
}

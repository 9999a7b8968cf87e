package dev.fieldproof.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class FieldproofIT {
    @TempDir
    Path folder;

    @Test
    void givesATestForEachScenarioAndWritesTheOutputs() {
        assumeTrue(System.getProperty("fieldproof.target", "").isBlank(), "this test is of the local stack");
        ScenarioFolder work = new ScenarioFolder(folder);
        work.write("scenarios/a.yaml", "steps: [{sql: 'SELECT ${n}', expect: {value: 1}}]");
        work.write("scenarios/b.yaml", "steps: [{sql: SELECT 1, expect: {value: 2}}]");
        work.write("scenarios/c.yaml", "requires: {trino: '>=9000'}\nsteps: [{sql: SELECT 1}]");

        try (Stream<DynamicTest> stream = Fieldproof.scenarios(
                        folder.resolve("scenarios").toString())
                .variable("n", "1")
                .target("local")
                .environment(TestStack.environment())
                .out(folder.resolve("out"))
                .report(folder.resolve("report.md"))
                .tests()) {
            List<DynamicTest> tests = stream.toList();
            assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("a", "b", "c");
            assertThatCode(tests.get(0).getExecutable()::execute).doesNotThrowAnyException();
            assertThatThrownBy(tests.get(1).getExecutable()::execute)
                    .isInstanceOf(AssertionFailedError.class)
                    .hasMessageContainingAll("error: the value is 1, not 2", "b.yaml:1:41");
            assertThatThrownBy(tests.get(2).getExecutable()::execute)
                    .isInstanceOf(TestAbortedException.class)
                    .hasMessageContaining("requires Trino >=9000");
        }
        assertThat(work.statuses()).containsExactly("passed", "failed", "skipped");
        assertThat(work.read("report.md")).contains("- **failed:** b");
    }

    @Test
    void strictFailsAnUnknownVerdict() {
        assumeTrue(System.getProperty("fieldproof.target", "").isBlank(), "this test is of the local stack");
        Path file = new ScenarioFolder(folder).write("a.yaml", """
            cross_check: false
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS k
              - sql: ALTER TABLE t ADD COLUMN d date
            """);
        Fieldproof scenarios = Fieldproof.scenarios(file.toString())
                .target("local")
                .environment(TestStack.environment())
                .out(folder.resolve("out"))
                .report(folder.resolve("report.md"));

        try (Stream<DynamicTest> tests = scenarios.tests()) {
            assertThatCode(tests.toList().getFirst().getExecutable()::execute).doesNotThrowAnyException();
        }
        try (Stream<DynamicTest> tests = scenarios.strict().tests()) {
            assertThatThrownBy(tests.toList().getFirst().getExecutable()::execute)
                    .isInstanceOf(AssertionFailedError.class)
                    .hasMessageContainingAll("by_id", "turn the cross-check on");
        }
    }

    @Test
    void refusesAFileWithAMistake() {
        Path file = new ScenarioFolder(folder).write("a.yaml", "steps: [{sql: SELECT 1, expcet: {value: 1}}]");
        assertThatThrownBy(() -> Fieldproof.scenarios(file.toString()).tests())
                .hasMessageContaining("did you mean \"expect\"?");
    }
}

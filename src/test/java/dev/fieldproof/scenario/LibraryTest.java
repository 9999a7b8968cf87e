package dev.fieldproof.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Secrets;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.stack.LocalOptions;
import dev.fieldproof.yaml.Nodes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the scenarios that ship with the project must have in common. Running them is an integration test's job. */
class LibraryTest {
    private static final List<Scenario> LIBRARY =
            ScenarioLoader.load(List.of(Path.of("scenarios")), TestScenarios.options(new Secrets()));

    /** Since {@code findings} lists every warning and error, a false alarm of the audit fails the library. */
    @Test
    void everyScenarioEndsWithTheAuditsFindings() {
        // A scenario ends at its known issue, so a later check would never be made.
        assertThat(LIBRARY)
                .filteredOn(scenario -> scenario.steps().stream()
                        .flatMap(step -> step.knownIssues().stream())
                        .noneMatch(issue -> issue.engine().equals(ReaderName.TRINO)
                                && issue.versions().contains(Integer.toString(LocalOptions.DEFAULT_TRINO_VERSION))))
                .hasSizeGreaterThan(30)
                .allSatisfy(scenario -> assertThat(expectKeys(scenario.steps().getLast()))
                        .as(scenario.file().toString())
                        .contains("findings"));
    }

    @Test
    void everyScenarioIsTagged() {
        assertThat(LIBRARY)
                .filteredOn(scenario -> scenario.tags().isEmpty())
                .extracting(Scenario::file)
                .isEmpty();
    }

    @Test
    void everyKindOfCheckHasAnExample() {
        assertThat(LIBRARY.stream()
                        .flatMap(scenario -> scenario.steps().stream())
                        .flatMap(LibraryTest::expectKeys))
                .containsAll(Keys.EXPECT);
    }

    private static Stream<String> expectKeys(Step step) {
        return step.expect().stream()
                .flatMap(expect -> Nodes.entries(expect.node(), "expect").stream())
                .map(entry -> entry.key().text());
    }
}

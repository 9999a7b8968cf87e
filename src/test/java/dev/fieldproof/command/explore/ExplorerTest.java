package dev.fieldproof.command.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Progress;
import dev.fieldproof.model.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplorerTest {
    @TempDir
    private Path out;

    private final List<Case> runs = new ArrayList<>();

    /** An engine that fails in its own way at each statement that holds one of these texts. */
    private CaseRunner.Result run(Case subject, String... faults) {
        runs.add(subject);
        List<CaseFailure> failures = Stream.of(faults)
                .flatMap(fault -> Cases.afterInsert(subject, fault).stream()
                        .map(statement -> new CaseFailure(
                                statement, new CaseFailure.Symptom.Fails(fault), "scan fails", "Trino: " + fault)))
                .toList();
        return new CaseRunner.Result(subject.statements().size(), failures, Optional.empty(), List.of());
    }

    private Explorer explorer(CaseRunner runner) {
        return new Explorer(runner, 1, 483, out, Progress.silent());
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(out.resolve("findings"))) {
            return files.toList();
        }
    }

    @Test
    void aCommonDefectIsShrunkOnceAndHidesNoOther() throws IOException {
        Explorer explorer = explorer(subject -> run(subject, "ALTER TABLE", "EXECUTE optimize"));

        explorer.explore(new Explorer.Budget.Cases(200));

        assertThat(files()).hasSize(2).contains(out.resolve("findings/scan-fails-at-optimize.yaml"));
        assertThat(runs).hasSizeLessThan(260).containsSubsequence(Cases.first(200, 1));
        assertThat(explorer.summary())
                .contains("Trino 483, seed 1: 2 findings in 200 cases", "scan fails at optimize (3 statements");
    }

    @Test
    void aSoundEngineGivesNoFinding() {
        Explorer explorer = explorer(subject -> run(subject));

        explorer.explore(new Explorer.Budget.Cases(5));

        assertThat(explorer.foundSomething()).isFalse();
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void anInterruptKeepsTheFindingThatWasBeingShrunk() throws IOException {
        Explorer explorer = explorer(subject -> {
            if (runs.size() == 2) {
                Thread.currentThread().interrupt();
            }
            return run(subject, "INSERT");
        });

        assertThatThrownBy(() -> explorer.explore(new Explorer.Budget.Cases(5)))
                .isInstanceOf(Cancelled.class)
                .hasMessage("interrupted");

        assertThat(Files.readString(Iterables.getOnlyElement(files()))).contains("before this case was fully shrunk");
        assertThat(explorer.summary()).contains("1 finding in 1 case");
    }

    @Test
    void aFailureThatDoesNotRepeatIsCountedButNotKept() {
        Explorer explorer = explorer(subject -> runs.isEmpty() ? run(subject, "INSERT") : run(subject));

        explorer.explore(new Explorer.Budget.Cases(2));

        assertThat(explorer.foundSomething()).isFalse();
        assertThat(explorer.summary()).contains("1 failure that a second run did not repeat");
    }

    @Test
    void aWrongAnswerIsExplainedOnlyByAFindingWhoseNeedsItMeets() {
        CaseFailure failure = new CaseFailure(1, new CaseFailure.Symptom.Misleads("wrong NULL"), "wrong NULL", "");
        Case plain = Cases.of(GeneratedTable.of(2, Cases.PRICE), new Operation.Insert(9, List.of(1)));
        Case sorted = plain.with(plain.table().with(new Layout(List.of(), List.of(1))));

        assertThat(Defect.of(plain, failure).explains(Defect.of(sorted, failure)))
                .isTrue();
        assertThat(Defect.of(sorted, failure).explains(Defect.of(plain, failure)))
                .isFalse();
    }

    @Test
    void onlyAnUncleanRefusalIsAFailure() {
        Function<String, Outcome.Refused> error = type -> new Outcome.Refused("NAME", type, "no", "no", 0);

        assertThat(CaseFailure.of(1, true, error.apply("USER_ERROR"))).isEmpty();
        assertThat(CaseFailure.of(1, false, error.apply("EXTERNAL"))).isEmpty();
        assertThat(CaseFailure.of(1, true, error.apply("EXTERNAL"))).isPresent();
        assertThat(CaseFailure.of(1, false, error.apply("INTERNAL_ERROR"))).isEmpty();
        assertThat(CaseFailure.of(1, true, error.apply("INTERNAL_ERROR"))).isPresent();
    }
}

package dev.fieldproof.command.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Secrets;
import dev.fieldproof.scenario.ScenarioLoader;
import dev.fieldproof.scenario.TestScenarios;
import dev.fieldproof.source.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private static final List<Case> CASES = Cases.first(1000, 1);

    @Test
    void aSeedGivesTheSameCasesEveryTime() {
        assertThat(Cases.first(50, 1)).isEqualTo(CASES.subList(0, 50)).doesNotContainAnyElementsOf(Cases.first(50, 2));
    }

    @Test
    void everyCaseIsAValidScenarioWithAStepForEachStatement() {
        ScenarioLoader.Options options = TestScenarios.options(new Secrets());
        assertThat(CASES.subList(0, 150)).allSatisfy(subject -> {
            Source source = Source.of(Path.of("case.yaml"), CaseFile.yaml(subject, "case", "holds ${no.reference}"));
            assertThat(ScenarioLoader.load(source, options).getFirst().steps())
                    .hasSize(subject.steps().size() + 1);
        });
    }

    @Test
    void reachesEveryMoveTypeTransformAndPromotion() {
        List<AppliedOperation> steps =
                CASES.stream().flatMap(subject -> subject.apply().stream()).toList();

        assertThat(steps.stream().map(step -> step.operation().kind()).distinct())
                .containsExactlyInAnyOrder(
                        "insert",
                        "delete",
                        "update",
                        "add",
                        "drop",
                        "rename",
                        "widen",
                        "reorder",
                        "relax",
                        "set default",
                        "arrange",
                        "upgrade",
                        "optimize",
                        "rollback");
        assertThat(steps.stream()
                        .flatMap(step -> step.after().row().flatten())
                        .map(GeneratedField::type)
                        .distinct())
                .containsExactlyInAnyOrder(SqlType.values());
        assertThat(steps.stream()
                        .flatMap(step -> step.after().layout().partitioning().stream())
                        .map(Layout.Partition::transform)
                        .distinct())
                .containsExactlyInAnyOrder(Layout.Transform.values());
        assertThat(steps.stream()
                        .filter(step -> step.operation() instanceof Operation.Widen)
                        .map(step -> step.place().orElseThrow().member().type())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(Stream.of(SqlType.values())
                        .filter(type -> !type.wider(3).isEmpty())
                        .toList());
    }

    @Test
    void steeringCoversMoreThanChance() {
        Coverage steered = new Coverage();
        CASES.stream().limit(100).forEach(steered::add);
        Coverage unsteered = new Coverage();
        SeededRandom random = new SeededRandom(1);
        Stream.generate(() -> CaseBuilder.draw(random)).limit(100).forEach(unsteered::add);

        assertThat(steered.size()).isGreaterThan(unsteered.size());
    }

    @Test
    void changesInsideAMapRestateTheWholeColumn() {
        Case subject = Cases.of(
                GeneratedTable.of(2, Cases.TAGS),
                new Operation.Add(7, GeneratedField.of(9, "unit price", SqlType.REAL), Operation.Position.LAST),
                new Operation.Rename(8, "other"),
                new Operation.Drop(8));

        assertThat(subject.statements().subList(1, 3))
                .containsExactly(
                        "ALTER TABLE t ALTER COLUMN tags SET DATA TYPE map(varchar, row(n integer, \"unit price\""
                                + " real))",
                        "ALTER TABLE t ALTER COLUMN tags SET DATA TYPE map(varchar, row(\"unit price\" real))");
    }
}

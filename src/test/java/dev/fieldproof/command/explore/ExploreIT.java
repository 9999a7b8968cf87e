package dev.fieldproof.command.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.run.Runner;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.spark.SparkProvider;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.TestScenarios;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.TestEngines;
import dev.fieldproof.testing.TestStack;
import dev.fieldproof.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

@Tag("extended")
class ExploreIT {
    static final List<EngineName> ENGINES = CaseSql.ALL.keySet().asList();

    @TempDir
    private Path out;

    @Test
    void anEngineThatLosesARowOnUpdateIsFoundAndShrunk() throws IOException {
        Path finding = onlyNewFinding(FaultyEngine::losingUpdatedRows, seedOf(Operation.Update.class));

        assertThat(finding).hasFileName("trino-writes-wrong-rows-at-update.yaml");
        assertThat(sql(finding))
                .satisfiesExactly(
                        create -> assertThat(create)
                                .matches("CREATE TABLE t \\(\\w+ integer\\) WITH \\(format_version = 2\\)"),
                        insert -> assertThat(insert).matches("INSERT INTO t VALUES \\([^(]+\\)"),
                        update -> assertThat(update).startsWith("UPDATE t SET"));
        assertThat(replay(finding, FaultyEngine::losingUpdatedRows).failures())
                .extracting(check -> check.kind().toString(), Check::message)
                .containsExactly(tuple("table_rows", "the table has 0 rows, not 1"));
        assertThat(replay(finding, real -> real).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void anEngineThatWritesAWrongBoundIsFoundAndShrunk() throws IOException {
        Path finding = onlyNewFinding(FaultyEngine::writingWrongBounds, seedOf(Operation.Insert.class));

        assertThat(finding).hasFileName("trino-breaks-stats-differ-at-insert.yaml");
        assertThat(sql(finding))
                .satisfiesExactly(
                        create -> assertThat(create)
                                .matches("CREATE TABLE t \\(\\w+ \\S+\\) WITH \\(format_version = 2\\)"),
                        insert -> assertThat(insert).matches("INSERT INTO t VALUES \\([^(]+\\), \\([^(]+\\)"));
        assertThat(replay(finding, FaultyEngine::writingWrongBounds).failures())
                .extracting(check -> check.kind().toString(), Check::actual)
                .containsExactly(tuple("audit", "stats-differ"));
        assertThat(replay(finding, real -> real).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aListedDefectIsNamedAndItsFileFailsUnderRun() throws IOException {
        long seed = seedOf(subject -> subject.steps().size() == 3
                && subject.table().writing().format() == GeneratedTable.DataFormat.PARQUET
                && subject.table().layout().equals(Layout.PLAIN)
                && Triggers.widens(place -> place.isColumn() && place.member().type() == SqlType.REAL)
                        .test(subject.through(2)));

        Finished explore = Cli.run("explore", "--seed", "" + seed, "--cases", "1", "--out", out.toString());

        assertThat(explore.code()).as(explore.err()).isEqualTo(1);
        assertThat(explore.out()).contains("listed: filter-after-real-to-double in trino, 1 case", "0 runs to shrink");
        Path finding = out.resolve("findings/known-filter-after-real-to-double-in-trino.yaml");
        assertThat(finding).content().contains("Error processing metadata").doesNotContain("lake", "s3://");
        Finished replay = Cli.run(
                "run",
                finding.toString(),
                "--out",
                out.toString(),
                "--report",
                out.resolve("report.md").toString());
        assertThat(replay.code()).isEqualTo(1);
        assertThat(replay.out()).contains("Trino fails a query on field");
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void everyValueOfEveryTypeIsWrittenAsTheModelSaysAndReadBack(EngineName engine) {
        GeneratedField[] columns = Stream.of(SqlType.values())
                .filter(type -> !type.isNested())
                .filter(type -> engine.isTrino() || (CaseSql.of(engine).knows(type) && type != SqlType.UUID))
                .map(type ->
                        GeneratedField.of(List.of(SqlType.values()).indexOf(type) + 1, Words.key(type) + "_", type))
                .toArray(GeneratedField[]::new);
        List<Integer> rows = IntStream.range(0, 50).boxed().toList();
        Case subject = Cases.of(GeneratedTable.of(3, columns), new Operation.Insert(99, rows))
                .by(engine);

        CaseRunner.Result result =
                on(real -> real, runner -> new ScenarioCaseRunner(runner, List.of(), Progress.silent()).run(subject));

        assertThat(columns)
                .allSatisfy(column -> assertThat(Lists.transform(rows, column::value))
                        .containsAll(column.type().samples()));
        assertThat(result).isEqualTo(new CaseRunner.Result(2, List.of(), Optional.empty(), Set.of()));
    }

    @Test
    @Tag("exhaustive")
    void twoEnginesTakeTurnsAtAnImportABranchAndATag() {
        Case subject = new Case(
                GeneratedTable.of(2, Cases.ADDRESS, Cases.TAGS),
                SparkProvider.NAME,
                List.of(
                        new CaseStep(EngineName.TRINO, new Operation.Import(20, List.of(1, 2))),
                        new CaseStep(SparkProvider.NAME, new Operation.CreateTag(20)),
                        new CaseStep(EngineName.TRINO, new Operation.Merge(4, 1, false)),
                        new CaseStep(SparkProvider.NAME, new Operation.CreateBranch()),
                        new CaseStep(SparkProvider.NAME, new Operation.WriteBranch(new Operation.Delete(3, 1))),
                        new CaseStep(SparkProvider.NAME, new Operation.Publish()),
                        new CaseStep(EngineName.TRINO, new Operation.ReadTag())),
                CrossCheckMode.CHANGES);

        CaseRunner.Result result =
                on(real -> real, runner -> new ScenarioCaseRunner(runner, List.of(), Progress.silent()).run(subject));

        assertThat(result).isEqualTo(new CaseRunner.Result(8, List.of(), Optional.empty(), Set.of()));
    }

    /** One whose first case starts with an insert into a Parquet table of plain columns, and then does this. */
    private static long seedOf(Class<? extends Operation> kind) {
        return seedOf(subject -> subject.table().writing().format() == GeneratedTable.DataFormat.PARQUET
                && subject.table().layout().equals(Layout.PLAIN)
                && subject.table().places().stream().allMatch(FieldLocation::isColumn)
                && Cases.operations(subject).getFirst() instanceof Operation.Insert
                && kind.isInstance(Cases.operations(subject).get(1)));
    }

    private static long seedOf(Predicate<Case> first) {
        return LongStream.iterate(1, seed -> seed + 1)
                .filter(seed ->
                        first.test(Cases.first(1, seed, EngineName.TRINO).getFirst()))
                .findFirst()
                .orElseThrow();
    }

    private Path onlyNewFinding(UnaryOperator<Engine> fault, long seed) throws IOException {
        String summary = on(fault, runner -> {
            Explorer explorer = Explorer.on(
                    runner, new Exploration(seed, List.of(EngineName.TRINO), List.of(), out), Progress.silent());
            explorer.explore(new Explorer.Budget.Cases(1));
            return explorer.summary();
        });
        assertThat(summary).contains("1 new finding and 0 listed defects");
        return out.resolve(new ObjectMapper()
                .readTree(out.resolve("explore.json").toFile())
                .at("/findings/0/file")
                .asText());
    }

    private static List<String> sql(Path finding) throws IOException {
        return Files.readAllLines(finding).stream()
                .filter(line -> line.startsWith("  - sql: "))
                .map(line -> line.substring("  - sql: ".length()))
                .toList();
    }

    private static ScenarioResult replay(Path finding, UnaryOperator<Engine> fault) throws IOException {
        Scenario scenario = TestScenarios.load(Files.readString(finding)).getFirst();
        return on(fault, runner -> runner.run(scenario, _ -> {}));
    }

    private static <T> T on(UnaryOperator<Engine> fault, Function<Runner, T> work) {
        Engine engine = fault.apply(TrinoEngine.connect(TestStack.endpoint()));
        try (Workspaces workspaces = new Workspaces(engine, Home.of(TestStack.environment()), _ -> {})) {
            return work.apply(
                    new Runner(workspaces, TestEngines.on(workspaces), Runner.Options.DEFAULT, new Secrets()));
        }
    }
}

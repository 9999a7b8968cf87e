package dev.fieldproof.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.engine.spark.SparkProvider;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.ReaderName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnginesInScenariosTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.11      | 0.11.1   | 0.1
            0.10-0.11 | 0.11.9   | 0.12.0
            >=4.1     | 4.1.0    | 4.0.9
            >3.5      | 4.0.0    | 3.5.10
            <=3.5     | 3.5.10   | 4.0.0
            <1.44.2   | 1.44.1   | 1.44.2
            476, 483  | 476-e.2  | 480
            """)
    void aVersionStandsForAllThatStartWithIt(String text, String inside, String outside) {
        Versions versions = TestScenarios.load("requires: {polars: \"" + text + "\"}\nsteps: [{sql: SELECT 1}]")
                .getFirst()
                .requires()
                .values()
                .iterator()
                .next();

        assertThat(versions.contains(inside)).isTrue();
        assertThat(versions.contains(outside)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[spark@3.5, iceberg_java]",
                "Spark@3.5, Iceberg-Java",
                "['spark@3.5,iceberg_java', iceberg_java]"
            })
    void readersAreTakenAsPeopleTypeThem(String list) {
        assertThat(TestScenarios.load("readers: " + list + "\nsteps: [{sql: SELECT 1}]")
                        .getFirst()
                        .readers())
                .map(ReaderName::toString)
                .containsExactly("spark@3.5", "iceberg_java");
    }

    @Test
    void eachStepIsReadInItsEnginesSql() {
        Scenario scenario = TestScenarios.load("""
                engine: spark
                steps:
                  - sql: SELECT `a;b` FROM t
                  - {engine: trino, sql: 'SELECT "a;b" FROM t'}
                """).getFirst();

        assertThat(scenario.steps()).map(Step::engine).containsExactly(SparkProvider.NAME, EngineName.TRINO);
        assertThat(TestScenarios.sql(List.of(scenario)))
                .containsExactly("SELECT `a;b` FROM t", "SELECT \"a;b\" FROM t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {readers: [pyicberg], steps: [{sql: SELECT 1}]} | did you mean "pyiceberg"?
            {readers: [spark@2.4], steps: [{sql: SELECT 1}]} | the versions of Spark are 4.1 and 3.5
            {readers: [polars@1], steps: [{sql: SELECT 1}]} | choose that with --python
            {engine: flink, steps: [{sql: SELECT 1}]} | unknown engine "flink"
            {requires: {duckdb: 1}, steps: [{sql: SELECT 1}]} | unknown key "duckdb"
            {steps: [{sql: SELECT 1, known_issue: [{matches: x}]}]} | known_issue needs one of: trino, spark
            {steps: [{sql: SELECT 1, known_issue: {spark: "4.1", spark_writer: "3.5", matches: x}}]} | another key gives other versions for the same engine
            {steps: [{sql: SELECT 1, expect: {verdicts: {polars: safe}}}]} | polars has no verdict, because it is not asked to read
            {engine: spark, steps: [{sql: DELETE FROM t, expect: {update_count: 1}}]} | Spark does not say how many rows
            {engine: spark, steps: [{sql: DELETE FROM sales.t}]} | it writes to sales.t, outside
            """)
    void aMistakeIsFoundWithoutAServer(String yaml, String message) {
        assertThat(TestScenarios.mistakes(() -> TestScenarios.load(yaml)))
                .singleElement()
                .asString()
                .contains(message);
    }
}

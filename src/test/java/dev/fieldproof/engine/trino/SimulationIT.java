package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Session;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.impact.DigestedRows;
import dev.fieldproof.impact.RowComparison;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the queries that stand for a table to what the statements really do, and their counts to those of a digest. */
@Tag("extended")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SimulationIT {
    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final TrinoSession session = TrinoSession.open(TestStack.endpoint(), "test");
    private final Observer observer =
            new Observer(new ObjectStore(TestStack.endpoint().s3()));

    @BeforeAll
    void create() {
        schema.run("""
    CREATE TABLE original (id integer, zip varchar, s row(x integer, y varchar), items array(row(n integer)), tags map(varchar, integer));
    INSERT INTO original (VALUES
      (1, VARCHAR '7', CAST(ROW(1, 'a') AS row(x integer, y varchar)), CAST(ARRAY[ROW(1), NULL] AS array(row(n integer))), MAP(ARRAY[VARCHAR 'k'], ARRAY[1])),
      (2, 'N/A', NULL, NULL, NULL), (2, 'N/A', NULL, NULL, NULL), (3, NULL, ROW(NULL, 'c'), ARRAY[], MAP()))""");
    }

    @AfterAll
    void drop() {
        session.close();
        schema.close();
    }

    private ParsedStatement parse(String sql) throws SyntaxException {
        return new TrinoAnalyzer(schema.table("t").namespace()).analyze(sql);
    }

    private Optional<Metadata> metadata() {
        return Optional.of(observer.metadata(schema.metadataFile("t")));
    }

    private Simulation simulate(List<Optional<Simulation.Step>> steps) {
        Simulation.Stored original = new Simulation.Stored(
                schema.table("original"),
                Optional.of(observer.metadata(schema.metadataFile("original"))),
                OptionalLong.empty());
        return session.simulator(Session.DEFAULT_TIMEOUT)
                .simulate(
                        new Simulation.Start(
                                Map.of(
                                        schema.table("t"),
                                        original,
                                        schema.table("real"),
                                        new Simulation.Stored(
                                                schema.table("t"), Optional.empty(), OptionalLong.empty())),
                                Map.of()),
                        steps);
    }

    private static RowChanges compare(Simulation simulation, Simulation.Result before, Simulation.Result after) {
        return RowComparison.ofValues(
                simulation.compareTables(
                        before,
                        after,
                        ColumnPair.byName(
                                Accessor.byPath(simulation.columns(before)),
                                Accessor.byPath(simulation.columns(after)))),
                Set.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    UPDATE t SET id = id, zip = coalesce(t.zip, '0')                                                | 0 | 0 | 0
    DELETE FROM t WHERE zip = 'N/A'; UPDATE t SET id = CAST(zip AS integer) WHERE CAST(zip AS integer) > 0 | 1 | 0 | 0
    DELETE FROM t WHERE id = (SELECT max(id) FROM t); DELETE FROM t WHERE zip > '8'                  | 0 | 2 | 0
    ALTER TABLE t ADD COLUMN s.z date; ALTER TABLE t DROP COLUMN s.x; UPDATE t SET s = ROW(s.y, DATE '2026-01-01') | 0 | 0 | 0
    ALTER TABLE t ADD COLUMN items.element.m integer; UPDATE t SET tags = MAP(ARRAY['k'], ARRAY[NULL]) | 2 | 0 | 0
    ALTER TABLE t RENAME COLUMN zip TO code; INSERT INTO t (code) SELECT code FROM t WHERE id = 2    | 0 | 0 | 2
    TRUNCATE TABLE t                                                                                | 0 | 4 | 0
    MERGE INTO t USING (VALUES (1, 'x'), (2, NULL), (9, 'y')) u(k, v) ON id = k WHEN MATCHED AND v IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET zip = v WHEN NOT MATCHED THEN INSERT (id, zip) VALUES (k, v) | 1 | 2 | 1
    MERGE INTO t a USING (SELECT DISTINCT id FROM t) b ON a.id = b.id WHEN MATCHED AND a.id = 3 THEN UPDATE SET id = 4 | 1 | 0 | 0
        MERGE INTO t USING (VALUES 1, 8) u(k) ON id = k WHEN NOT MATCHED THEN INSERT (id) VALUES (k)     | 0 | 0 | 1
    """)
    void aSimulatedTableHasTheRowsOfTheRealOne(String migration, long changed, long removed, long added)
            throws SyntaxException {
        schema.run("DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT * FROM original");
        List<Optional<Simulation.Step>> steps = new ArrayList<>();
        for (String sql : migration.split("; ")) {
            Optional<Metadata> before = metadata();
            schema.run(sql);
            steps.add(Optional.of(new Simulation.Step(
                    parse(sql),
                    before,
                    metadata(),
                    Accessor.byPath(Column.of(before.orElseThrow().schema().columns())))));
        }
        Simulation simulation = simulate(steps);

        assertThat(simulation.write(steps.size() - 1).changes())
                .extracting(RowChanges::changed, RowChanges::removed, RowChanges::added)
                .containsExactly(changed, removed, added);
        RowChanges difference = compare(
                simulation,
                new Simulation.Result(steps.size(), parse("TABLE t")),
                new Simulation.Result(0, parse("TABLE real")));
        assertThat(difference.isEmpty()).as("%s", difference).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    '7'                                | 7                                            | 0
    '007'                              | 7                                            | 1
    '1.5'                              | DECIMAL '1.50'                               | 0
    '1.5'                              | '1.50'                                       | 1
    DOUBLE '0.1'                       | DECIMAL '0.100'                              | 0
    DOUBLE '0.125'                     | DECIMAL '0.13'                               | 1
    DOUBLE '1500'                      | '1.5E3'                                      | 0
    REAL '1.1'                         | CAST(REAL '1.1' AS double)                   | 0
    REAL '1.1'                         | DECIMAL '1.1'                                | 0
    DOUBLE '1.23e-20'                  | DECIMAL '0.000'                              | 1
    DOUBLE '1e-12'                     | DECIMAL '0.000000000001'                     | 0
    DOUBLE '0'                         | DECIMAL '0.000'                              | 0
    CAST(ARRAY[ROW(1, 2)] AS array(row(a integer, b integer))) | CAST(ARRAY[ROW(1, 2)] AS array(row(b integer, a integer))) | 1
    CAST(ARRAY[ROW(1, 2)] AS array(row(a integer, b integer))) | CAST(ARRAY[ROW(2, NULL, 1)] AS array(row(b integer, c date, a integer))) | 0
    9007199254740993                   | CAST(9007199254740993 AS double)             | 1
    100                                | DOUBLE '100'                                 | 0
    nan()                              | 'NaN'                                        | 0
    DATE '2026-03-01'                  | TIMESTAMP '2026-03-01 00:00:00.000000'       | 0
    TIMESTAMP '2026-03-01 10:00:00.5'  | DATE '2026-03-01'                            | 1
    '2026-03-01 10:00:00.500'          | TIMESTAMP '2026-03-01 10:00:00.500000 UTC'   | 0
    TIME '10:00:00.000000'             | '10:00:00'                                   | 0
    true                               | 'true'                                       | 0
    X'0A'                              | X'0B'                                        | 1
    ARRAY[1, NULL]                     | ARRAY['1', NULL]                             | 0
    ARRAY['a', 'b']                    | ARRAY['a', NULL]                             | 1
    MAP(ARRAY[1, 2], ARRAY[3, 4])      | MAP(ARRAY[2, 1], ARRAY[4, 3])                | 0
    ARRAY[ROW(1, 'a')]                 | ARRAY[ROW(1, CAST(NULL AS varchar))]         | 1
    """)
    void sqlAndDigestsCallTheSameValuesEqual(String was, String is, long changed) throws SyntaxException {
        assertThat(bothWays("SELECT 1 AS k, " + was + " AS v", "SELECT 1 AS k, " + is + " AS v")
                        .changed())
                .isEqualTo(changed);
    }

    @Test
    void sqlAndDigestsPairRowsAlike() throws SyntaxException {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed * 7919L);
            Supplier<String> table = () -> Stream.generate(() -> "(" + random.nextInt(6) + ", NULLIF("
                            + random.nextInt(3) + ", 0), ARRAY[NULLIF(" + random.nextInt(2) + ", 0)])")
                    .limit(3 + random.nextInt(2))
                    .collect(joining(", ", "SELECT * FROM (VALUES ", ") v(a, b, c)"));
            assertThat(bothWays(table.get(), table.get()).rows()).isPositive();
        }
    }

    private RowChanges bothWays(String before, String after) throws SyntaxException {
        RowChanges inSql = compare(
                simulate(List.of()), new Simulation.Result(0, parse(before)), new Simulation.Result(0, parse(after)));
        assertThat(inSql)
                .as("%s, %s", before, after)
                .isEqualTo(RowComparison.ofValues(DigestedRows.byName(digest(before), digest(after)), Set.of()));
        return inSql;
    }

    private RowDigest digest(String query) {
        Outcome.Rows result = (Outcome.Rows) session.execute(query);
        RowDigest.Builder digest =
                RowDigest.ofTable(Lists.transform(result.headings(), Outcome.Heading::column), Disclosure.HIDDEN);
        result.rows().forEach(digest::add);
        return digest.build();
    }
}

package dev.fieldproof.engine.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.RowChoice;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.testing.TestEngines;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SparkSyntaxTest {
    private static final Syntax SPARK = TestEngines.syntax(SparkProvider.NAME);
    private static final TableName T = new TableName("lake", "s", "t");

    private static ParsedStatement parse(String sql) throws SyntaxException {
        return SPARK.analyzer(T.namespace()).analyze(sql);
    }

    private static FieldPath path(String text) {
        return FieldPath.parse(text).orElseThrow();
    }

    static Stream<Arguments> intents() {
        return Stream.of(
                arguments("ALTER TABLE T ADD COLUMN a.`B c` int AFTER k", new Intent.AddColumn(T, path("a.B c"))),
                arguments(
                        "ALTER TABLE t RENAME COLUMN l.element.x TO `y``z`",
                        new Intent.RenameColumn(T, path("l.element.x"), "y`z")),
                arguments("ALTER TABLE t ALTER COLUMN type FIRST", new Intent.AdjustColumn(T, path("type"))),
                arguments("ALTER TABLE t ALTER k TYPE bigint", new Intent.RetypeColumn(T, path("k"))),
                arguments(
                        "ALTER TABLE t DROP COLUMNS (a, b)",
                        new Intent.ChangeColumns(
                                T, List.of(new Intent.DropColumn(T, path("a")), new Intent.DropColumn(T, path("b"))))),
                arguments(
                        "ALTER TABLE t RENAME TO u",
                        new Intent.Rename(T, T.namespace().relation("u"))),
                arguments("ALTER TABLE t WRITE ORDERED BY k", new Intent.Configure(T)),
                arguments("CALL system.rewrite_data_files('s.t')", new Intent.Compact(T, false)),
                arguments(
                        "REPLACE TABLE t AS SELECT 1", new Intent.Create(T, true, Optional.empty(), Optional.empty())),
                arguments("EXPLAIN DROP TABLE t", new Intent.Inspect()));
    }

    @ParameterizedTest
    @MethodSource("intents")
    void tellsWhatAStatementMeansToDo(String sql, Intent intent) throws SyntaxException {
        assertThat(parse(sql).intent()).isEqualTo(intent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO t SELECT 1 | APPEND
            INSERT OVERWRITE t SELECT 1 | OVERWRITE
            DELETE FROM t WHERE k = 1 | ROW_LEVEL
            UPDATE t SET k = 1 | ROW_LEVEL
            DELETE FROM t | TRUNCATE
            """)
    void tellsWhatAWriteDoesToRows(String sql, Intent.WriteMode mode) throws SyntaxException {
        assertThat(parse(sql).intent()).isEqualTo(new Intent.Write(T, mode));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AT_RANDOM | INSERT OVERWRITE t SELECT * FROM t WHERE rand() < 0.999
            AT_RANDOM | INSERT OVERWRITE t SELECT * FROM t TABLESAMPLE (99 PERCENT)
            AT_RANDOM | REPLACE TABLE t AS SELECT k FROM (SELECT k, RAND() r FROM t) WHERE r < 0.9
            AT_RANDOM | UPDATE t SET x = IF(rand() < 0.01, NULL, x)
            AT_RANDOM | UPDATE t SET t.x = CASE WHEN rand() < 0.01 THEN NULL ELSE X END
            AT_RANDOM | UPDATE t SET x = CASE floor(rand() * 100) WHEN 0 THEN NULL ELSE x END
            AT_RANDOM | MERGE INTO t USING u ON t.k = u.k WHEN MATCHED THEN UPDATE SET x = IF(rand() < 0.01, NULL, t.x)
            AT_RANDOM | REPLACE TABLE t AS SELECT k, IF(rand() < 0.01, NULL, x) AS x FROM t
                      | UPDATE t SET cohort = IF(rand() < 0.5, 'a', 'b')
                      | UPDATE t SET x = IF(x IS NULL, rand(), x)
                      | REPLACE TABLE t AS SELECT k, IF(x IS NULL, rand(), x) AS x FROM t
            BY_FILE   | UPDATE t SET x = IF(_file LIKE '%1.parquet', NULL, x)
            BY_FILE   | DELETE FROM t WHERE _file = 's3://lake/t/data/1.parquet'
            BY_FILE   | MERGE INTO t USING u ON t._file = u.path WHEN MATCHED THEN DELETE
                      | REPLACE TABLE t AS SELECT *, rand() AS r, _file AS origin FROM t WHERE rand = 1
            """)
    void tellsRowsThatACopyCannotChooseAsTheSourceWould(RowChoice choice, String sql) throws SyntaxException {
        assertThat(parse(sql).unrepeatableChoice()).isEqualTo(Optional.ofNullable(choice));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | WITH t AS (SELECT * FROM t) SELECT * FROM t
            true  | WITH a AS (SELECT * FROM t), t AS (SELECT * FROM a) SELECT * FROM t
            true  | SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t) x, t
            false | WITH t AS (SELECT 1), a AS (SELECT * FROM t) SELECT * FROM a, t
            false | WITH t AS (SELECT 1) INSERT INTO u SELECT * FROM t
            """)
    void aWithNameHidesATableOnlyInItsScope(boolean reads, String sql) throws SyntaxException {
        assertThat(parse(sql).read().contains(T)).isEqualTo(reads);
    }

    @Test
    void splitsOnlyAtTheSemicolonsThatEndStatements() {
        assertThat(SPARK.split("SELECT '😀;\\';' /* ; /* ; */ */;; -- ;\nSELECT `ß;`"))
                .map(Syntax.Piece::sql)
                .containsExactly("SELECT '😀;\\';'", "SELECT `ß;`");
    }

    @Test
    void pointsAtAMistake() {
        assertThatThrownBy(() -> parse("ALTER TABLE `😀` ALTER COLUMN k SET DATA TYPE bigint"))
                .isInstanceOfSatisfying(
                        SyntaxException.class,
                        mistake -> assertThat(mistake.offset()).isEqualTo(36))
                .hasMessage("Spark does not expect \"DATA\" here");
    }

    @Test
    void aWriteReadsWhatItsTemporaryViewsRead() throws SyntaxException {
        Analyzer analyzer = SPARK.analyzer(T.namespace());
        analyzer.accepted(analyzer.analyze("CREATE TEMP VIEW v AS SELECT * FROM other.big"));

        assertThat(analyzer.analyze("WITH w AS (SELECT * FROM u) INSERT INTO t SELECT * FROM v JOIN w")
                        .read())
                .containsExactlyInAnyOrder(
                        new TableName("lake", "other", "big"), T.namespace().relation("u"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            INSERT INTO S.T SELECT 's.t' FROM t, x.t | INSERT INTO `c`.`h`.`t` SELECT 's.t' FROM `c`.`h`.`t`, x.t
            ALTER TABLE lake.s.t RENAME TO s.t | ALTER TABLE `c`.`h`.`t` RENAME TO `h`.`t`
            ALTER TABLE s.t DROP PARTITION FIELD k | ALTER TABLE `c`.`h`.`t` DROP PARTITION FIELD k
            CALL prod.system.rewrite_manifests('s.t') | CALL `system`.`rewrite_manifests`('`c`.`h`.`t`')
            """)
    void movesTablesToTheirCopies(String sql, String moved) throws SyntaxException {
        assertThat(parse(sql).moved(Map.of(T, new Namespace("c", "h")))).isEqualTo(moved);
    }

    @Test
    void nestingHasItsLimit() {
        assertThatThrownBy(() -> parse("SELECT " + "(".repeat(20_000) + "1" + ")".repeat(20_000)))
                .isInstanceOf(SyntaxException.class)
                .hasMessage("it passes the limit of 200 levels of nesting");
    }
}

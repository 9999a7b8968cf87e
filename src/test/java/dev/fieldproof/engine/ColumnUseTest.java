package dev.fieldproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.fieldproof.engine.ColumnUse.Unnamed;
import dev.fieldproof.engine.spark.SparkProvider;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.testing.TestEngines;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnUseTest {
    private static final Syntax TRINO = TestEngines.syntax(EngineName.TRINO);

    private static ColumnUse use(String engine, String sql) throws SyntaxException {
        Syntax syntax = engine.equals("spark") ? TestEngines.syntax(SparkProvider.NAME) : TRINO;
        return syntax.analyzer(new Namespace("lake", "s")).analyze(sql).columnUse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        true  | trino | SELECT FEE FROM t
        true  | trino | SELECT t."fee" FROM t
        true  | trino | SELECT id FROM t JOIN u USING (fee)
        true  | trino | SELECT id, t . * FROM t
        true  | trino | TABLE t
        true  | trino | SELECT id FROM (TABLE t UNION TABLE u)
        true  | trino | SELECT b FROM (t) /* all */ u(a, b)
        true  | trino | SELECT count(*) FROM "t$files"
        true  | trino | SELECT "$path" FROM t
        true  | trino | EXECUTE IMMEDIATE 'SELECT fee FROM t'
        false | trino | SELECT id * 2, count(*) FROM t
        false | trino | SELECT coffee, 'fee', '$' FROM t -- without the fee
        false | trino | SELECT n FROM t, UNNEST(tags) u(n), (VALUES 1) v(m)
        true  | spark | SELECT `FEE` FROM t
        true  | spark | SELECT hash(*) FROM t
        true  | spark | SELECT id FROM t NATURAL JOIN u
        true  | spark | SELECT b FROM t u(a, b)
        true  | spark | MERGE INTO u USING t ON u.id = t.id WHEN MATCHED THEN UPDATE SET *
        false | spark | SELECT id * 2, count(*), 'fee' FROM t
        """)
    void tellsWhetherAColumnMayBeRead(boolean reads, String engine, String sql) throws SyntaxException {
        assertThat(use(engine, sql).mayRead(FieldPath.ROOT.child("fee"))).isEqualTo(reads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        true  | trino | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = id)
        true  | trino | SELECT a FROM t WHERE k IN (SELECT k FROM u WHERE n > "ID")
        true  | trino | SELECT a FROM t, LATERAL (SELECT id + k FROM u)
        true  | trino | SELECT a FROM t x WHERE EXISTS (SELECT 1 FROM u x WHERE k = x.id)
        false | trino | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = t.id)
        false | trino | SELECT id FROM t JOIN u ON k = id UNION SELECT id FROM v
        true  | spark | SELECT a + 1 AS id, id * 2 FROM t
        false | spark | SELECT t.id FROM t
        """)
    void tellsWhetherANewColumnCanCaptureAName(boolean captures, String engine, String sql) throws SyntaxException {
        assertThat(use(engine, sql).capturable().contains("id")).isEqualTo(captures);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        WRITES | trino | INSERT INTO t SELECT a, b FROM u
        WRITES | trino | MERGE INTO t USING u ON a = k WHEN NOT MATCHED THEN INSERT VALUES (k, v)
        READS  | trino | INSERT INTO t (a, b) SELECT * FROM u
        READS  | trino | SELECT a FROM t UNION ALL (SELECT * FROM u)
        READS  | trino | SELECT * FROM t ORDER BY 2 LIMIT 1
        READS  | trino | SELECT a FROM t WHERE (a, b) IN (SELECT * FROM u)
        READS  | trino | WITH w(a, b) AS (SELECT * FROM t) SELECT b FROM w
               | trino | SELECT * FROM t ORDER BY a LIMIT 1
               | trino | SELECT a FROM t WHERE EXISTS (SELECT * FROM u)
               | trino | WITH w AS (SELECT * FROM t) SELECT a, sum(b) FROM w GROUP BY 1 ORDER BY 2
               | trino | SELECT a FROM t UNION SELECT a FROM u ORDER BY 1
               | trino | INSERT INTO t (a, b) VALUES (1, 2)
               | trino | MERGE INTO t USING u ON a = k WHEN NOT MATCHED THEN INSERT (a, b) VALUES (k, v)
        WRITES | spark | INSERT INTO t VALUES (1, 2)
        WRITES | spark | INSERT OVERWRITE t SELECT a, b FROM u
        READS  | spark | SELECT hash(*) FROM t
               | spark | INSERT INTO t (a, b) VALUES (1, 2)
               | spark | INSERT INTO t BY NAME SELECT a, b FROM u
               | spark | MERGE INTO t USING u ON a = k WHEN NOT MATCHED THEN INSERT *
        """)
    void tellsWherePositionsMatter(String use, String engine, String sql) throws SyntaxException {
        assertThat(Sets.difference(use(engine, sql).unnamed(), Set.of(Unnamed.ALL_COLUMNS)))
                .isEqualTo(use == null ? Set.of() : Set.of(Unnamed.valueOf(use + "_BY_POSITION")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        true  | SELECT address[2] FROM t
        true  | SELECT t.address.* FROM t
        true  | SELECT address.zip FROM t ORDER BY address
        false | SELECT address.zip FROM t
        """)
    void tellsAStructFromOneOfItsFields(boolean whole, String sql) throws SyntaxException {
        assertThat(use("trino", sql).wholeValues().contains("address")).isEqualTo(whole);
    }
}

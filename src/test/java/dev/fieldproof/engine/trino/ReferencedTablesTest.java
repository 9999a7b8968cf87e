package dev.fieldproof.engine.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencedTablesTest {
    private static final Namespace SALES = new Namespace("prod", "sales");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ALTER TABLE prod.sales.orders DROP COLUMN a            | ALTER TABLE "lake"."copy".orders DROP COLUMN a
        SELECT '😀', SALES . "Orders".a FROM sales.orders      | SELECT '😀', "lake"."copy"."Orders".a FROM "lake"."copy".orders
        COMMENT ON COLUMN prod.sales.orders.a IS 'sales.orders' | COMMENT ON COLUMN "lake"."copy".orders.a IS 'sales.orders'
        SELECT * FROM orders, dev.sales.orders, sales.items    | SELECT * FROM orders, dev.sales.orders, sales.items
        """)
    void movesOnlyTheChosenTable(String sql, String moved) throws SyntaxException {
        assertThat(of(sql).moved(Map.of(new TableName("prod", "sales", "orders"), new Namespace("lake", "copy"))))
                .isEqualTo(moved);
    }

    @Test
    void readsTablesAtAnyDepthButNotTheNamesThatWithGives() throws SyntaxException {
        assertThat(of("WITH a AS (SELECT * FROM a), w AS (TABLE x.b) SELECT (SELECT 1 FROM c) FROM w JOIN a ON"
                                + " true WHERE 1 IN (SELECT 1 FROM k.x.d)")
                        .read())
                .map(TableName::toString)
                .containsExactlyInAnyOrder("prod.sales.a", "prod.x.b", "prod.sales.c", "k.x.d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        true  | WITH a AS (SELECT * FROM t), t AS (SELECT * FROM a) SELECT * FROM t
        true  | SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t), t
        false | WITH "T" AS (SELECT 1), a AS (SELECT * FROM t) SELECT * FROM a, t
        false | WITH RECURSIVE t(n) AS (VALUES 1 UNION ALL SELECT n + 1 FROM t WHERE n < 3) SELECT * FROM t
        """)
    void aWithNameHidesATableOnlyInItsScope(boolean reads, String sql) throws SyntaxException {
        assertThat(of(sql).read().contains(SALES.relation("t"))).isEqualTo(reads);
    }

    private static ParsedStatement of(String sql) throws SyntaxException {
        return new TrinoAnalyzer(SALES).analyze(sql);
    }
}

package dev.fieldproof.command.rehearse.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.command.rehearse.values.Reshaping;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.model.FieldPath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTextTest {
    private static final Reshaping SAME = new Reshaping(Set.of(), List.of(), false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true  | SELECT FEE FROM t
        true  | SELECT t."fee" FROM t
        true  | SELECT * FROM t
        true  | SELECT id, t . * FROM t
        true  | SELECT /* all */ * FROM t
        true  | TABLE t
        true  | SELECT b FROM t AS u(a, b)
        false | SELECT id * 2, count(*) FROM t
        true  | SELECT b FROM v, s."t" "u u" (a, b)
        false | SELECT coffee FROM t
        false | SELECT id, region, sum(qty) FROM t WHERE (id = 1) GROUP BY 1, 2
        false | SELECT id FROM t JOIN u USING (id) WHERE (paid)
        """)
    void tellsWhetherAChangedColumnMayBeRead(boolean reads, String sql) {
        ValueLedger.Effect effect =
                new ValueLedger.Effect(true, true, Optional.of(Set.of(FieldPath.ROOT.child("fee"))), SAME);

        assertThat(new QueryText(List.of(sql)).readsChangedRows(effect)).isEqualTo(reads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true  | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = id)
        true  | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = "id")
        false | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = t.id)
        false | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE k = t."id")
        false | SELECT id FROM t JOIN u ON k = id
        """)
    void aNewColumnCanCaptureAnUnqualifiedNameInASubquery(boolean meets, String sql) {
        assertThat(new QueryText(List.of(sql)).meets(new Reshaping(Set.of("id"), List.of(), false)))
                .isEqualTo(meets);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true  | INSERT INTO t VALUES (1, 2)
        true  | INSERT INTO s.t (SELECT a, b FROM u)
        true  | INSERT INTO t (a, b) SELECT * FROM u
        true  | MERGE INTO t USING u ON a = k WHEN NOT MATCHED THEN INSERT VALUES (k, v)
        false | INSERT INTO t (a, b) VALUES (1, 2)
        false | MERGE INTO t USING u ON a = k WHEN NOT MATCHED THEN INSERT (a, b) VALUES (k, v)
        """)
    void tellsAWriteThatDependsOnPositions(boolean depends, String sql) {
        assertThat(new QueryText(List.of(sql)).dependsOnPositions()).isEqualTo(depends);
    }
}

package dev.fieldproof.engine.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.engine.RowChoice;
import dev.fieldproof.engine.SyntaxException;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowChoicesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true  | DELETE FROM t WHERE RAND() < 0.01
        true  | DELETE FROM t WHERE id IN (SELECT id FROM t TABLESAMPLE BERNOULLI (1))
        true  | DELETE FROM t WHERE id IN (SELECT id FROM t ORDER BY uuid() LIMIT 3)
        true  | UPDATE t SET x = 0 WHERE random(100) = 0
        true  | UPDATE t SET x = IF(rand() < 0.01, NULL, x)
        true  | MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND rand() < 0.5 THEN DELETE
        true  | CREATE OR REPLACE TABLE t AS SELECT * FROM t WHERE rand() < 0.999
        true  | INSERT INTO t SELECT id FROM (SELECT id, rand() AS r FROM s) WHERE r < 0.9
        true  | MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET x = IF(rand() < 0.01, NULL, t.x)
        true  | CREATE OR REPLACE TABLE t AS SELECT id, IF(rand() < 0.01, NULL, x) AS x FROM t
        false | CREATE OR REPLACE TABLE t AS SELECT id, IF(rand() < 0.5, 'a', 'b') AS cohort FROM t
        false | CREATE OR REPLACE TABLE t AS SELECT id, IF(bucket IS NULL, random(100), bucket) AS bucket FROM t
        false | UPDATE t SET token = uuid() WHERE token IS NULL
        true  | UPDATE t SET x = CASE WHEN rand() < 0.01 THEN NULL ELSE x END
        true  | UPDATE t SET x = CASE random(100) WHEN 0 THEN NULL ELSE x END
        false | UPDATE t SET x = CASE kind WHEN 0 THEN random(100) ELSE x END
        false | UPDATE t SET token = CASE WHEN token IS NULL THEN uuid() ELSE token END
        false | UPDATE t SET cohort = IF(rand() < 0.5, 'a', 'b')
        false | MERGE INTO t USING (SELECT id, uuid() AS token FROM t WHERE token IS NULL) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET token = s.token
        false | UPDATE t SET token = coalesce(token, uuid())
        false | MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET token = uuid()
        false | MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, uuid())
        false | CREATE OR REPLACE TABLE t AS SELECT *, uuid() AS token FROM t
        false | CREATE OR REPLACE TABLE t AS (WITH s AS (SELECT *, uuid() AS token FROM t) SELECT * FROM s)
        false | DELETE FROM t WHERE rand = 1
        """)
    void tellsRandomRowsFromRandomValues(boolean random, String sql) throws SyntaxException {
        assertThat(RowChoices.unrepeatable(Parser.parse(sql)))
                .isEqualTo(random ? Optional.of(RowChoice.AT_RANDOM) : Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true  | DELETE FROM t WHERE "$file_modified_time" < TIMESTAMP '2025-01-01 00:00:00 UTC'
        true  | UPDATE t SET x = 0 WHERE t."$PATH" = 's3://lake/t/data/1.parquet'
        true  | CREATE OR REPLACE TABLE t AS SELECT x FROM (SELECT x, "$path" AS p FROM t) WHERE p LIKE '%a'
        false | CREATE OR REPLACE TABLE t AS SELECT *, "$path" AS origin FROM t
        false | DELETE FROM t WHERE path = '$path'
        """)
    void tellsRowsThatAreChosenByTheirFiles(boolean byFile, String sql) throws SyntaxException {
        assertThat(RowChoices.unrepeatable(Parser.parse(sql)))
                .isEqualTo(byFile ? Optional.of(RowChoice.BY_FILE) : Optional.empty());
    }
}

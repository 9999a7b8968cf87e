package dev.fieldproof.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.format.PlainParquet;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds what is read from the files against what Trino wrote into them. */
class ObserverIT {
    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final ObjectStore store = new ObjectStore(TestStack.endpoint().s3());
    private final Observer observer = new Observer(store);

    @AfterEach
    void drop() {
        schema.close();
    }

    @Test
    void everyTypeIsReadAsTrinoReturnsItAndRaisesNoFinding() {
        schema.run("""
            CREATE TABLE t WITH (format_version = 3) AS SELECT true AS a, 1 AS b, BIGINT '2' AS c, REAL '0.1' AS d, 0.1e0 AS e,
              DECIMAL '-12.34' AS f, CAST(-1.5 AS decimal(30, 4)) AS g, DATE '1969-12-31' AS h, TIME '01:02:03.000004' AS i,
              TIMESTAMP '1969-12-31 23:59:59.999999' AS j, TIMESTAMP '2026-03-01 00:00:00.000001 UTC' AS k,
              TIMESTAMP '2026-03-01 00:00:00.000000001' AS l, '한글' AS m, X'00ff' AS n,
              UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' AS o, ARRAY[ARRAY[1, NULL], ARRAY[], NULL] AS p,
              MAP(ARRAY['k'], ARRAY[CAST(ROW(1, NULL) AS row(x integer, y varchar))]) AS q, CAST(NULL AS row(z date)) AS r\
            """);
        Observation table = observe();
        List<List<Value>> rows =
                observer.contents().rows(table.dataFiles().getFirst().entry()).toList();
        assertThat(rows).isEqualTo(schema.run("SELECT * FROM t"));
        assertThat(Rules.of(table)).isEmpty();

        Outcome.Rows result = (Outcome.Rows) schema.attempt("SELECT * FROM t");
        String plain = schema.location() + "/plain.parquet";
        store.write(plain, PlainParquet.write(Lists.transform(result.headings(), Outcome.Heading::column), rows));
        ContentFile entry = new ContentFile(
                plain,
                new ContentFile.Data(),
                "parquet",
                0,
                1,
                1,
                OptionalInt.empty(),
                new ContentFile.Partition(0, List.of()),
                Map.of());
        assertThat(observer.contents().rows(entry)).isEqualTo(rows);
    }

    @Test
    void aDeletionVectorIsReadAndIsOnlyAPendingDelete() {
        schema.run(
                "CREATE TABLE t WITH (format_version = 3) AS SELECT * FROM (VALUES 1, 2, 3) v(a); DELETE FROM t WHERE"
                        + " a = 2");
        Observation table = observe();
        ContentFile deletes = table.deleteFiles().getFirst().entry();
        assertThat(observer.contents().deletedPositions(deletes, (ContentFile.DeletionVector) deletes.content()))
                .containsExactly(1L);
        assertThat(Rules.of(table)).extracting(Finding::rule).containsExactly("deletes-pending");
    }

    @Test
    void aRecheckSeesAFileThatWasOverwritten() {
        schema.run("CREATE TABLE t AS SELECT 1 AS a");
        Observation table = observe();
        assertThat(observer.recheck(table)).isEqualTo(table);
        store.write(table.dataFiles().getFirst().path(), new byte[20]);
        assertThat(observer.recheck(table).dataFiles().getFirst().inspection())
                .isInstanceOf(Inspection.Unreadable.class);
    }

    private Observation observe() {
        return observer.observe(schema.table("t"), schema.metadataFile("t"));
    }
}

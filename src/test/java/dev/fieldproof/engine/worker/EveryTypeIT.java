package dev.fieldproof.engine.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.Status;
import dev.fieldproof.model.Observation;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestEngines;
import dev.fieldproof.testing.TestStack;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A difference that Fieldproof's own transport made would be a false accusation. */
@Tag("extended")
class EveryTypeIT {
    /** Each column's type, and then its values in turn. */
    private static final String COLUMNS = """
            boolean | true | false
            integer | -2147483648 | 0 | 2147483647
            bigint | -9223372036854775808 | 9007199254740993 | 9223372036854775807
            real | 0.1 | -0.0e0 | nan() | infinity() | -1.5 | 1.4e-45
            double | 0.1 | -0.0e0 | nan() | -infinity() | 1.7976931348623157e308 | 4.9e-324
            decimal(9,2) | -12.34 | 0 | 1.5
            decimal(18,0) | 999999999999999999 | -1 | 100
            decimal(38,10) | '-9999999999999999999999999999.9999999999' | 0.0000000001 | 10
            date | '1969-12-31' | '1500-03-01' | '9999-12-31'
            timestamp(6) | '1969-07-20 20:17:40.999999' | '1500-03-01 00:00:00' | '9999-12-31 23:59:59.999999'
            timestamp(6) with time zone | '2026-03-01 00:00:00.000001 +09:00' | '1582-10-10 00:00:00 UTC' | '1970-01-01 00:00:00 UTC'
            varchar | '한글 😀' | '' | 'it''s "q" \\ ${x}' | U&'line\\000Abreak\\0000' | '~'
            varbinary | X'00ff' | X'' | X'80'
            uuid | '12151fd2-7586-11e9-8f9e-2a86e4085a59' | '00000000-0000-0000-0000-000000000001' | '7fffffff-0000-0000-7fff-000000000000'
            array(array(integer)) | ARRAY[ARRAY[1, NULL], ARRAY[], NULL] | ARRAY[]
            map(varchar, double) | MAP(ARRAY['k', 'l'], ARRAY[-0.0e0, NULL]) | MAP()
            map(integer, timestamp(6)) | MAP(ARRAY[1], ARRAY[TIMESTAMP '1969-12-31 23:59:59.000001'])
            row(a integer, b row(c date, d varbinary)) | ROW(1, ROW(DATE '1500-03-01', X'00')) | ROW(NULL, NULL) | ROW(2, ROW(NULL, NULL))
            """;

    private static final int ROWS = 7;

    private static ScratchSchema schema;
    private static ObjectStore store;

    @BeforeAll
    static void createTables() {
        schema = new ScratchSchema(TestStack.endpoint());
        store = new ObjectStore(TestStack.endpoint().s3());
        create("parquet", "format = 'PARQUET'", COLUMNS);
        // Earlier days are a listed defect in ORC, and Arrow's reader of it ends at the year 2262.
        create("orc", "format = 'ORC'", COLUMNS.replaceAll("'(1500|1582|9999)-", "'1900-"));
        create(
                "few_orc",
                "format = 'ORC'",
                COLUMNS.replaceAll("'(1500|1582|9999)-", "'1900-").replaceAll("(?m)^(uuid|real).*\n", ""));
        create("avro", "format = 'AVRO'", COLUMNS);
        create("times", "format_version = 2", "time(6) | '00:00:00.000001' | '23:59:59.999999' | '12:00:00'");
        create(
                "nanos",
                "format_version = 3",
                "timestamp(9) | '1969-12-31 23:59:59.999999999' | '2026-03-01 00:00:00.000000001'\n"
                        + "timestamp(9) with time zone | '2026-03-01 00:00:00.000000001 UTC' | '2026-03-01 00:00:00 UTC'");
        create("variants", "format_version = 3", "variant | 7 | 'text' | ARRAY[1.5]");
        schema.run(
                "CREATE TABLE odd AS SELECT * FROM (VALUES (1, 2, 3), (4, 5, 6)) v(\"a`b\", \"\"\"'); exit() #\\\", \"한 글\")");
    }

    @AfterAll
    static void dropTables() {
        schema.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "times", "nanos", "variants", "odd"})
    void icebergJava(String table) {
        assertThat(told("iceberg_java", table)).containsExactly("passed");
    }

    /** What is not "passed" is declared by the engine, or listed in docs/defects.md. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iceberg_java | orc      | passed
            spark        | parquet  | passed
            spark        | orc      | passed
            spark        | avro     | passed
            spark        | times    | skipped
            spark        | nanos    | skipped
            spark        | variants | passed
            spark        | odd      | passed
            spark@3.5    | parquet  | passed
            spark@3.5    | variants | skipped
            flink        | odd      | passed
            trino@476    | parquet  | passed
            pyiceberg    | parquet  | known: c3
            pyiceberg    | avro     | skipped
            pyiceberg    | times    | passed
            pyiceberg    | nanos    | passed
            pyiceberg    | variants | skipped
            pyiceberg    | odd      | passed
            pyiceberg    | few_orc  | passed
            polars       | parquet  | known: c17
            polars       | times    | known: c0
            polars       | nanos    | passed
            polars       | avro     | skipped
            polars       | few_orc  | passed
            polars       | odd      | passed
            """)
    @Tag("exhaustive")
    void theOthers(String reader, String table, String result) {
        assertThat(told(reader, table)).containsExactly(result);
    }

    /** Its filters on lists, maps, variants, uuids and nanoseconds are listed in docs/defects.md. */
    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "nanos", "variants"})
    @Tag("exhaustive")
    void flinkScansEveryType(String table) {
        assertThat(checks("flink", table))
                .isNotEmpty()
                .filteredOn(check -> check.status() != Status.PASSED)
                .allSatisfy(check -> assertThat(check.fullMessage()).contains(" WHERE ", "known defect"));
    }

    /** A filter may be wrong by a listed defect. A full scan, which shows what the transport does, may not. */
    private static List<String> told(String reader, String table) {
        return checks(reader, table).stream()
                .map(check -> !check.isFailed()
                        ? Words.key(check.status())
                        : check.fullMessage().matches("(?s).*(row_filter=|\\.filter\\().*")
                                ? check.message().replaceAll(".* on field \\d+ \\((\\w+)\\).*", "known: $1")
                                : check.fullMessage())
                .toList();
    }

    private static List<Check> checks(String reader, String table) {
        Observer observer = new Observer(store);
        Observation seen = observer.observe(schema.table(table), schema.metadataFile(table));
        return new CrossChecker(List.of(TestEngines.reader(reader, store)), observer::files, observer.contents())
                .onFields(seen, seen.schema().ids())
                .checks();
    }

    private static void create(String table, String properties, String columns) {
        List<List<String>> lines =
                columns.lines().map(Splitter.on(" | ")::splitToList).toList();
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> lines.stream()
                        .map(line -> "CAST(%s AS %s)"
                                .formatted(row + 1 < line.size() ? line.get(row + 1) : "NULL", line.getFirst()))
                        .collect(joining(", ", "ROW(", ")")))
                .collect(joining(", "));
        String names = IntStream.range(0, lines.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        schema.run("CREATE TABLE %s WITH (%s) AS SELECT * FROM (VALUES %s) v(%s)"
                .formatted(table, properties, rows, names));
    }
}

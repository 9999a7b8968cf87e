package dev.fieldproof.command.rehearse;

import static dev.fieldproof.testing.Rehearsals.commented;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Harm that another part of the same migration could hide, each beside a harmless migration that looks like it. */
@Tag("extended")
class HiddenHarmIT {
    private static ScratchSchema source;

    private Rehearsals rehearse;

    @BeforeAll
    static void makeTables() {
        source = new ScratchSchema(TestStack.endpoint());
        source.run("""
            CREATE TABLE plain AS SELECT * FROM (VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c')) t(id, fee, tag);
            CREATE TABLE trips AS SELECT id, CAST(ARRAY[ROW(id, 50)] AS array(row(lat integer, lon integer))) AS stops FROM plain;
            CREATE TABLE zeros AS SELECT id, DOUBLE '0' AS x, 1.23e-20 AS tiny FROM plain;
            CREATE TABLE lines AS
                SELECT n / 3 AS sale, n % 3 AS line, n * 7 AS price, IF(n < 6, 'GBP', IF(n < 15, 'USD', 'EUR')) AS unit
                FROM UNNEST(sequence(0, 29)) t(n);
            CREATE TABLE rates AS SELECT * FROM (VALUES ('EUR', 100), ('EUR', 101), ('USD', 102)) t(unit, rate);
            CREATE TABLE sales AS SELECT * FROM (VALUES (1, 7, 19, 'paid', NULL), (2, 20, 38, 'paid', 'x'), (3, 30, 57, 'test', 'y')) t(id, net, tax, state, note);
            CREATE TABLE refunds AS SELECT id AS sale FROM sales;
            CREATE VIEW refunded AS SELECT id FROM sales WHERE EXISTS (SELECT 1 FROM refunds WHERE sale = id);
            CREATE VIEW revenue AS SELECT sum(net) AS total FROM sales;
            CREATE VIEW halves AS SELECT id, net / 2 AS half FROM sales;
            CREATE TABLE blocked AS SELECT 1 AS id;
            CREATE TABLE buyers AS SELECT id, fee FROM plain;
            CREATE VIEW allowed AS SELECT id FROM buyers WHERE NOT EXISTS (SELECT 1 FROM blocked WHERE id = buyers.id);
            CREATE TABLE boxes AS SELECT id, id * 3 AS weight FROM plain;
            CREATE VIEW halved AS SELECT sum(weight / 2) AS total FROM boxes;
            CREATE TABLE places AS SELECT id, CAST(ROW(id, 50) AS row(lat integer, lon integer)) AS spot FROM plain;
            CREATE VIEW northings AS SELECT id, spot[1] AS north FROM places;
            CREATE TABLE loads AS SELECT id, id * 10 + 1 AS grams FROM plain;
            CREATE VIEW shares AS SELECT id, CAST(grams / 2 AS double) AS share FROM loads;
            CREATE TABLE days AS SELECT id, DATE '2025-01-01' AS day FROM plain;
            CREATE VIEW keyed AS SELECT id, CAST(day AS varchar) AS day_key FROM days;
            CREATE TABLE routes AS SELECT * FROM trips;
            CREATE VIEW lats AS SELECT id, lat FROM routes CROSS JOIN UNNEST(stops) AS stop(lat, lon);
            CREATE TABLE bills AS SELECT id, tag, fee, nullif(fee, 30) AS fee2 FROM plain;
            CREATE VIEW billed AS WITH b AS (SELECT * FROM bills) SELECT id > 1 AS late, sum(fee) AS total FROM b GROUP BY 1;
            CREATE TABLE sites AS SELECT * FROM places;
            CREATE VIEW all_sites AS SELECT * FROM sites;
            CREATE TABLE parts AS SELECT id, CAST(fee AS double) AS size, fee FROM plain;
            CREATE VIEW sizes AS SELECT id, size FROM parts;
            CREATE VIEW thirds AS SELECT id, size / 3 AS third FROM sizes;
            CREATE OR REPLACE TABLE parts AS SELECT id, fee AS size, fee FROM plain;
            CREATE TABLE grades AS SELECT id FROM plain;
            CREATE VIEW graded AS SELECT id, 'a' AS grade FROM grades;
            CREATE VIEW passed AS SELECT id, grade FROM graded;
            CREATE TABLE stock AS SELECT id, fee AS units FROM plain;
            CREATE VIEW stamped AS SELECT id, units, random() AS chance FROM stock""");
    }

    @BeforeEach
    void inFolder(@TempDir Path folder) {
        rehearse = new Rehearsals(source, folder);
    }

    @AfterAll
    static void drop() {
        source.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        1 | 2 of 3 rows removed         | [[accept sql:tag]] ALTER TABLE plain DROP COLUMN tag; DELETE FROM plain WHERE id > 1; CREATE TABLE IF NOT EXISTS plain (id integer)
        1 | 2 of 3 rows removed         | [[accept sql:plain]] ALTER TABLE plain RENAME TO p; DELETE FROM p WHERE id > 1; ALTER TABLE IF EXISTS absent RENAME TO plain
        0 | ``                          | [[accept sql:tag]] ALTER TABLE plain DROP COLUMN tag; CREATE TABLE IF NOT EXISTS plain (id integer)
        1 | NULL in tag                 | ALTER TABLE plain DROP COLUMN tag; ALTER TABLE plain ADD COLUMN tag varchar; CREATE OR REPLACE TABLE plain AS SELECT * FROM plain
        0 | 1 row added                 | INSERT INTO plain VALUES (4, 41, 'd'); UPDATE plain SET fee = fee / 10 * 10
        1 | another value in fee        | INSERT INTO plain VALUES (4, 41, 'd'); UPDATE plain SET fee = fee / 20 * 20
        1 | another value in stops      | CREATE OR REPLACE TABLE trips AS SELECT id, CAST(stops AS array(row(lon integer, lat integer))) AS stops FROM trips
        0 | ``                          | CREATE OR REPLACE TABLE trips AS SELECT id, transform(stops, s -> CAST(ROW(s.lon, s.lat, NULL) AS row(lon integer, lat integer, alt integer))) AS stops FROM trips
        1 | another value in x          | UPDATE zeros SET x = -x
        1 | another value in tiny       | CREATE OR REPLACE TABLE zeros AS SELECT id, x, CAST(tiny AS decimal(38, 18)) AS tiny FROM zeros
        1 | 6 of 30 rows removed        | [[expect changed ..100%]] CREATE OR REPLACE TABLE lines AS SELECT sale, line, price * rate AS price, unit FROM lines JOIN rates USING (unit)
        0 | another value in unit       | [[expect changed 6]] CREATE OR REPLACE TABLE lines AS SELECT sale, line, IF(unit = 'GBP', -1, price) AS price, replace(unit, 'GBP', 'XXX') AS unit FROM lines
        1 | another value in fee        | CREATE TABLE n (id integer, fee integer NOT NULL, tag varchar); INSERT INTO n SELECT id, 0, tag FROM plain; DROP TABLE plain; [[accept sql:plain.fee]] ALTER TABLE n RENAME TO plain
        1 | refunded had 3 rows         | ALTER TABLE refunds ADD COLUMN id integer
        0 | ``                          | ALTER TABLE refunds ADD COLUMN reason varchar
        1 | another value in total      | [[expect removed 1]] DELETE FROM sales WHERE state = 'test'; CREATE OR REPLACE VIEW revenue AS SELECT sum(net) * 100 AS total FROM sales
        0 | another value in total      | [[expect removed 1]] DELETE FROM sales WHERE state = 'test'; CREATE OR REPLACE VIEW revenue AS SELECT sum(net) AS total, count(*) AS sales FROM sales
        1 | another value in half       | CREATE OR REPLACE TABLE sales AS SELECT id, CAST(net AS double) AS net, tax, state, coalesce(note, '') AS note FROM sales; CREATE OR REPLACE VIEW revenue AS SELECT sum(net) AS total FROM sales; CREATE OR REPLACE VIEW halves AS SELECT id, net / 2 AS half FROM sales
        1 | another value in total      | [[accept sql:revenue]] CREATE OR REPLACE VIEW revenue AS SELECT sum(net) - 1 AS total FROM sales; CREATE OR REPLACE VIEW revenue AS SELECT BIGINT '0' AS total
        1 | refunded had 3 rows         | [[expect changed 1]] UPDATE sales SET id = 9 WHERE id = 3; INSERT INTO refunds VALUES (9); ALTER TABLE refunds ADD COLUMN id integer
        1 | another value in share      | [[expect removed 1]] DELETE FROM loads WHERE id = 1; CREATE OR REPLACE TABLE loads AS SELECT id, CAST(grams AS double) AS grams FROM loads
        0 | 1 row added                 | INSERT INTO loads VALUES (4, 41); CREATE OR REPLACE TABLE loads AS SELECT CAST(id AS decimal(12, 0)) AS id, grams FROM loads; CREATE OR REPLACE VIEW shares AS SELECT id, CAST(grams / 2 AS double) AS share FROM loads
        1 | another value in north      | CREATE OR REPLACE TABLE places AS SELECT id, CAST(ROW(spot.lon, spot.lat) AS row(lon integer, lat integer)) AS spot FROM places
        1 | another value in day_key    | INSERT INTO days VALUES (4, DATE '2025-01-02'); CREATE OR REPLACE TABLE days AS SELECT id, CAST(day AS timestamp(6)) AS day FROM days
        1 | another value in lat        | CREATE OR REPLACE TABLE routes AS SELECT id, transform(stops, s -> CAST(ROW(s.lon, s.lat) AS row(lon integer, lat integer))) AS stops FROM routes
        1 | another value in total      | [[accept sql:fee]] ALTER TABLE bills RENAME COLUMN fee TO old; [[accept sql:fee sql:fee2]] ALTER TABLE bills RENAME COLUMN fee2 TO fee
        0 | another value in total      | [[expect changed all]] CREATE OR REPLACE TABLE bills AS SELECT id, 'USD' AS unit, tag, fee * 100 AS fee, fee2 FROM bills
        1 | refunded had 3 rows         | INSERT INTO refunds VALUES (8); ALTER TABLE refunds ADD COLUMN id integer; UPDATE refunds SET sale = 9 WHERE sale = 8
        1 | another value in total      | [[expect removed 1]] DELETE FROM sales WHERE id = 3; ALTER TABLE sales ADD COLUMN cents integer; CREATE OR REPLACE VIEW revenue AS SELECT sum(coalesce(cents / 100, net)) AS total FROM sales; UPDATE sales SET cents = net * 10
        1 | another value in units      | CREATE OR REPLACE VIEW stamped AS SELECT id, 0 AS units, random() AS chance FROM stock
        0 | ``                          | CREATE OR REPLACE VIEW stamped AS SELECT id, units, random() AS chance, 1 AS one FROM stock
        """)
    void aWholeCopyAndAScanAgree(int code, String reason, String migration) {
        for (String rows : List.of("--copy-rows=100", "--copy-rows=2")) {
            Rehearsals.Result result =
                    rehearse.ofAll(commented(migration), rows, "--scan-source", "--strict", "--consumers=sql");

            assertThat(result.reasons("sql")).as(rows).contains(reason);
            assertThat(result.run().code())
                    .as(rows + ": " + result.reasons("sql"))
                    .isEqualTo(code);
            assertThat(result.verdict("sql"))
                    .as(rows + ": " + result.reasons("sql"))
                    .isNotEqualTo("unknown");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        another value in fee    | [[accept sql:fee]] ALTER TABLE plain RENAME COLUMN fee TO cost; CREATE OR REPLACE TABLE plain AS SELECT id, cost / 100 AS cost, tag FROM plain
        allowed had 2 rows      | [[accept sql:blocked.id]] ALTER TABLE blocked RENAME COLUMN id TO buyer
        but the count is 2      | [[expect removed 1]] CREATE TABLE n AS SELECT id, fee FROM plain WHERE id = 1; DROP TABLE plain; [[accept sql:plain]] ALTER TABLE n RENAME TO plain
        another value in total  | [[accept sql:revenue]] CREATE OR REPLACE VIEW revenue AS SELECT sum(net) - 1 AS total FROM sales; COMMENT ON VIEW revenue IS 'Net'; CREATE OR REPLACE VIEW revenue AS SELECT BIGINT '0' AS total
        the cause may be a write | CREATE OR REPLACE TABLE boxes AS SELECT id, CAST(weight AS double) AS weight FROM boxes; INSERT INTO boxes VALUES (4, 0); CREATE OR REPLACE VIEW halved AS SELECT sum(weight / 2) AS total FROM boxes
        the cause may be a write | DROP VIEW halved; [[expect removed 1]] DELETE FROM boxes WHERE id = 1; CREATE VIEW halved AS SELECT sum(weight) AS total FROM boxes
        """)
    void aCommentOrAWriteExcusesNothingElse(String reason, String migration) {
        Rehearsals.Result result = rehearse.ofAll(commented(migration), "--strict", "--consumers=sql");

        assertThat(result.reasons("sql")).contains(reason);
        assertThat(result.run().code()).as(result.reasons("sql")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"location, /v2, 1", "data_location, /v2, 1", "location, -v2, 0"})
    void aNewTableInsideTheOldOnesFolderIsLostWithIt(String property, String suffix, int code) {
        String file = source.text("SELECT \"$path\" FROM plain");
        String folder = file.substring(0, file.lastIndexOf("/data/")) + suffix;

        Finished run = rehearse.ofAll("""
                    CREATE TABLE n WITH (%s = '%s') AS SELECT * FROM plain;
                    DROP TABLE plain;
                    ALTER TABLE n RENAME TO plain""".formatted(property, folder)).run();

        assertThat(run.code()).as(run.out()).isEqualTo(code);
        assertThat(run.out().contains("can delete its whole folder")).isEqualTo(code == 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        100 | DELETE FROM plain WHERE EXISTS (SELECT * FROM blocked b WHERE b.id = plain.id) | [[expect changed all]] UPDATE plain SET fee = fee + 1;
        100 | DELETE FROM plain WHERE id IN (SELECT * FROM blocked)                          | [[expect changed all]] UPDATE plain SET fee = fee + 1;
        2   | INSERT INTO loads SELECT id, fee FROM plain                                    | COMMENT ON TABLE plain IS 'x';
        """)
    void aJobIsNotHurtByTheDropOfAColumnThatItDoesNotUse(int rows, String job, String first) {
        Rehearsals.Result result = rehearse.ofAll(
                commented(first + "[[accept sql:tag]] ALTER TABLE plain DROP COLUMN tag"),
                "--query=" + rehearse.write("job.sql", job),
                "--copy-rows=" + rows,
                "--strict",
                "--consumers=sql");

        assertThat(result.run().code()).as(result.reasons("sql")).isZero();
    }

    @Test
    void aViewWithALongChainOfOperatorsIsTried() {
        String sum = String.join(" + ", Collections.nCopies(210, "fee"));

        Rehearsals.Result result = rehearse.ofAll(
                "CREATE VIEW long AS SELECT " + sum + " AS n FROM plain; ALTER TABLE plain ADD COLUMN d date",
                "--strict");

        assertThat(result.run().code()).as(result.run().out()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--copy-rows=100", "--copy-rows=2"})
    void aViewOfAllColumnsSwapsTheFieldsOfAReorderedStruct(String rows) {
        Rehearsals.Result result = rehearse.ofAll(
                "CREATE OR REPLACE TABLE sites AS SELECT id, CAST(ROW(spot.lon, spot.lat) AS row(lon integer, lat integer)) AS spot FROM sites",
                rows,
                "--scan-source");

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo("wrong_data");
    }

    /** On the source, the view gives doubles. On the copy it gives integers, which are divided without a fraction. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | CREATE OR REPLACE VIEW sizes AS SELECT id, size FROM parts
        1 | CREATE TABLE n AS SELECT id, size / 3 AS third FROM sizes
        0 | COMMENT ON TABLE parts IS 'x'
        0 | [[accept sql:sizes]] ALTER TABLE parts ADD COLUMN d date
        """)
    void aCopySaysNothingOfAViewThatTheSourceCasts(int code, String migration) {
        Finished run = rehearse.ofAll(commented(migration), "--strict").run();

        assertThat(run.code()).as(run.out()).isEqualTo(code);
        assertThat(run.out().contains("Trino casts size of the view")).isEqualTo(!migration.startsWith("COMMENT"));
    }

    @Test
    void aScanDoesNotCutALongerTextToTheLengthOfTheOldOne() {
        Rehearsals.Result result = rehearse.ofAll(
                commented(
                        "[[accept sql:graded]] CREATE OR REPLACE VIEW graded AS SELECT id, IF(id = 3, 'ab', 'a') AS grade FROM grades"),
                "--copy-rows=1",
                "--scan-source");

        assertThat(result.reasons("sql")).contains("passed").doesNotContain("Trino casts");
    }

    @Test
    void aDeclaredRebuildDoesNotExcuseALaterChangeOfType() {
        Rehearsals.Result result = rehearse.ofAll(commented("""
            [[expect removed 1]] CREATE OR REPLACE TABLE loads AS SELECT grams, id FROM loads WHERE id > 1;
            ALTER TABLE loads ADD COLUMN exact double; UPDATE loads SET exact = grams;
            ALTER TABLE loads DROP COLUMN grams; ALTER TABLE loads RENAME COLUMN exact TO grams"""));

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo("wrong_data");
    }

    @Test
    void theCopyCannotTellWhichRowsAreInAnOldFile() {
        Rehearsals.Result result = rehearse.ofAll(
                "DELETE FROM plain WHERE \"$file_modified_time\" < TIMESTAMP '2025-01-01 00:00:00 UTC'", "--strict");

        assertThat(result.reasons("sql")).contains("chosen by their files");
        assertThat(result.run().code()).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "secret, --copy-rows=100, 1",
        "secret, --copy-rows=2, 1",
        "secret, --scan-source, 1",
        "7, --scan-source, 0"
    })
    void aRefreshIsTriedOnAllRowsAndShowsNoValue(String value, String flag, int code) {
        source.run("""
            CREATE OR REPLACE TABLE codes AS SELECT id, IF(id = 3, '%s', '1') AS code FROM plain;
            INSERT INTO codes VALUES (4, NULL)""".formatted(value));
        String migration =
                "CREATE MATERIALIZED VIEW m AS SELECT CAST(code AS integer) AS n FROM codes; REFRESH MATERIALIZED VIEW m";

        Finished run = (flag.equals("--scan-source")
                        ? rehearse.ofAll(migration, "--strict", "--copy-rows=2", flag)
                        : rehearse.ofAll(migration, "--strict", flag))
                .run();

        assertThat(run.code()).as(run.out()).isEqualTo(code);
        assertThat(run.out() + run.err()).doesNotContain("secret");
    }

    @Test
    void aUseOfASchemaThatDoesNotExistIsAMistake() {
        Path migration =
                Path.of(rehearse.write("m.sql", "USE no_such; COMMENT ON TABLE " + source.name() + ".plain IS 'x'"));

        assertThat(rehearse.run(migration))
                .returns(2, Finished::code)
                .asString()
                .contains("has no schema \"no_such\"");
    }

    @Test
    void aRebuildAfterAnAcceptedRenamePassesIfItKeepsTheValues() {
        String migration = commented(
                "[[accept sql:fee]] ALTER TABLE plain RENAME COLUMN fee TO cost; CREATE OR REPLACE TABLE plain AS SELECT * FROM plain");

        assertThat(rehearse.ofAll(migration, "--copy-rows=2", "--scan-source", "--strict", "--consumers=sql")
                        .run()
                        .code())
                .isZero();
    }

    /** The sample is the smaller file, which lacks the one row that shows the harm. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        1 | nullif(fee, 30) | [[accept sql:amount]] CREATE OR REPLACE TABLE totals (id integer, amount double NOT NULL)
        1 | fee / 20e0      | CREATE OR REPLACE TABLE totals (id integer, amount integer)
        0 | fee             | ALTER TABLE totals ADD COLUMN note varchar
        """)
    void aSampleDoesNotShowThatAJobStillFitsItsTarget(int code, String amount, String migration) {
        source.run("""
            CREATE OR REPLACE TABLE totals (id integer, amount double);
            CREATE OR REPLACE TABLE fees AS SELECT id, fee FROM plain;
            INSERT INTO fees VALUES (4, 20)""");
        String job = rehearse.write("job.sql", "INSERT INTO totals (id, amount) SELECT id, " + amount + " FROM fees");

        Rehearsals.Result result = rehearse.ofAll(
                commented(migration),
                "--query=" + job,
                "--copy-rows=2",
                "--scan-source",
                "--strict",
                "--consumers=sql");

        assertThat(result.run().code()).as(result.reasons("sql")).isEqualTo(code);
        assertThat(result.reasons("sql").contains("a job cannot be put to the source"))
                .isEqualTo(code == 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        wrong_data | INSERT INTO loads SELECT id, fee FROM plain
        caution    | INSERT INTO loads (id, grams) SELECT id, fee FROM plain
        """)
    void aDeclaredChangeOfItsInputDoesNotExcuseAJobThatWritesByPosition(String verdict, String sql) {
        String migration = commented("""
            [[expect removed 1]] DELETE FROM plain WHERE id = 1;
            CREATE OR REPLACE TABLE loads AS SELECT grams, id FROM loads""");

        assertThat(rehearse.ofAll(migration, "--query=" + rehearse.write("job.sql", sql))
                        .verdict("sql"))
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        unknown | ARRAY[ROW(TIMESTAMP '1969-12-31 23:59:59.5')] | format = 'ORC'            | ALTER TABLE odd EXECUTE optimize
        unknown | TIMESTAMP '1969-12-31 23:59:59.5 UTC'         | format = 'ORC'            | UPDATE odd SET id = id
        unknown | infinity()                                    | partitioning = ARRAY['x'] | UPDATE odd SET id = id
        caution | TIMESTAMP '1969-12-31 23:59:59.5'             | format = 'ORC'            | [[expect removed 1]] DELETE FROM odd WHERE id = 1
        safe    | TIMESTAMP '1970-01-01 00:00:00.5'             | format = 'ORC'            | ALTER TABLE odd EXECUTE optimize
        safe    | 0e0                                           | partitioning = ARRAY['x'] | UPDATE odd SET id = id
        """)
    void aScanFindsTheValuesOutsideTheSampleThatTrinoCannotStore(
            String verdict, String value, String property, String migration) {
        String typed = value.startsWith("ARRAY") ? "CAST(" + value + " AS array(row(at timestamp(6))))" : value;
        source.run("""
            DROP TABLE IF EXISTS odd;
            CREATE TABLE odd AS SELECT id, IF(id = 3, %s) AS x FROM plain;
            INSERT INTO odd VALUES (4, NULL);
            ALTER TABLE odd SET PROPERTIES %s""".formatted(typed, property));

        Rehearsals.Result result = rehearse.ofAll(commented(migration), "--copy-rows=2", "--scan-source");

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo(verdict);
        assertThat(result.reasons("sql").contains("1 row with a value that Trino would store as another"))
                .isEqualTo(verdict.equals("unknown"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        unknown | INSERT VALUES (s.id, s.id, s.fee, 'new', 'z')
        caution | INSERT (id, net, tax) VALUES (s.id, s.id, s.fee)
        """)
    void aFilledNullDoesNotExcuseAJobThatWritesByPosition(String verdict, String insert) {
        String job = rehearse.write(
                "job.sql",
                "MERGE INTO sales USING (SELECT id + 5 AS id, fee FROM plain) s ON sales.id = s.id WHEN NOT MATCHED THEN "
                        + insert);

        assertThat(rehearse.ofAll(
                                "CREATE OR REPLACE TABLE sales AS SELECT id, tax, net, state, coalesce(note, '') AS note FROM sales",
                                "--query=" + job)
                        .verdict("sql"))
                .isEqualTo(verdict);
    }
}

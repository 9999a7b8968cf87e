package dev.fieldproof.scenario;

import static dev.fieldproof.scenario.TestScenarios.load;
import static dev.fieldproof.scenario.TestScenarios.mistakes;
import static dev.fieldproof.scenario.TestScenarios.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "order_id,note,amount\n1,a b,12.5\n2,,1000\n",
                "\uFEFForder_id,note,amount\r\n1,a b,12.50\r\n2,,1000",
                "order_id;note;amount\n1;a b;12,5\n2;;1.000,00\n",
                "order_id\tnote\tamount\n1\ta b\t12.5\n2\t\t1,000\n",
                "order_id|note|amount\r1|a b|12.5\r2||1e3\r",
                "sep=;\norder_id;note;amount\n1;a b;12,5\n2;;1\u00A0000\n",
                "\"order_id\",\"note\",\"amount\"\n\"1\",\"a b\",\"12,5\"\n\"2\",\"\",\"1000\"\n",
                " Order ID , NOTE , Amount \n 1 , a b , 12.5 \n2,,1000\n",
                "\n\norder_id,note,amount\n,,\n1,a b,12.5\n\n2,,1000\n \n",
                "Orders, March\nExported today,,\n\norder_id,note,amount\n1,a b,12.5\n2,,1000\n",
                ",order_id,note,amount,,\n,1,a b,12.5,,\n,2,,1000,,\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String csv) {
        assertThat(relation(csv, "columns: {amount: 'decimal(9,2)'}")).isEqualTo("""
            (SELECT CAST(r[1] AS varchar) AS "order_id", CAST(r[2] AS varchar) AS "note", CAST(r[3] AS decimal(9,2)) AS "amount" \
            FROM UNNEST(CAST(JSON '[
            ["1","a b","12.5"],
            ["2",null,"1000"]]' AS array(array(varchar)))) AS csv(r))\
            """);
    }

    @Test
    void aDeclaredColumnThatStandsAloneKeepsItsCommas() {
        assertThat(relation("city\nSeoul, Gangnam\nBusan, Haeundae\n", "columns: {city: varchar}"))
                .contains("[\"Seoul, Gangnam\"],\n[\"Busan, Haeundae\"]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "city\nSeoul, Gangnam\nBusan, Haeundae\n",
                "city\n\nSeoul, Gangnam\nBusan, Haeundae",
                "Name\nKim;Minsu\nLee;Jia",
                "city\nSeoul, Gangnam",
                "tags\nred,green\nblue,black",
                "name,address\nKim,Seoul,Gangnam,Teheran,North"
            })
    void aFirstRowIsNeverDroppedOnAGuess(String csv) {
        assertThat(mistakes(() -> relation(csv, "")))
                .singleElement()
                .asString()
                .startsWith("d.csv:1:1 row 1 may be a title, or the header of values that hold");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cities\n", "cities,\n", "cities\n\n"})
    void aTitleAboveTextIsToldByItsForm(String title) {
        assertThat(relation(title + "city,ward\nSeoul,Gangnam\n", ""))
                .isEqualTo(relation("city,ward\nSeoul,Gangnam\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Orders\n", "Orders,,\n\n", "Orders\nExported today,,\n"})
    void aTitleIsFoundWithNoColumnDeclared(String title) {
        assertThat(relation(title + "a,b,c\n1,2,3\n", "")).isEqualTo(relation("a,b,c\n1,2,3\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        varchar | 007 | "007"
        varchar | null | "null"
        varchar | "it's; ""x""\\r\\n${y}" | "it''s; \\"x\\"\\n${y}"
        integer | NULL | null
        integer | +12.0 | "12"
        bigint | 1'234'567 | "1234567"
        double | −1,5 | "-1.5"
        double | -0,0 | "-0.0"
        double | -inf | "-Infinity"
        real | nan | "NaN"
        boolean | Yes | "true"
        date | 2026/3/1 | "2026-03-01"
        date | 01.03.2026 | "2026-03-01"
        date | 1-MAR-2026 | "2026-03-01"
        date | March 1, 2026 | "2026-03-01"
        date | 2026년 3월 1일 | "2026-03-01"
        date | 2026-03-01 00:00:00 | "2026-03-01"
        date | 01/03/2026\\n2;13/03/2026 | "2026-03-01"
        date | 01/03/2026\\n2;03/13/2026 | "2026-01-03"
        timestamp(6) | 2026-03-01T09:30:00.123456Z | "2026-03-01 09:30:00.123456"
        timestamp | 3/13/2026 12:05 AM | "2026-03-13 00:05:00"
        timestamp(6) with time zone | 2026-03-01 09:30+09:00 | "2026-03-01 00:30:00 UTC"
        """)
    void aCellIsSpeltAsTrinoCastsIt(String type, String cell, String json) {
        assertThat(relation("k;v\n1;" + cell.translateEscapes(), "columns: {v: '" + type + "'}"))
                .contains("[\"1\"," + json + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        integer | x | is not a number
        integer | 1,5 | does not fit integer
        integer | 2147483648 | does not fit integer
        decimal(4,2) | 12.3456 | does not fit decimal(4,2)
        decimal(4,2) | 100 | does not fit decimal(4,2)
        real | 1e39 | does not fit real
        double | 1.234 | may be 1.234 or 1234; set decimal_mark to "." or ","
        varchar(2) | abc | is too long for varchar(2)
        boolean | maybe | is neither true nor false
        date | 01/02/2026 | may be 2026-02-01 or 2026-01-02; set date_order to dmy or mdy
        date | 2026-02-30 | is not a date with a four-digit year, such as 2026-03-01
        date | 1/13/26 | is not a date with a four-digit year, such as 2026-03-01
        date | 2026-03-01 09:30 | has a time of day, which a date would lose
        timestamp | 2026-03-01 25:00 | is not a time
        timestamp | 2026-03-01 09:30:00.1234 | has more than the 3 digits of a second that the type keeps
        timestamp | 2026-03-01 09:30+09:00 | has a zone, which the type would lose; use timestamp with time zone
        """)
    void aBadCellIsNamedByRowAndColumn(String type, String cell, String fault) {
        assertThat(mistakes(() -> relation("k;v\n\n1;" + cell, "columns: {v: '" + type + "'}")))
                .containsExactly("d.csv:3:3 row 3, column \"v\": \"" + cell + "\" " + fault);
    }

    @Test
    void theDecimalMarkIsBlamedOnlyWhereItIsTheCause() {
        assertThat(mistakes(() -> relation("k;v\n1;1.5\n2;2,5\n3;n/a", "columns: {v: double}")))
                .containsExactly(
                        "d.csv:3:3 row 3, column \"v\": \"2,5\" is not a number with the decimal mark \".\"",
                        "d.csv:4:3 row 4, column \"v\": \"n/a\" is not a number");
    }

    @Test
    void optionsSettleWhatIsAmbiguous() {
        assertThat(relation(
                        "n;d\n1.234;01/02/2026",
                        "decimal_mark: ',', date_order: mdy, delimiter: ;, columns: {n: int, d: date}"))
                .contains("[\"1234\",\"2026-01-02\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        \\n | | has no header
        1,2\\n3,4 | | the header has the number 1 for a name
        Orders, March\\na,b,c\\n1,2,3 | | row 1 was taken as the header; if it is a title
        a,A\\n1,2 | | two columns named "a"
        a,b\\n1,2\\n1,2,3 | | row 3 has a value in column 3, which has no name
        a,b,c\\nx,y,z,w\\nx,y,z | | row 2 has a value in column 4, which has no name
        a,b\\n1,2\\n1 | | row 3 has 1 cell, but the header has 2
        a\\n"1 | | this is not valid CSV
        amount\\n1 | columns: {amuont: int} | has no column "amuont"; did you mean "amount"?
        a\\n1 | columns: {a: "int)"} | must be a Trino type
        """)
    void aBrokenFileSaysWhy(String csv, String options, String message) {
        assertThat(mistakes(() -> relation(csv.translateEscapes(), Strings.nullToEmpty(options))))
                .singleElement()
                .asString()
                .contains(message);
    }

    private String relation(String csv, String options) {
        write(folder.resolve("d.csv"), csv);
        write(folder.resolve("s.yaml"), "data: {d: {file: d.csv, " + options + "}}\nsteps: [sql: '${data.d}']");
        return TestScenarios.sql(load(folder)).getFirst();
    }
}

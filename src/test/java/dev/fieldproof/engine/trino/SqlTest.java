package dev.fieldproof.engine.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Value;
import io.trino.grammar.sql.SqlKeywords;
import io.trino.sql.ReservedIdentifiers;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        amount | amount
        order  | "order"
        Amount | "Amount"
        a"b c | "a""b c"
        """)
    void quotesANameOnlyWhereItMust(String name, String sql) {
        assertThat(Sql.readable(name)).isEqualTo(sql);
    }

    @Test
    void quotesJustTheKeywordsThatTrinoReserves() {
        assertThat(SqlKeywords.sqlKeywords())
                .hasSizeGreaterThan(200)
                .allSatisfy(word -> assertThat(
                                Sql.readable(word.toLowerCase(Locale.ROOT)).startsWith("\""))
                        .as(word)
                        .isEqualTo(ReservedIdentifiers.reserved(word)));
    }

    @Test
    void literalsKeepTheirTypeAndValue() {
        assertThat(Stream.of(
                                Value.NULL,
                                new Value.Text("it's"),
                                Value.Exact.of(7),
                                Value.Exact.of(Long.MIN_VALUE),
                                new Value.Exact(new BigDecimal("1.50")),
                                new Value.Float32(0.1f),
                                new Value.Bytes("00ff"),
                                new Value.TimestampTz(Instant.EPOCH))
                        .map(Sql::literal))
                .containsExactly(
                        "NULL",
                        "'it''s'",
                        "7",
                        "DECIMAL '-9223372036854775808'",
                        "DECIMAL '1.50'",
                        "REAL '0.1'",
                        "X'00ff'",
                        "TIMESTAMP '1970-01-01 00:00:00 UTC'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        decimal(9,2) | true
        timestamp(6) with time zone | true
        int) AS a, (1 | false
        int -- x | false
        """)
    void aTypeIsNothingMore(String text, boolean type) {
        assertThat(new TrinoDialect().isType(text)).isEqualTo(type);
    }
}

package dev.fieldproof.command.explore;

import static dev.fieldproof.command.explore.Layout.Transform.BUCKET;
import static dev.fieldproof.command.explore.Layout.Transform.DAY;
import static dev.fieldproof.command.explore.Layout.Transform.HOUR;
import static dev.fieldproof.command.explore.Layout.Transform.IDENTITY;
import static dev.fieldproof.command.explore.Layout.Transform.MONTH;
import static dev.fieldproof.command.explore.Layout.Transform.TRUNCATE;
import static dev.fieldproof.command.explore.Layout.Transform.YEAR;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The column types that cases are made of, each with values from the edges of its range. */
enum SqlType {
    BOOLEAN("boolean", "true", "false"),
    INTEGER("integer", "7", "0", "-1", "2147483647", "-2147483648"),
    BIGINT("bigint", "BIGINT '7'", "2147483648", "9223372036854775807", "-9223372036854775808"),
    REAL("real", typed("REAL", "0.1", "1.5", "-0.0", "0.0", "NaN", "-Infinity", "3.4028235E38")),
    DOUBLE("double", typed("DOUBLE", "0.1", "1.5", "-0.0", "0.0", "NaN", "Infinity", "4.9E-324")),
    DECIMAL_5("decimal(5,2)", "12.34", "0.00", "-0.01", "999.99"),
    DECIMAL_9("decimal(9,2)", "12.34", "-0.01", "9999999.99", "-9999999.99"),
    DECIMAL_18("decimal(18,2)", "12.34", "-0.01", "9999999999999999.99"),
    DECIMAL_25("decimal(25,2)", "12.34", "-0.01", "-99999999999999999999999.99"),
    DECIMAL_38("decimal(38,2)", "12.34", "-0.01", "999999999999999999999999999999999999.99"),
    // Statistics keep 16 characters of a string, so two values differ only after that.
    VARCHAR(
            "varchar",
            "'x'",
            "''",
            "'a/b=c'",
            "'null'",
            "'0123456789abcdef-1'",
            "'0123456789abcdef-2'",
            "U&'\\+01F600'"),
    VARBINARY("varbinary", "X'01'", "X''", "X'80'", "X'ffffffffffffffffffffffffffffffffff'"),
    UUID(
            "uuid",
            typed(
                    "UUID",
                    "00000000-0000-0000-0000-000000000001",
                    "7fffffff-ffff-ffff-8000-000000000000",
                    "ffffffff-ffff-ffff-ffff-ffffffffffff")),
    DATE("date", typed("DATE", "2024-02-29", "1970-01-01", "1969-12-31", "1582-10-10", "9999-12-31")),
    TIME("time(6)", typed("TIME", "00:00:00.000000", "12:00:00.000001", "23:59:59.999999")),
    TIMESTAMP(
            "timestamp(6)",
            typed(
                    "TIMESTAMP",
                    "2024-02-29 12:00:00.000001",
                    "1970-01-01 00:00:00.000000",
                    "1969-12-31 23:59:59.999999")),
    TIMESTAMPTZ(
            "timestamp(6) with time zone",
            typed(
                    "TIMESTAMP",
                    "2024-02-29 23:30:00.000001 -08:00",
                    "1970-01-01 00:00:00.000000 UTC",
                    "1969-12-31 23:59:59.999999 UTC")),
    TIMESTAMP_NS(
            "timestamp(9)",
            typed(
                    "TIMESTAMP",
                    "2024-02-29 12:00:00.000000001",
                    "2024-02-29 12:00:00.000000002",
                    "1969-12-31 23:59:59.999999999")),
    TIMESTAMPTZ_NS(
            "timestamp(9) with time zone",
            typed(
                    "TIMESTAMP",
                    "2024-02-29 12:00:00.000000001 UTC",
                    "2024-02-29 21:00:00.000000002 +09:00",
                    "1969-12-31 23:59:59.999999999 UTC")),
    VARIANT(
            "variant",
            "CAST(7 AS variant)",
            "CAST('x' AS variant)",
            "CAST(JSON '{\"k\": [1, null]}' AS variant)",
            "CAST(JSON 'null' AS variant)"),
    ROW("row"),
    ARRAY("array"),
    MAP("map");

    private final String sql;
    private final ImmutableList<String> literals;

    SqlType(String sql, String... literals) {
        this.sql = sql;
        this.literals = ImmutableList.copyOf(literals);
    }

    private static String[] typed(String keyword, String... values) {
        return Stream.of(values).map(value -> keyword + " '" + value + "'").toArray(String[]::new);
    }

    String sql() {
        return sql;
    }

    List<String> literals() {
        return literals;
    }

    boolean isNested() {
        return literals.isEmpty();
    }

    boolean isComparable() {
        return !isNested() && this != VARIANT;
    }

    /** The first format version that has the type. */
    int since() {
        return this == TIMESTAMP_NS || this == TIMESTAMPTZ_NS || this == VARIANT ? 3 : 1;
    }

    /** The promotions that the Iceberg spec allows. */
    List<SqlType> wider(int formatVersion) {
        return switch (this) {
            case INTEGER -> List.of(BIGINT);
            case REAL -> List.of(DOUBLE);
            case DECIMAL_5 -> List.of(DECIMAL_9, DECIMAL_18, DECIMAL_25);
            case DECIMAL_9 -> List.of(DECIMAL_18, DECIMAL_25, DECIMAL_38);
            case DECIMAL_18 -> List.of(DECIMAL_25, DECIMAL_38);
            case DECIMAL_25 -> List.of(DECIMAL_38);
            case DATE -> formatVersion >= 3 ? List.of(TIMESTAMP, TIMESTAMP_NS) : List.of();
            default -> List.of();
        };
    }

    /** The partition transforms that the Iceberg spec defines on the type. */
    List<Layout.Transform> transforms() {
        return switch (this) {
            case BOOLEAN, REAL, DOUBLE -> List.of(IDENTITY);
            case INTEGER, BIGINT, DECIMAL_5, DECIMAL_9, DECIMAL_18, DECIMAL_25, DECIMAL_38, VARCHAR, VARBINARY ->
                List.of(IDENTITY, BUCKET, TRUNCATE);
            case UUID, TIME -> List.of(IDENTITY, BUCKET);
            case DATE -> List.of(IDENTITY, BUCKET, YEAR, MONTH, DAY);
            case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
                List.of(IDENTITY, BUCKET, YEAR, MONTH, DAY, HOUR);
            case VARIANT, ROW, ARRAY, MAP -> List.of();
        };
    }
}

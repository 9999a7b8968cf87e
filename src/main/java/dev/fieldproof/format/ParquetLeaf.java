package dev.fieldproof.format;

import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.Temporals;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Type.Kind;
import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The Iceberg type that a primitive Parquet field spells, and the way to decode it. */
record ParquetLeaf(Type type, ParquetColumn.Reader reader) {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    static ParquetLeaf of(PrimitiveType field) {
        PrimitiveTypeName physical = field.getPrimitiveTypeName();
        return switch (field.getLogicalTypeAnnotation()) {
            case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal ->
                new ParquetLeaf(Type.decimal(decimal.getPrecision(), decimal.getScale()), (group, i, n) -> {
                    BigInteger unscaled = physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64
                            ? BigInteger.valueOf(integer(physical, group, i, n))
                            : new BigInteger(group.getBinary(i, n).getBytes());
                    return new Value.Exact(new BigDecimal(unscaled, decimal.getScale()));
                });
            case LogicalTypeAnnotation.DateLogicalTypeAnnotation _ ->
                leaf(Kind.DATE, (group, i, n) -> StoredValues.of(Kind.DATE, group.getInteger(i, n)));
            case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time ->
                leaf(
                        Kind.TIME,
                        (group, i, n) -> new Value.TimeOfDay(LocalTime.ofInstant(
                                instant(integer(physical, group, i, n), time.getUnit()), ZoneOffset.UTC)));
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp -> timestamp(timestamp);
            case LogicalTypeAnnotation.StringLogicalTypeAnnotation _,
                    LogicalTypeAnnotation.EnumLogicalTypeAnnotation _,
                    LogicalTypeAnnotation.JsonLogicalTypeAnnotation _ ->
                leaf(
                        Kind.STRING,
                        (group, i, n) -> new Value.Text(group.getBinary(i, n).toStringUsingUTF8()));
            case LogicalTypeAnnotation.UUIDLogicalTypeAnnotation _ ->
                leaf(
                        Kind.UUID,
                        (group, i, n) -> new Value.Uuid(
                                UUIDUtil.convert(group.getBinary(i, n).getBytes())));
            case LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
            when !integer.isSigned() && integer.getBitWidth() == 32 ->
                leaf(Kind.LONG, (group, i, n) -> Value.Exact.of(Integer.toUnsignedLong(group.getInteger(i, n))));
            case null, default -> plain(field);
        };
    }

    private static ParquetLeaf plain(PrimitiveType field) {
        ParquetColumn.Reader bytes =
                (group, i, n) -> Value.Bytes.of(group.getBinary(i, n).getBytes());
        return switch (field.getPrimitiveTypeName()) {
            case BOOLEAN -> leaf(Kind.BOOLEAN, (group, i, n) -> new Value.Bool(group.getBoolean(i, n)));
            case INT32 -> leaf(Kind.INT, (group, i, n) -> Value.Exact.of(group.getInteger(i, n)));
            case INT64 -> leaf(Kind.LONG, (group, i, n) -> Value.Exact.of(group.getLong(i, n)));
            case FLOAT -> leaf(Kind.FLOAT, (group, i, n) -> new Value.Float32(group.getFloat(i, n)));
            case DOUBLE -> leaf(Kind.DOUBLE, (group, i, n) -> new Value.Float64(group.getDouble(i, n)));
            case BINARY -> leaf(Kind.BINARY, bytes);
            case FIXED_LEN_BYTE_ARRAY -> new ParquetLeaf(new Type(Kind.FIXED, field.getTypeLength(), 0), bytes);
            case INT96 ->
                leaf(Kind.TIMESTAMPTZ, (group, i, n) -> {
                    NanoTime time = NanoTime.fromBinary(group.getInt96(i, n));
                    long seconds = Duration.ofDays(time.getJulianDay() - JULIAN_DAY_OF_EPOCH)
                            .toSeconds();
                    return new Value.TimestampTz(Instant.ofEpochSecond(seconds, time.getTimeOfDayNanos()));
                });
        };
    }

    private static ParquetLeaf timestamp(LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
        LogicalTypeAnnotation.TimeUnit unit = timestamp.getUnit();
        boolean nanos = unit == LogicalTypeAnnotation.TimeUnit.NANOS;
        if (timestamp.isAdjustedToUTC()) {
            return leaf(
                    nanos ? Kind.TIMESTAMPTZ_NS : Kind.TIMESTAMPTZ,
                    (group, i, n) -> new Value.TimestampTz(instant(group.getLong(i, n), unit)));
        }
        return leaf(
                nanos ? Kind.TIMESTAMP_NS : Kind.TIMESTAMP,
                (group, i, n) -> new Value.Timestamp(
                        LocalDateTime.ofInstant(instant(group.getLong(i, n), unit), ZoneOffset.UTC)));
    }

    private static Instant instant(long count, LogicalTypeAnnotation.TimeUnit unit) {
        return Temporals.sinceEpoch(
                count,
                switch (unit) {
                    case MILLIS -> 1_000;
                    case MICROS -> 1_000_000;
                    case NANOS -> 1_000_000_000;
                });
    }

    private static long integer(PrimitiveTypeName physical, Group group, int field, int occurrence) {
        return physical == PrimitiveTypeName.INT32
                ? group.getInteger(field, occurrence)
                : group.getLong(field, occurrence);
    }

    private static ParquetLeaf leaf(Kind kind, ParquetColumn.Reader reader) {
        return new ParquetLeaf(Type.of(kind), reader);
    }
}

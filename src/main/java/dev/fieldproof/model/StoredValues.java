package dev.fieldproof.model;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Turns Iceberg's internal forms, such as a date's days and a timestamp's microseconds, into values. */
public final class StoredValues {
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;

    private StoredValues() {}

    public static Value of(Type.Kind kind, @Nullable Object stored) {
        return switch (stored) {
            case null -> Value.NULL;
            case Boolean value -> new Value.Bool(value);
            case Float value -> new Value.Float32(value);
            case Double value -> new Value.Float64(value);
            case BigDecimal value -> new Value.Exact(value);
            case Number value -> counted(kind, value.longValue());
            case UUID value -> new Value.Uuid(value);
            case ByteBuffer value -> Value.Bytes.of(ByteBuffers.toByteArray(value));
            case byte[] value -> Value.Bytes.of(value);
            default -> new Value.Text(stored.toString());
        };
    }

    /** The inverse of {@link #of}, for a value that is neither NULL nor nested. */
    public static Object stored(Type.Kind kind, Value value) {
        long perSecond = kind == Type.Kind.TIMESTAMP_NS || kind == Type.Kind.TIMESTAMPTZ_NS ? NANOS : MICROS;
        return switch (value) {
            case Value.Bool(boolean bool) -> bool;
            case Value.Exact(BigDecimal number) when kind == Type.Kind.INT -> number.intValueExact();
            case Value.Exact(BigDecimal number) when kind == Type.Kind.LONG -> number.longValueExact();
            case Value.Exact(BigDecimal number) -> number;
            case Value.Float32(float number) -> number;
            case Value.Float64(double number) -> number;
            case Value.Text(String text) -> text;
            case Value.Bytes bytes -> ByteBuffer.wrap(bytes.toArray());
            case Value.Uuid(UUID uuid) -> uuid;
            case Value.Day(LocalDate day) -> Math.toIntExact(day.toEpochDay());
            case Value.TimeOfDay(LocalTime time) -> time.toNanoOfDay() / 1_000;
            case Value.Timestamp(LocalDateTime time) -> Temporals.count(time.toInstant(ZoneOffset.UTC), perSecond);
            case Value.TimestampTz(Instant instant) -> Temporals.count(instant, perSecond);
            case Value.Null _, Value.Array _, Value.Struct _, Value.MapValue _ ->
                throw new IllegalArgumentException("Cannot store " + value.show() + " as " + kind);
        };
    }

    private static Value counted(Type.Kind kind, long count) {
        return switch (kind) {
            case DATE -> new Value.Day(LocalDate.ofEpochDay(count));
            case TIME -> new Value.TimeOfDay(LocalTime.ofNanoOfDay(count * 1_000));
            case TIMESTAMP -> local(Temporals.sinceEpoch(count, MICROS));
            case TIMESTAMP_NS -> local(Temporals.sinceEpoch(count, NANOS));
            case TIMESTAMPTZ -> new Value.TimestampTz(Temporals.sinceEpoch(count, MICROS));
            case TIMESTAMPTZ_NS -> new Value.TimestampTz(Temporals.sinceEpoch(count, NANOS));
            default -> Value.Exact.of(count);
        };
    }

    private static Value local(Instant instant) {
        return new Value.Timestamp(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
}

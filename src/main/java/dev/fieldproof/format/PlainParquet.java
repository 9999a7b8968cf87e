package dev.fieldproof.format;

import static com.google.common.base.Preconditions.checkArgument;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.DecimalUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** Writes rows as a tool outside Iceberg would: a Parquet file with names, and no ids unless the columns have them. */
public final class PlainParquet {
    private PlainParquet() {}

    /** @throws IllegalArgumentException if Parquet has no place for a column's type or a value */
    public static byte[] write(List<Column> columns, List<List<Value>> rows) {
        MessageType schema = new MessageType("schema", fields(columns));
        try {
            Path file = Files.createTempFile("fieldproof", ".parquet");
            try {
                try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                        .withConf(new HadoopParquetConfiguration(false))
                        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                        .withType(schema)
                        .build()) {
                    for (List<Value> row : rows) {
                        writer.write(fill(new SimpleGroup(schema), columns, row));
                    }
                }
                return Files.readAllBytes(file);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new EnvironmentException("Cannot write a temporary Parquet file: " + Words.reason(e), e);
        }
    }

    private static List<org.apache.parquet.schema.Type> fields(List<Column> columns) {
        checkArgument(
                columns.stream().map(Column::name).distinct().count() == columns.size(),
                "two columns have the same name");
        return columns.stream()
                .map(column -> field(column, Repetition.OPTIONAL))
                .toList();
    }

    private static org.apache.parquet.schema.Type field(Column column, Repetition repetition) {
        List<Column> children = column.children();
        org.apache.parquet.schema.Type field = switch (column.type().kind()) {
            case STRUCT -> new GroupType(repetition, column.name(), fields(children));
            case LIST ->
                Types.list(repetition)
                        .element(field(children.getFirst(), Repetition.OPTIONAL))
                        .named(column.name());
            case MAP ->
                Types.map(repetition)
                        .key(field(children.getFirst(), Repetition.REQUIRED))
                        .value(field(children.getLast(), Repetition.OPTIONAL))
                        .named(column.name());
            default -> primitive(column, repetition).named(column.name());
        };
        return column.id().isPresent() ? field.withId(column.id().getAsInt()) : field;
    }

    private static Types.PrimitiveBuilder<PrimitiveType> primitive(Column column, Repetition repetition) {
        Type type = column.type();
        Function<PrimitiveTypeName, Types.PrimitiveBuilder<PrimitiveType>> of =
                name -> Types.primitive(name, repetition);
        return switch (type.kind()) {
            case BOOLEAN -> of.apply(PrimitiveTypeName.BOOLEAN);
            case INT -> of.apply(PrimitiveTypeName.INT32);
            case LONG -> of.apply(PrimitiveTypeName.INT64);
            case FLOAT -> of.apply(PrimitiveTypeName.FLOAT);
            case DOUBLE -> of.apply(PrimitiveTypeName.DOUBLE);
            case DECIMAL ->
                of.apply(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(TypeUtil.decimalRequiredBytes(type.precision()))
                        .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case DATE -> of.apply(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIME -> of.apply(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
            case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS ->
                of.apply(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(
                                type.kind() == Type.Kind.TIMESTAMPTZ || type.kind() == Type.Kind.TIMESTAMPTZ_NS,
                                hasNanos(type) ? TimeUnit.NANOS : TimeUnit.MICROS));
            case STRING -> of.apply(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case UUID ->
                of.apply(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(16).as(LogicalTypeAnnotation.uuidType());
            case BINARY -> of.apply(PrimitiveTypeName.BINARY);
            default ->
                throw new IllegalArgumentException("the type of " + column.name()
                        + " has no place in a plain Parquet file; cast it to one that has");
        };
    }

    private static Group fill(Group group, List<Column> columns, List<Value> values) {
        for (int i = 0; i < columns.size(); i++) {
            add(group, i, columns.get(i), values.get(i));
        }
        return group;
    }

    private static void add(Group group, int index, Column column, Value value) {
        Type type = column.type();
        switch (value) {
            case Value.Null _ -> {}
            case Value.Bool(boolean bool) -> group.add(index, bool);
            case Value.Exact(BigDecimal number)
            when type.kind() == Type.Kind.INT -> group.add(index, number.intValueExact());
            case Value.Exact(BigDecimal number)
            when type.kind() == Type.Kind.LONG -> group.add(index, number.longValueExact());
            case Value.Exact(BigDecimal number) -> {
                byte[] bytes = new byte[TypeUtil.decimalRequiredBytes(type.precision())];
                group.add(
                        index,
                        Binary.fromConstantByteArray(DecimalUtil.toReusedFixLengthBytes(
                                type.precision(), type.scale(), number.setScale(type.scale()), bytes)));
            }
            case Value.Float32(float number) -> group.add(index, number);
            case Value.Float64(double number) -> group.add(index, number);
            case Value.Text(String text) -> group.add(index, text);
            case Value.Bytes bytes -> group.add(index, Binary.fromConstantByteArray(bytes.toArray()));
            case Value.Uuid(UUID uuid) -> group.add(index, Binary.fromConstantByteArray(UUIDUtil.convert(uuid)));
            case Value.Day(LocalDate date) -> group.add(index, Math.toIntExact(date.toEpochDay()));
            case Value.TimeOfDay(LocalTime time) -> group.add(index, time.toNanoOfDay() / 1_000);
            case Value.Timestamp(LocalDateTime time) ->
                group.add(index, sinceEpoch(time.toInstant(ZoneOffset.UTC), type));
            case Value.TimestampTz(Instant instant) -> group.add(index, sinceEpoch(instant, type));
            case Value.Struct struct -> fill(group.addGroup(index), column.children(), struct.values());
            case Value.Array(List<Value> elements) -> {
                Group list = group.addGroup(index);
                elements.forEach(element -> fill(list.addGroup(0), column.children(), List.of(element)));
            }
            case Value.MapValue(Map<Value, Value> entries) -> {
                Group map = group.addGroup(index);
                entries.forEach((key, entry) -> fill(map.addGroup(0), column.children(), List.of(key, entry)));
            }
        }
    }

    private static boolean hasNanos(Type type) {
        return type.kind() == Type.Kind.TIMESTAMP_NS || type.kind() == Type.Kind.TIMESTAMPTZ_NS;
    }

    private static long sinceEpoch(Instant instant, Type type) {
        long perSecond = hasNanos(type) ? 1_000_000_000 : 1_000_000;
        return Math.multiplyExact(instant.getEpochSecond(), perSecond)
                + instant.getNano() / (1_000_000_000 / perSecond);
    }
}

package dev.fieldproof.format;

import static com.google.common.base.Preconditions.checkArgument;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.types.TypeUtil;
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
            return ParquetFile.write(schema, rows);
        } catch (ClassCastException e) {
            throw new IllegalArgumentException("a value is finer than its type in Parquet can be");
        } catch (IOException e) {
            throw new EnvironmentException("Cannot write a temporary Parquet file: " + Words.reason(e), e);
        }
    }

    private static List<org.apache.parquet.schema.Type> fields(List<Column> columns) {
        checkArgument(
                columns.stream().map(Column::name).distinct().count() == columns.size(),
                "two columns have the same name");
        return columns.stream()
                .map(column -> field(column, column.required() ? Repetition.REQUIRED : Repetition.OPTIONAL))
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
            case FIXED -> of.apply(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(type.precision());
            case BINARY -> of.apply(PrimitiveTypeName.BINARY);
            default ->
                throw new IllegalArgumentException("the type of " + column.name()
                        + " has no place in a plain Parquet file; cast it to one that has");
        };
    }

    private static boolean hasNanos(Type type) {
        return type.kind() == Type.Kind.TIMESTAMP_NS || type.kind() == Type.Kind.TIMESTAMPTZ_NS;
    }
}

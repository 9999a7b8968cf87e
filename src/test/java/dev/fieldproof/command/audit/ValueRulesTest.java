package dev.fieldproof.command.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.HandmadeFile;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules that hold a file's values to its manifest and its schema. The column under test is x, which is field 4. */
class ValueRulesTest extends AuditFixture {
    private static final int X = 4;
    private static final Types.IntegerType INT = Types.IntegerType.get();
    private static final LocalDateTime NOON = LocalDateTime.of(2026, 3, 1, 12, 0, 0, 123_456_000);
    private static final long NOON_MICROS = NOON.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + 123_456;

    private FileFormat format = FileFormat.PARQUET;
    private Types.NestedField stored;

    @ParameterizedTest
    @EnumSource
    void boundsMustHoldEveryValue(FileFormat format) {
        start(format, INT);
        assertThat(errors(bounded(1, 9, number(1), number(9)))).isEmpty();
        assertThat(errors(bounded(0, 10, number(1), number(9)))).isEmpty();
        assertThat(errors(bounded(1, 8, number(1), number(9)))).containsExactly("stats-differ x");
        assertThat(errors(bounded(2, 9, number(1), number(9)))).containsExactly("stats-differ x");

        start(format, Types.DecimalType.of(25, 2));
        Value price = new Value.Exact(new BigDecimal("-1.50"));
        assertThat(errors(bounded(new BigDecimal("-1.50"), new BigDecimal("1.00"), price)))
                .isEmpty();
        assertThat(errors(bounded(new BigDecimal("-1.49"), new BigDecimal("1.00"), price)))
                .containsExactly("stats-differ x");

        start(format, Types.TimestampType.withoutZone());
        Value noon = new Value.Timestamp(NOON);
        assertThat(errors(bounded(NOON_MICROS, NOON_MICROS, noon))).isEmpty();
        assertThat(errors(bounded(NOON_MICROS / 1000, NOON_MICROS / 1000, noon)))
                .containsExactly("stats-differ x");
    }

    @ParameterizedTest
    @EnumSource
    void textIsOrderedByItsBytesAndMayBeCut(FileFormat format) {
        start(format, Types.StringType.get());
        assertThat(errors(bounded("ware", "warf", new Value.Text("warehouse")))).isEmpty();
        assertThat(errors(bounded("ware", "ware", new Value.Text("warehouse")))).containsExactly("stats-differ x");
        // In UTF-16 the emoji would come first.
        assertThat(errors(bounded("\uFB01", "😀", new Value.Text("\uFB01"), new Value.Text("😀"))))
                .isEmpty();
        ByteBuffer halfACharacter = ByteBuffer.wrap("é".getBytes(UTF_8), 0, 1).slice();
        assertThat(errors(file(new Value.Text("é"))
                        .withMetrics(new Metrics(1L, null, null, null, null, Map.of(X, halfACharacter), null))))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void nanAndNegativeZeroBreakNoBound(FileFormat format) {
        start(format, Types.DoubleType.get());
        assertThat(errors(bounded(0.0, 1.0, real(Double.NaN), real(-0.0), real(1))))
                .isEmpty();
        assertThat(errors(bounded(-1.0, -0.0, real(0.0)))).isEmpty();
        assertThat(errors(bounded(Double.NaN, Double.NaN, real(5)))).isEmpty();
        assertThat(errors(bounded(0.0, 1.0, real(Double.NaN), real(2)))).containsExactly("stats-differ x");
        assertThat(errors(counted(X, 0, 1, real(Double.NaN), real(2)))).isEmpty();
        assertThat(errors(counted(X, 0, 0, real(Double.NaN), real(2)))).containsExactly("stats-differ x");
    }

    @ParameterizedTest
    @EnumSource
    void countsMustLeaveRoomForNullsAndValues(FileFormat format) {
        start(format, INT);
        assertThat(errors(counted(X, 1, -1, number(1), Value.NULL))).isEmpty();
        assertThat(errors(counted(X, 0, -1, number(1), Value.NULL))).containsExactly("stats-differ x");
        assertThat(errors(counted(X, 2, -1, number(1), Value.NULL))).containsExactly("stats-differ x");
    }

    @Test
    void uuidsMayBeBoundedInEitherOrder() {
        start(FileFormat.PARQUET, Types.UUIDType.get());
        UUID low = new UUID(1, 0);
        UUID high = new UUID(-1, 0);
        assertThat(errors(bounded(low, high, new Value.Uuid(low), new Value.Uuid(high))))
                .isEmpty();
        assertThat(errors(bounded(high, low, new Value.Uuid(low), new Value.Uuid(high))))
                .isEmpty();
        assertThat(errors(bounded(low, low, new Value.Uuid(new UUID(2, 0))))).containsExactly("stats-differ x");
    }

    @ParameterizedTest
    @EnumSource
    void boundsKeepTheTypeThatTheyWereWrittenIn(FileFormat format) {
        start(format, Types.FloatType.get());
        table.api().updateSchema().updateColumn("x", Types.DoubleType.get()).commit();
        assertThat(errors(bounded(0.1f, 0.1f, new Value.Float32(0.1f)))).isEmpty();
        assertThat(errors(bounded(0.2f, 0.3f, new Value.Float32(0.1f)))).containsExactly("stats-differ x");
    }

    @ParameterizedTest
    @EnumSource
    void aRequiredFieldIsNullOnlyUnderANullStruct(FileFormat format) {
        start(format, Types.StructType.of(required(5, "y", INT)));
        stored = optional(X, "x", Types.StructType.of(optional(5, "y", INT)));
        Value withoutY = new Value.Struct(List.of("y"), List.of(Value.NULL));
        assertThat(errors(counted(5, 0, -1, new Value.Struct(List.of("y"), List.of(number(1))), Value.NULL)))
                .isEmpty();
        assertThat(errors(file(withoutY))).containsExactly("required-violated x.y");

        stored = optional(X, "x", Types.StructType.of(optional(4_000, "other", INT)));
        assertThat(errors(file(withoutY))).contains("required-violated x.y");
    }

    @ParameterizedTest
    @EnumSource
    void aRequiredElementIsNotMissedInAnEmptyList(FileFormat format) {
        start(format, Types.ListType.ofRequired(5, INT));
        stored = optional(X, "x", Types.ListType.ofOptional(5, INT));
        assertThat(errors(file(new Value.Array(List.of()), Value.NULL))).isEmpty();
        assertThat(errors(file(new Value.Array(List.of(number(1), Value.NULL)))))
                .containsExactly("required-violated x.element");
    }

    @Test
    void aRequiredColumnMayComeFromThePartitionOrADefault() {
        table = s3.newTable(3);
        table.api()
                .updateSchema()
                .addRequiredColumn("filled", INT, Expressions.lit(1))
                .commit();
        table.api().updateSchema().allowIncompatibleChanges().requireColumn("a").commit();
        stored = optional(2, "b", INT);
        assertThat(errors(file(number(1)))).containsExactly("required-violated a");

        table.api().updateSpec().addField("a").commit();
        assertThat(errors(partitioned(7, number(1)))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void rowsMustBelongToTheirPartition(FileFormat format) {
        start(format, Types.TimestampType.withoutZone(), Expressions.day("x"));
        int day = (int) NOON.toLocalDate().toEpochDay();
        Value noon = new Value.Timestamp(NOON);
        assertThat(errors(partitioned(day, noon, new Value.Timestamp(NOON.plusHours(11)))))
                .isEmpty();
        assertThat(errors(partitioned(day, noon, new Value.Timestamp(NOON.plusHours(12)))))
                .containsExactly("partition-differs x");
        assertThat(errors(partitioned(day, noon, Value.NULL))).containsExactly("partition-differs x");
        assertThat(errors(partitioned(null, Value.NULL))).isEmpty();

        start(format, Types.StringType.get(), Expressions.truncate("x", 2));
        assertThat(errors(partitioned("é😀", new Value.Text("é😀z")))).isEmpty();
        assertThat(errors(partitioned("ab", new Value.Text("a")))).containsExactly("partition-differs x");

        start(format, Types.DoubleType.get(), Expressions.ref("x"));
        assertThat(errors(partitioned(Double.NaN, real(Double.NaN)))).isEmpty();
        assertThat(errors(partitioned(0.0, real(-0.0)))).isEmpty();
        assertThat(errors(partitioned(0.0, real(Double.POSITIVE_INFINITY)))).containsExactly("partition-differs x");
    }

    @ParameterizedTest
    @EnumSource
    void aStrayRowBetweenABucketsBoundsIsFound(FileFormat format) {
        start(format, INT, Expressions.bucket("x", 2));
        // Of these, only 3 hashes to the other bucket.
        int bucket = Transforms.<Integer>bucket(2).bind(INT).apply(1);
        assertThat(errors(partitioned(bucket, number(1), number(4)))).isEmpty();
        assertThat(errors(partitioned(bucket, number(1), number(3), number(4)))).containsExactly("partition-differs x");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC"})
    void aLargeFileIsReadOnlyWhenItsFooterIsInDoubt(FileFormat format) {
        start(format, Types.LongType.get());
        assertThat(errors(bounded(0L, Long.MAX_VALUE, noise()))).isEmpty();
        assertThat(s3.requests())
                .filteredOn(request -> request.contains("/data/"))
                .hasSize(1);
        assertThat(errors(bounded(0L, 1L, noise()))).containsExactly("stats-differ x");
    }

    @Test
    void aLargeAvroFileIsLeftToDeepAndSaidToBe() {
        start(FileFormat.AVRO, Types.LongType.get());
        table.append(bounded(0L, 1L, noise()));

        assertThat(run().out()).contains("0 errors", "1 file not verified (--deep reads the rows)");
        assertThat(run("--deep").out()).contains("error[stats-differ] x").doesNotContain("left to");
    }

    @ParameterizedTest
    @EnumSource
    void onlyDeepFindsADamagedPage(FileFormat format) {
        start(format, Types.LongType.get());
        DataFile file = table.append(file(noise()));
        assertThat(run("--deep").code()).isZero();

        byte[] bytes = table.read(file.location());
        Arrays.fill(bytes, bytes.length / 3, 2 * bytes.length / 3, (byte) 0xff);
        Arrays.fill(bytes, format == FileFormat.ORC ? 3 : bytes.length / 3, bytes.length / 3, (byte) 0xff);
        table.write(file.location(), bytes);
        assertThat(run().code()).isZero();
        assertThat(run("--deep").out()).contains("error[file-unreadable]", "its pages cannot be decoded");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC"})
    void splitOffsetsMustNotStartAfterTheFirstRows(FileFormat format) {
        start(format, INT);
        assertThat(errors(file(number(1)).withSplitOffsets(List.of(format == FileFormat.ORC ? 3L : 4L))))
                .isEmpty();
        assertThat(errors(file(number(1)).withSplitOffsets(List.of(90L)))).containsExactly("file-differs");
        // Readers use neither of these.
        assertThat(errors(file(number(1)).withSplitOffsets(List.of(90L, 4L)))).isEmpty();
        assertThat(errors(file(number(1)).withSplitOffsets(List.of(1_000_000L))))
                .isEmpty();
    }

    @Test
    void aBoundOfTheWrongLengthIsNonconforming() {
        start(FileFormat.PARQUET, INT);
        table.append(file(number(1))
                .withMetrics(new Metrics(1L, null, null, null, null, Map.of(X, ByteBuffer.allocate(2)), null)));

        assertThat(found()).contains("nonconforming x").doesNotContain("stats-differ x");
    }

    private void start(FileFormat format, org.apache.iceberg.types.Type type, Term... partitioning) {
        this.format = format;
        table = s3.newTable(2);
        table.api().updateSchema().addColumn("x", type).commit();
        Stream.of(partitioning)
                .forEach(term -> table.api().updateSpec().addField(term).commit());
        stored = table.api().schema().findField("x");
    }

    private DataFiles.Builder file(Value... values) {
        byte[] bytes = HandmadeFile.write(
                format, new Schema(stored), Stream.of(values).map(List::of).toList());
        return table.describe(bytes).withFormat(format.name()).withRecordCount(values.length);
    }

    private DataFiles.Builder bounded(Object lower, Object upper, Value... values) {
        return file(values)
                .withMetrics(new Metrics(
                        (long) values.length,
                        null,
                        null,
                        null,
                        null,
                        Map.of(X, Conversions.toByteBuffer(stored.type(), lower)),
                        Map.of(X, Conversions.toByteBuffer(stored.type(), upper))));
    }

    /** @param nans negative for no count */
    private DataFiles.Builder counted(int id, long nulls, long nans, Value... values) {
        long rows = values.length;
        return file(values)
                .withMetrics(new Metrics(
                        rows, null, Map.of(id, rows), Map.of(id, nulls), nans < 0 ? null : Map.of(id, nans)));
    }

    private DataFiles.Builder partitioned(Object partition, Value... values) {
        PartitionData data = new PartitionData(table.api().spec().partitionType());
        data.set(0, partition);
        return file(values).withPartition(data);
    }

    /** With this as the table's one live file. Those before it stay in the manifests, with status deleted. */
    private List<String> errors(DataFiles.Builder file) {
        table.api()
                .newOverwrite()
                .overwriteByRowFilter(Expressions.alwaysTrue())
                .addFile(file.build())
                .commit();
        TableAudit audit = audit();
        return found(new TableAudit.Damaged(
                "t",
                audit.findings().stream()
                        .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                        .toList()));
    }

    /** More than the first request brings. */
    private static Value[] noise() {
        return new Random(1)
                .longs(30_000, 2, Long.MAX_VALUE)
                .mapToObj(Value.Exact::of)
                .toArray(Value[]::new);
    }

    private static Value number(int number) {
        return StoredValues.of(Type.Kind.INT, number);
    }

    private static Value real(double number) {
        return new Value.Float64(number);
    }
}

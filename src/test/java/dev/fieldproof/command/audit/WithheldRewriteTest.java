package dev.fieldproof.command.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.HandmadeFile;
import dev.fieldproof.testing.HandmadeTable;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each table has a renamed column, whose remedy would be a rewrite. */
class WithheldRewriteTest extends AuditFixture {
    @BeforeEach
    void rename() {
        table = s3.newTable(3);
        table.append(HandmadeTable.ABC);
        table.api().updateSchema().renameColumn("b", "z").commit();
        assertThat(run().out()).containsSubsequence("-- A rewrite stores what Trino reads today", "UPDATE");
    }

    @Test
    void besideAnErrorThatIsIgnored() {
        Map<Integer, ByteBuffer> ten = Map.of(1, Conversions.toByteBuffer(Types.IntegerType.get(), 10));
        table.append(holding("a", Value.Exact.of(99)).withMetrics(new Metrics(1L, null, null, null, null, ten, ten)));
        assertWithheld("stats-differ", "--ignore=stats-differ");
    }

    @Test
    void underAnEqualityDeleteOnAFieldOfAStruct() {
        add(Types.StructType.of(Types.NestedField.optional(1, "serial", Types.IntegerType.get())));
        DataFile keys = table.describe(HandmadeTable.parquet("optional group x = 4 { optional int32 serial = 5; }"))
                .build();
        table.deleteByEquality(keys, 5);
        assertWithheld("nested-equality-key");
    }

    @Test
    void whenAStructHasLostItsLastOldField() {
        add(Types.StructType.of(Types.NestedField.optional(1, "old", Types.IntegerType.get())));
        table.append("optional group x = 4 { optional int32 old = 5; }");
        table.api()
                .updateSchema()
                .addColumn("x", "young", Types.IntegerType.get())
                .deleteColumn("x.old")
                .commit();
        assertWithheld("struct-loses-last-old-field");
    }

    @Test
    void withAVariantTwoStructsDeep() {
        add(Types.StructType.of(Types.NestedField.optional(
                1, "detail", Types.StructType.of(Types.NestedField.optional(2, "payload", Types.VariantType.get())))));
        assertWithheld("variant-after-null-struct");
    }

    @Test
    void withAFloatingPointPartition() {
        add(Types.DoubleType.get());
        table.api().updateSpec().addField("x").commit();
        assertWithheld("infinite-partition-value");
    }

    @Test
    void withTimesBefore1970ThatWouldBeWrittenAsOrc() {
        add(Types.TimestampType.withoutZone());
        table.api().updateProperties().set("write.format.default", "orc").commit();
        table.append(holding("x", new Value.Timestamp(LocalDateTime.parse("2001-01-01T00:00"))));
        assertThat(run().out()).contains("UPDATE");

        table.append(holding("x", new Value.Timestamp(LocalDateTime.parse("1969-12-31T23:59:59.5"))));
        assertWithheld("orc-timestamps-before-1970");
    }

    @Test
    void whenAFileHasOnlySomeIds() {
        table.mapNames();
        table.append("optional int32 a = 1; optional int32 z; optional int32 c;");
        assertWithheld("only some field ids");
    }

    private void add(org.apache.iceberg.types.Type type) {
        table.api().updateSchema().addColumn("x", type).commit();
    }

    private DataFiles.Builder holding(String column, Value value) {
        return table.describe(
                HandmadeFile.write(FileFormat.PARQUET, table.api().schema().select(column), List.of(List.of(value))));
    }

    private void assertWithheld(String reason, String... flags) {
        assertThat(run(flags).out())
                .contains("name-differs")
                .containsSubsequence("no rewrite is offered", reason)
                .doesNotContain("UPDATE", "EXECUTE");
    }
}

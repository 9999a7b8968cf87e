package dev.fieldproof.command.audit;

import static dev.fieldproof.testing.HandmadeTable.ABC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Progress;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.TableName;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditorTest extends AuditFixture {
    private static final byte[] HEALTHY = HandmadeTable.parquet(ABC);

    @Test
    void anEmptyTableHasNoFinding() {
        assertThat(audit())
                .extracting(TableAudit.Audited::dataFiles, TableAudit.Audited::findings)
                .containsExactly(0L, List.of());
    }

    @Test
    void metadataMayBeGzipped() throws IOException {
        table.append(ABC);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(table.read(table.metadataFile()));
        }
        table.write(table.metadataFile(), zipped.toByteArray());
        assertThat(audit().footersRead()).isEqualTo(1);
    }

    @Test
    void eachFooterTakesOneRangedGetAndFilesAreGroupedByShape() {
        appendMany(1100, HEALTHY);
        assertThat(audit().footerCounts().schemas().values()).containsExactly(new FileTotals(1100, 1100));
        assertThat(s3.requests())
                .hasSize(1103)
                .doesNotHaveDuplicates()
                .filteredOn(request -> request.matches("GET .*parquet ranged"))
                .hasSize(1100);
    }

    @Test
    void aLargeFooterTakesASecondRequest() {
        table.append(IntStream.range(0, 2000)
                .mapToObj(i -> "optional int32 column_" + i + ";")
                .collect(joining()));
        assertThat(found()).contains("no-field-ids").doesNotContain("file-unreadable");
        assertThat(s3.requests())
                .filteredOn(request -> request.endsWith("ranged"))
                .hasSize(2);
    }

    @Test
    void aFileThatIsGoneIsMissingOnlyWhileItIsLive() {
        DataFile file = table.append(ABC);
        table.io().deleteFile(file.location());
        assertThat(found()).containsExactly("file-missing");
        table.api().newDelete().deleteFile(file).commit();
        assertThat(found()).isEmpty();
    }

    @Test
    void aManifestMayGiveTheWrongSizeOrRowCount() {
        table.append(table.describe(HEALTHY).withFileSizeInBytes(10));
        table.append(table.describe(HEALTHY).withRecordCount(7));
        table.append(ABC);
        assertThat(found()).containsExactly("file-differs");
        assertThat(audit().findings().getFirst().extent()).isEqualTo(new FileTotals(2, 8));
        assertThat(audit().footersRead()).isEqualTo(3);
    }

    @Test
    void damagedFootersAreUnreadable() {
        byte[] hugeLength = HEALTHY.clone();
        ByteBuffer.wrap(hugeLength).order(ByteOrder.LITTLE_ENDIAN).putInt(HEALTHY.length - 8, Integer.MAX_VALUE);
        // The footer's first field is a list that claims two thousand million elements.
        byte[] hugeList = HexFormat.of().parseHex("50415231" + "150219fcf0ffffff07" + "09000000" + "50415231");
        List.of(new byte[0], Arrays.copyOf(HEALTHY, 40), hugeLength, hugeList)
                .forEach(bytes -> table.append(table.describe(bytes)));
        assertThat(found()).containsExactly("file-unreadable");
        assertThat(audit().findings().getFirst().extent().files()).isEqualTo(4);
    }

    @Test
    void noDamageToOneByteOfAFooterCrashesTheAudit() {
        AppendFiles append = table.api().newAppend();
        for (int i = 0; i < HEALTHY.length; i++) {
            byte[] damaged = HEALTHY.clone();
            damaged[i] = (byte) 0xff;
            append.appendFile(table.describe(damaged).build());
        }
        append.commit();
        assertThat(found()).contains("file-unreadable");
    }

    @Test
    void whatIsEncryptedIsNotInspectedAndNotDamaged() {
        table.append(table.describe("PARE0000PARE".getBytes(UTF_8)));
        table.append(table.describe("AGS1 and so on".getBytes(UTF_8)).withFormat(FileFormat.AVRO));
        table.append(table.describe(new byte[9]).withEncryptionKeyMetadata(ByteBuffer.allocate(1)));
        assertThat(found()).containsExactly("not-inspected");
        assertThat(audit().findings().getFirst().extent().files()).isEqualTo(3);
        assertThat(run().out()).endsWith("1 warning, 0 info; 3 footers not read\n");

        Snapshot last = table.api().currentSnapshot();
        for (String path : List.of(last.allManifests(table.io()).getFirst().path(), last.manifestListLocation())) {
            table.write(path, "AGS1 and so on".getBytes(UTF_8));
            assertThat(found()).containsExactly("not-inspected");
        }
    }

    @Test
    void anEncryptedDeletionVectorIsNotInspectedAndNotInvalid() throws IOException {
        table = s3.newTable(3);
        DeleteFile vector = table.vectorFor(table.append(ABC).location());
        table.write(vector.location(), new byte[(int) vector.fileSizeInBytes()]);
        table.api()
                .newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.api().spec())
                        .copy(vector)
                        .withReferencedDataFile(vector.referencedDataFile())
                        .withContentOffset(vector.contentOffset())
                        .withContentSizeInBytes(vector.contentSizeInBytes())
                        .withEncryptionKeyMetadata(ByteBuffer.allocate(1))
                        .build())
                .commit();

        assertThat(found()).contains("not-inspected").doesNotContain("deletes-invalid");
    }

    @Test
    void aSnapshotThatNamesAKeyIsNotInspected() {
        table.append(ABC);
        rewriteMetadata("\"manifest-list\":", "\"key-id\":\"k\",\"manifest-list\":");
        assertThat(found()).containsExactly("not-inspected");
    }

    @ParameterizedTest
    @EnumSource(
            value = FileFormat.class,
            names = {"ORC", "AVRO"})
    void bytesThatAreNotOfTheirFormatAreUnreadable(FileFormat format) {
        List.of(new byte[0], "ORC".getBytes(UTF_8), HEALTHY)
                .forEach(bytes -> table.append(table.describe(bytes).withFormat(format)));
        assertThat(found()).containsExactly("file-unreadable");
        assertThat(audit().findings().getFirst().extent().files()).isEqualTo(3);
    }

    @Test
    void aStructMayHaveADefault() {
        table = s3.newTable(3);
        table.append(ABC);
        table.api()
                .updateSchema()
                .addColumn(
                        "s",
                        Types.StructType.of(Types.NestedField.optional("x")
                                .withId(1)
                                .ofType(Types.IntegerType.get())
                                .withInitialDefault(Literal.of(7))
                                .build()))
                .commit();
        rewriteMetadata("\"name\":\"s\",", "\"name\":\"s\",\"initial-default\":{},\"write-default\":{\"5\":8},");

        assertThat(found()).isEmpty();
        assertThat(audit().metadata().schema().columns().getLast())
                .extracting(
                        field -> field.initialDefault().show(),
                        field -> field.writeDefault().show())
                .containsExactly("{x: 7}", "{x: 8}");
    }

    @Test
    void filesThatExpireDuringTheAuditAreNoLoss() {
        DataFile old = table.append(ABC);
        Catalog.Lookup stale = new Catalog.Found(table.metadataFile());
        table.api().newDelete().deleteFile(old).commit();
        table.append(ABC);
        table.api().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        assertThat(found(lookAgain(stale, _ -> stale))).containsExactly("file-unreadable");
        assertThat(found(lookAgain(stale, _ -> new Catalog.Found(table.metadataFile()))))
                .isEmpty();
        assertThat(lookAgain(stale, _ -> new Catalog.Absent())).isInstanceOf(TableAudit.Unreachable.class);
    }

    @Test
    void aLossIsFoundOnATableThatNeverStopsChanging() {
        table.io().deleteFile(table.append(ABC).location());
        assertThat(found(lookAgain(new Catalog.Found(table.metadataFile()), _ -> {
                    table.append(ABC);
                    return new Catalog.Found(table.metadataFile());
                })))
                .containsExactly("file-missing");
    }

    @Test
    void aBucketThatIsGoneSaysNothingOfTheTable() {
        s3.refuse(table.append(ABC).location(), 404, "NoSuchBucket");
        assertThat(audit(EVERYTHING))
                .isInstanceOfSatisfying(
                        TableAudit.Unreachable.class,
                        audit -> assertThat(audit.error()).contains("NoSuchBucket"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"format-version\": 9}"})
    void damagedMetadataIsAFinding(String json) {
        table.write(table.metadataFile(), json.getBytes(UTF_8));
        TableAudit audit = audit(EVERYTHING);
        assertThat(found(audit)).containsExactly("file-unreadable");
        assertThat(audit.findings().getFirst().message()).contains(table.metadataFile());
    }

    @Test
    void aManifestThatIsCutShortIsAFindingAndTheOthersAreStillRead() {
        table.append(ABC);
        table.append(ABC);
        String manifest = table.api()
                .currentSnapshot()
                .allManifests(table.io())
                .getFirst()
                .path();
        byte[] whole = table.read(manifest);
        table.write(manifest, Arrays.copyOf(whole, whole.length - 20));
        assertThat(found()).containsExactly("file-unreadable");
        assertThat(audit().footersRead()).isEqualTo(1);
    }

    @Test
    void aManifestListThatIsGoneIsAFinding() {
        table.append(ABC);
        table.io().deleteFile(table.api().currentSnapshot().manifestListLocation());
        assertThat(audit().findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("snap-", "no such file");
    }

    @Test
    void throttlingIsRetried() {
        s3.refuse(table.append(ABC).location(), 503, 2);
        assertThat(found()).isEmpty();
        assertThat(s3.requests())
                .filteredOn(request -> request.endsWith("ranged"))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 500})
    void aRefusalIsNeverAFinding(int status) {
        s3.refuse(table.append(ABC).location(), status, 100);
        assertThat(audit(EVERYTHING))
                .isInstanceOfSatisfying(
                        TableAudit.Unreachable.class,
                        audit -> assertThat(audit.error()).contains("S3 answered " + status));
    }

    @Test
    void aSampleCountsAllFilesAndReachesTheRareOldOne() {
        table.append(ABC);
        table.api().updateSchema().renameColumn("b", "x").commit();
        appendMany(50, HandmadeTable.parquet(ABC.replace(" b ", " x ")));
        TableAudit.Audited audit = (TableAudit.Audited)
                audit(new Auditor.Options("main", OptionalInt.of(3), Set.of(), Set.of(), List.of(), Disclosure.HIDDEN));
        assertThat(List.of(audit.dataFiles(), audit.footersRead())).containsExactly(51L, 3L);
        assertThat(found(audit)).containsExactly("name-differs x");
    }

    @Test
    void anotherBranchHasItsOwnFiles() {
        table.append(ABC);
        table.api()
                .newAppend()
                .appendFile(table.describe(new byte[9]).build())
                .toBranch("staging")
                .commit();
        assertThat(found()).isEmpty();
        assertThat(found(audit(new Auditor.Options(
                        "staging", OptionalInt.empty(), Set.of(), Set.of(), List.of(), Disclosure.HIDDEN))))
                .containsExactly("file-unreadable");
        assertThat(run("--ref=stagin"))
                .returns(2, Finished::code)
                .extracting(Finished::err)
                .asString()
                .contains("did you mean \"staging\"?");
    }

    @Test
    void theTextShowsEachColumnsLife() {
        table.append(ABC);
        table.api().updateSchema().renameColumn("b", "x").deleteColumn("c").commit();
        appendMany(2, HandmadeTable.parquet("optional int32 a = 1; optional int32 x = 2;"));
        assertThat(run().out()
                        .replace(table.metadataFile(), "t")
                        .replace(table.api().location(), "s3://t"))
                .isEqualTo("""
            t
              format version 2, 2 schemas, 2 snapshots, 3 data files, 0 delete files, 3 footers read

              id  in the schemas    in the live files
              1   a int             a int: 3 files, 3 rows
              2   b int -> x int    b int: 1 file, 1 row
                                    x int: 2 files, 2 rows
              3   c int -> dropped  c int: 1 file, 1 row
                                    absent: 2 files, 2 rows

              warning[name-differs] x (1 file, 1 row)
                files hold it as "b", so a reader that goes by name does not find it
                - s3://t/data/2 é+%20.parquet
                remedy:
                  -- A rewrite stores what Trino reads today. Check first that a full scan gives the right rows.
                  -- Pause writers and streaming readers. A later expiry deletes the replaced files, even imported ones.
                  UPDATE <table> SET a = a WHERE "$path" IN ('s3://t/data/2 é+%20.parquet');
                  ALTER TABLE <table> EXECUTE optimize;
              info[dropped-data-remains] c (1 file, 1 row)
                it was dropped, but whoever opens the files can still read its values as "c"
                - s3://t/data/2 é+%20.parquet
                remedy: as above

            1 table: 0 errors, 1 warning, 1 info
            """);
        assertThat(run("--format=markdown").out())
                .contains(
                        "| 2 | `b int` → `x int` | `b int`: 1 file, 1 row<br>`x int`: 2 files, 2 rows |",
                        "| warning | `name-differs` | `x` | 1 file, 1 row | files hold it as");
    }

    private TableAudit lookAgain(Catalog.Lookup first, Catalog catalog) {
        return new Audit(new Auditor(store, EVERYTHING, Optional.empty(), Optional.empty(), Progress.silent()))
                .of(new TableName("lake", "s", "t"), first, catalog);
    }

    private void appendMany(int count, byte[] file) {
        AppendFiles append = table.api().newAppend();
        IntStream.range(0, count)
                .forEach(_ -> append.appendFile(table.describe(file).build()));
        append.commit();
    }
}

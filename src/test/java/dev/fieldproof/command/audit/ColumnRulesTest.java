package dev.fieldproof.command.audit;

import static dev.fieldproof.testing.HandmadeTable.ABC;
import static dev.fieldproof.testing.HandmadeTable.ABC_WITHOUT_IDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.testing.HandmadeTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule has a table that raises it, and a near miss. */
class ColumnRulesTest extends AuditFixture {
    private static final Types.IntegerType INT = Types.IntegerType.get();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aRenameShowsOnlyInFilesWrittenBeforeIt(int formatVersion) {
        table = s3.newTable(formatVersion);
        DataFile old = table.append(ABC);
        assertThat(found()).isEmpty();
        table.api().updateSchema().renameColumn("b", "x").commit();
        table.append(ABC.replace(" b ", " x "));
        assertThat(audit().findings())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("paths", "remedy")
                .containsExactly(new Finding(
                        "name-differs",
                        Finding.Severity.WARNING,
                        Optional.of("x"),
                        OptionalInt.of(2),
                        new FileTotals(1, 1),
                        "files hold it as \"b\", so a reader that goes by name does not find it",
                        List.of(),
                        List.of()));
        table.api().newDelete().deleteFile(old).commit();
        assertThat(found()).isEmpty();
    }

    @Test
    void anEscapedNameDiffersButIsNotForeign() {
        table.api().updateSchema().renameColumn("b", "unit price").commit();
        table.append(ABC.replace(" b ", " unit_x20price "));
        assertThat(found()).containsExactly("name-differs unit price");
    }

    @Test
    void aReAddReusesTheNameAndAnotherAddDoesNot() {
        table.append(ABC);
        table.api().updateSchema().deleteColumn("c").commit();
        assertThat(found()).containsExactly("dropped-data-remains c");
        table.api().updateSchema().addColumn("d", INT).commit();
        assertThat(found()).containsExactly("position-differs d", "dropped-data-remains c");
        table.api().updateSchema().addColumn("c", INT).commit();
        assertThat(found()).containsExactly("name-reused c", "position-differs d", "dropped-data-remains c");
    }

    @Test
    void aColumnThatNoFileHeldLeavesNothingBehind() {
        table.append(ABC);
        table.api().updateSchema().addColumn("d", INT).commit();
        assertThat(found()).isEmpty();
        table.api().updateSchema().deleteColumn("d").commit();
        assertThat(found()).isEmpty();
    }

    @Test
    void aTypeDiffersOnlyInNarrowFiles() {
        table.api().updateSchema().updateColumn("b", Types.LongType.get()).commit();
        table.append(ABC.replace("int32 b", "int64 b"));
        assertThat(found()).isEmpty();
        table.append(ABC);
        assertThat(found()).containsExactly("type-differs b");
    }

    @Test
    void nestedFieldsGoByTheirPathsWhateverTheWrappersAreCalled() {
        table.api()
                .updateSchema()
                .addColumn(
                        "l", Types.ListType.ofOptional(1, Types.StructType.of(Types.NestedField.optional(2, "x", INT))))
                .commit();
        table.append(ABC
                + "optional group l (LIST) = 4 { repeated group bag { optional group item = 5 { optional int32"
                + " x = 6; } } }");
        assertThat(found()).isEmpty();
        table.api().updateSchema().renameColumn("l.element.x", "y").commit();
        assertThat(found()).containsExactly("name-differs l.element.y");
        table.api().updateSchema().deleteColumn("l").commit();
        assertThat(found()).containsExactly("dropped-data-remains l");
    }

    @Test
    void filesWithoutIdsNeedAWholeMapping() {
        table.append(ABC_WITHOUT_IDS);
        assertThat(found()).containsExactly("unmapped a", "unmapped b", "unmapped c", "no-field-ids");
        table.mapNames("not json");
        assertThat(audit().findings().getFirst().message()).contains("malformed");
        table.mapNames("[{\"field-id\":1,\"names\":[\"a\"]},{\"field-id\":3,\"names\":[\"C\"]}]");
        assertThat(found()).containsExactly("unmapped b", "no-field-ids");
        table.mapNames();
        assertThat(found()).containsExactly("no-field-ids");
    }

    @Test
    void aFileMayLackOnlySomeIds() {
        table.mapNames();
        table.append(ABC.replace(" = 3", ""));
        assertThat(found()).containsExactly("no-field-ids");
    }

    @Test
    void theMappingMisdirectsOnlyFilesFromBeforeAReAdd() {
        table.mapNames();
        DataFile old = table.append(ABC_WITHOUT_IDS);
        table.api().updateSchema().deleteColumn("c").commit();
        table.api().updateSchema().addColumn("c", INT).commit();
        assertThat(found()).contains("mapping-misdirects c");
        table.append(ABC_WITHOUT_IDS);
        table.api().newDelete().deleteFile(old).commit();
        assertThat(found()).containsExactly("no-field-ids");
    }

    @Test
    void aSwapMisdirectsTheMappingAndARenameDoesNot() {
        table.mapNames();
        table.append(ABC_WITHOUT_IDS);
        table.api().updateSchema().renameColumn("a", "x").commit();
        assertThat(found()).containsExactly("name-differs x", "no-field-ids");
        table.api().updateSchema().renameColumn("b", "a").commit();
        table.api().updateSchema().renameColumn("x", "b").commit();
        assertThat(found()).contains("mapping-misdirects a", "mapping-misdirects b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        optional int32 z = 4;          | z | above the table's last column id (3)
        optional binary a (UTF8) = 1;  | a | of type string, which cannot be read as int
        optional int64 a = 1;          | a | of type long, which cannot be read as int
        optional int32 b = 1;          | a | a name that the field never had
        """)
    void anotherTablesIdsAreForeign(String footer, String column, String message) {
        table.append(footer);
        assertThat(found())
                .startsWith("foreign-ids " + column)
                .doesNotContain("history-unknown a", "dropped-data-remains z");
        assertThat(audit().findings().getFirst().message()).contains(message);
    }

    @Test
    void reservedIdsAndOtherEncodingsAreNotForeign() {
        table.api()
                .updateSchema()
                .addColumn("s", Types.StringType.get())
                .addColumn("t", Types.TimestampType.withoutZone())
                .commit();
        table.append(ABC + "optional binary s = 4; optional int96 t = 5; optional int64 _row_id = 2147483540;");
        assertThat(found()).isEmpty();
    }

    @Test
    void aNameFromAPrunedSchemaIsUnknownAndNotForeign() {
        table.append(ABC);
        table.api().updateSchema().renameColumn("b", "x").commit();
        table.append(ABC.replace(" b ", " x "));
        table.prune();
        assertThat(found()).containsExactly("name-differs x", "history-unknown x");
    }

    @Test
    void pruningTheNewestSchemaLeavesNoGapAndRaisesNoError() {
        table.api().updateSchema().renameColumn("b", "x").commit();
        table.append(ABC.replace(" b ", " x "));
        table.api().updateSchema().renameColumn("x", "b").commit();
        table.append(ABC);
        table.prune();
        assertThat(audit().metadata().schemas()).hasSize(1);
        assertThat(found()).containsExactly("name-differs b", "history-unknown b");
    }

    @Test
    void pruningThatHidesNoNameIsNoFinding() {
        table.append(ABC);
        table.api().updateSchema().addColumn("d", INT).commit();
        table.append(ABC);
        table.prune();
        assertThat(found()).isEmpty();
    }

    @Test
    void anOldSpecOrSortOrderMayNameADroppedColumn() {
        table.api().updateSpec().addField("b").commit();
        table.api().updateSpec().removeField("b").commit();
        table.api().replaceSortOrder().asc("c").commit();
        table.api().replaceSortOrder().commit();
        assertThat(found()).isEmpty();
        table.api().updateSchema().deleteColumn("b").deleteColumn("c").commit();
        assertThat(found()).containsExactly("dropped-column-in-use b", "dropped-column-in-use c");
    }

    @Test
    void anEqualityDeleteIsPendingAndMayNameADroppedColumn() {
        table.append(ABC);
        DataFile stored =
                table.describe(HandmadeTable.parquet("optional int32 c = 3;")).build();
        table.deleteByEquality(stored, 3);
        assertThat(found()).containsExactly("deletes-pending");
        table.api().updateSchema().deleteColumn("c").commit();
        assertThat(found()).containsExactly("dropped-column-in-use c", "dropped-data-remains c", "deletes-pending");
    }

    @Test
    void everyRuleHasASectionInTheManual() throws IOException {
        assertThat(Files.readAllLines(Path.of("docs/audit.md")))
                .containsAll(Lists.transform(Rules.ruleIds(), id -> "### `" + id + "`"));
    }
}

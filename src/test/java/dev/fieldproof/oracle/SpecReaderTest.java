package dev.fieldproof.oracle;

import static dev.fieldproof.testing.TableSketch.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fieldproof.base.S3Settings;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.Observer;
import dev.fieldproof.testing.TableSketch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecReaderTest {
    private static final String MAPPED = "name_mapping/warehouse_1/mydb/t1/metadata/";

    @Test
    void followsIdsAtEveryDepthWithPromotionsAndDefaults() {
        String written = "1:a:float 2:b 3:l:list 4:l.element:struct 5:l.element.x 6:l.element.y";
        TableSketch table = new TableSketch(written)
                .write(
                        written,
                        List.of(row(
                                0.5f, 2, new Value.Array(row(new Value.Struct(List.of("x", "y"), row(5, 6)), null)))))
                .alter("7:b 1:z:double 8:d:int:9 3:l:list 4:l.element:struct 6:l.element.x 9:l.element.y");

        assertThat(rows(table.observe(), table)).containsExactly("[NULL, 0.5, 9, [{x: 6, y: NULL}, NULL]]");
    }

    @Test
    void deletesApplyOnlyToOlderRows() {
        TableSketch table = new TableSketch("1:a 2:b")
                .write("1:a 2:b", List.of(row(1, 1), row(2, 2), row(3, null)))
                .write("1:a 2:b", List.of(row(4, 4), row(5, 5)))
                .commit(
                        new ContentFile.PositionDeletes(),
                        "2147483546:file_path:string 2147483545:pos:long",
                        List.of(row("f1", 0), row("f2", 0)))
                .commit(new ContentFile.DeletionVector("f2", 1, 1), "1:a", List.of())
                .commit(new ContentFile.EqualityDeletes(List.of(2)), "2:b", List.of(row(Value.NULL)))
                .write("1:a 2:b", List.of(row(6, null)))
                .alter("1:a");

        assertThat(rows(table.observe(), table)).containsExactly("[2]", "[4]", "[6]");
    }

    @Test
    void aPositionDeleteFileIsReadAgainOnlyForTheDataFilesThatItNames() {
        String positions = "2147483546:file_path:string 2147483545:pos:long";
        TableSketch table = new TableSketch("1:a")
                .write("1:a", List.of(row(1), row(2)))
                .write("1:a", List.of(row(3), row(4)))
                .write("1:a", List.of(row(5), row(6)))
                .commit(new ContentFile.PositionDeletes(), positions, List.of(row("f1", 0), row("f3", 1)))
                .commit(new ContentFile.PositionDeletes(), positions, List.of(row("f2", 0)));
        List<String> read = new ArrayList<>();
        Contents counted = new Contents() {
            @Override
            public Stream<List<Value>> rows(ContentFile file) {
                read.add(file.path());
                return table.rows(file);
            }

            @Override
            public Set<Long> deletedPositions(ContentFile file, ContentFile.DeletionVector vector) {
                return table.deletedPositions(file, vector);
            }
        };

        assertThat(rows(table.observe(), counted)).containsExactly("[2]", "[4]", "[5]");
        assertThat(read).containsExactly("f4", "f5", "f1", "f5", "f2", "f4", "f3");
    }

    @ParameterizedTest
    @CsvSource({"v3, 0", "v3.1, 10000", "v5, 0", "v7, 10000"})
    void publicTableWithANameMapping(String version, int nulls) {
        assertThat(publicRows(MAPPED + version))
                .hasSize(10_000)
                .filteredOn(row -> row.endsWith(", NULL]"))
                .hasSize(nulls);
    }

    @Test
    void publicTableWhoseFilesLackThePartitionColumns() {
        assertThat(publicRows("hive_partitioned_table/metadata/v4"))
                .hasSize(6)
                .allMatch(row -> row.matches("\\[2024-01-0\\d, \\d+, \"\\w+\"]"));
    }

    @Test
    void publicTableWithEqualityDeletes() {
        assertThat(publicRows("equality_delete_extra_column/warehouse/ns/t/metadata/vfinal"))
                .containsExactly("[1, \"a\"]", "[3, \"c\"]");
    }

    @Test
    void publicTableWithDefaults() {
        assertThat(
                        publicRows(
                                "add_columns_with_defaults/default.db/add_columns_with_defaults/metadata/00003-3f1801a5-7dfb-4072-b14a-39cd12f9279b"))
                .hasSize(3)
                .filteredOn(row -> row.contains("true, 342342, -9223372036854775808, 0.34234, 0.342343242342342"))
                .hasSize(2);
    }

    private static List<String> publicRows(String file) {
        String folder = System.getProperty("fieldproof.publicTables", "");
        assumeTrue(!folder.isBlank(), "skipped: -Dfieldproof.publicTables does not name the public tables' folder");
        S3Settings unused = new S3Settings(Optional.empty(), "us-east-1", Optional.empty(), Optional.empty());
        ObjectStore store = new ObjectStore(unused, Path.of(folder));
        Observer observer = new Observer(store);
        return rows(
                observer.observe(new TableName("lake", "public", "t"), "data/persistent/" + file + ".metadata.json"),
                observer.contents());
    }

    private static List<String> rows(Observation table, Contents contents) {
        SpecReader reader = new SpecReader(table.metadata(), table.metadata().nameMapping(), table.files(), contents);
        return table.dataFiles().stream()
                .flatMap(file -> reader.read(table.schema(), file))
                .map(row -> Value.show(row.values()))
                .toList();
    }
}

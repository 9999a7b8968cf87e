package dev.fieldproof.command.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.HandmadeTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeletionVectorsTest extends AuditFixture {
    private DataFile data;
    private DeleteFile vector;

    @BeforeEach
    void write() throws IOException {
        table = s3.newTable(3);
        data = table.append(HandmadeTable.ABC);
        vector = table.vectorFor(data.location());
    }

    @Test
    void aSoundVectorIsOnlyPending() {
        assertThat(committed(entry())).containsExactly("deletes-pending");
    }

    @Test
    void aChangedByteFailsTheChecksum() {
        byte[] bytes = table.read(vector.location());
        bytes[(int) (vector.contentOffset() + vector.contentSizeInBytes() - 5)] ^= 1;
        table.write(vector.location(), bytes);
        assertThat(committed(entry())).containsExactly("deletes-invalid", "deletes-pending");
        assertThat(run().out()).doesNotContain("EXECUTE");
    }

    @Test
    void theCountMustBeTheEntrys() {
        assertThat(committed(entry().withRecordCount(2))).contains("deletes-invalid");
    }

    @Test
    void theEntryMustPointInsideTheFile() {
        assertThat(committed(entry().withContentOffset(vector.fileSizeInBytes())))
                .contains("deletes-invalid");
    }

    @Test
    void theFooterMustNameTheSameDataFile() {
        String other = table.append(HandmadeTable.ABC).location();
        assertThat(committed(entry().withReferencedDataFile(other))).contains("deletes-invalid");
    }

    @Test
    void theSizeMustBeTheEntrys() {
        assertThat(committed(entry().withFileSizeInBytes(vector.fileSizeInBytes() + 1)))
                .containsExactly("file-differs", "deletes-pending");
    }

    @Test
    void aVectorWithNoContainerIsNonconforming() {
        int start = Math.toIntExact(vector.contentOffset());
        byte[] bare = Arrays.copyOfRange(
                table.read(vector.location()), start, start + Math.toIntExact(vector.contentSizeInBytes()));
        table.write(vector.location(), bare);
        assertThat(committed(entry().withContentOffset(0).withFileSizeInBytes(bare.length)))
                .containsExactly("nonconforming", "deletes-pending");
    }

    @Test
    void aDataFileMayHaveOnlyOne() {
        committed(entry());
        String copy = vector.location() + ".copy.puffin";
        table.write(copy, table.read(vector.location()));
        DeleteFile second = entry().withPath(copy).build();
        table.api()
                .newRowDelta()
                .validateFromSnapshot(table.api().currentSnapshot().snapshotId())
                .addDeletes(second)
                .commit();
        assertThat(found()).containsExactly("deletes-invalid", "deletes-pending");
    }

    private FileMetadata.Builder entry() {
        return FileMetadata.deleteFileBuilder(table.api().spec())
                .copy(vector)
                .withReferencedDataFile(data.location())
                .withContentOffset(vector.contentOffset())
                .withContentSizeInBytes(vector.contentSizeInBytes());
    }

    private List<String> committed(FileMetadata.Builder entry) {
        table.api().newRowDelta().addDeletes(entry.build()).commit();
        return found();
    }
}

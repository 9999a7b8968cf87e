package dev.fieldproof.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import org.junit.jupiter.api.Test;

class ObserverTest {
    @Test
    void fetchesNoMetadataManifestOrFooterTwice() throws Exception {
        try (MemoryS3 s3 = new MemoryS3()) {
            ObjectStore store = new ObjectStore(s3.settings());
            HandmadeTable table = s3.newTable(2);
            Observer observer = new Observer(store);
            for (int files = 1; files <= 4; files++) {
                table.append(HandmadeTable.ABC);
                Observation seen =
                        observer.recheck(observer.observe(new TableName("c", "s", "t"), table.metadataFile()));
                assertThat(seen.dataFiles())
                        .hasSize(files)
                        .allMatch(file -> file.footer().isPresent());
            }
            assertThat(observer.everyPath(table.metadataFile())).anyMatch(path -> path.endsWith(".parquet"));
            // For each commit: its metadata file, its manifest list, its manifest and its data file's footer.
            assertThat(s3.requests().stream().filter(request -> request.startsWith("GET")))
                    .hasSize(16)
                    .doesNotHaveDuplicates();
        }
    }
}

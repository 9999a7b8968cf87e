package dev.fieldproof.storage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Decodes whole files, with no filter and no projection, and keeps the latest for the next check. */
final class RowReader implements Contents {
    private static final long CACHED_ROWS = 200_000;

    private final ObjectStore store;
    private final Cache<String, List<List<Value>>> cache = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_ROWS)
            .<String, List<List<Value>>>weigher((_, rows) -> rows.size() + 1)
            .build();

    RowReader(ObjectStore store) {
        this.store = store;
    }

    @Override
    public List<List<Value>> rows(ContentFile file) {
        List<List<Value>> rows = cache.getIfPresent(file.path());
        if (rows == null) {
            byte[] bytes =
                    store.read(file.path()).orElseThrow(() -> new DamagedFileException(file.path(), "no such file"));
            rows = StoredTable.decoding(file.path(), () -> decode(bytes));
            cache.put(file.path(), rows);
        }
        return rows;
    }

    @Override
    public Set<Long> deletedPositions(ContentFile file, ContentFile.DeletionVector vector) {
        ObjectStore.Slice blob = store.slice(file.path(), vector.offset(), vector.length())
                .orElseThrow(() -> new DamagedFileException(file.path(), "no such file"));
        return StoredTable.decoding(file.path(), () -> {
            Set<Long> positions = new HashSet<>();
            PositionDeleteIndex.deserialize(
                            blob.bytes().array(),
                            FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                                    .ofPositionDeletes()
                                    .withFormat(FileFormat.PUFFIN)
                                    .withPath(file.path())
                                    .withFileSizeInBytes(file.size())
                                    .withRecordCount(file.rows())
                                    .withReferencedDataFile(vector.dataFile())
                                    .withContentOffset(vector.offset())
                                    .withContentSizeInBytes(vector.length())
                                    .build())
                    .forEach(positions::add);
            return positions;
        });
    }

    /** Drops what was read of an object that has since been overwritten. */
    void forget(String path) {
        cache.invalidate(path);
    }

    private static List<List<Value>> decode(byte[] bytes) throws IOException {
        // Without "false", Hadoop would parse its default XML files, of which nothing is needed.
        ParquetReadOptions options = ParquetReadOptions.builder(new HadoopParquetConfiguration(false))
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new BytesInputFile(bytes), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<ParquetColumn> columns = ParquetColumn.of(schema);
            List<List<Value>> rows = new ArrayList<>();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long i = 0; i < pages.getRowCount(); i++) {
                    rows.add(ParquetColumn.readAll(columns, records.read()));
                }
            }
            return List.copyOf(rows);
        }
    }
}

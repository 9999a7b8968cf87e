package dev.fieldproof.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

final class ParquetFile implements FormatReader {
    private static final int MAX_FOOTER = 32 << 20;
    /** The footer's length and the magic number. */
    private static final int TRAILER = 8;

    private static final LoadingCache<List<SchemaElement>, List<Column>> COLUMNS =
            CacheBuilder.newBuilder().softValues().build(CacheLoader.from(ParquetFile::columns));

    private final FormatReader.RangedFile file;
    private final FileMetaData footer;

    ParquetFile(FormatReader.RangedFile file) throws IOException {
        long end = file.size() - TRAILER;
        byte[] trailer = end < 0 ? new byte[TRAILER] : file.read(end, TRAILER);
        String magic = new String(trailer, 4, 4, UTF_8);
        if (magic.equals("PARE")) {
            throw new FormatReader.EncryptedFileException();
        }
        if (!magic.equals("PAR1")) {
            throw new DamagedFileException(file.path(), "it does not end as a Parquet file does");
        }
        int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length <= 0 || length > MAX_FOOTER || length > end) {
            throw new DamagedFileException(
                    file.path(), "its footer claims a length of " + Integer.toUnsignedString(length) + " bytes");
        }
        this.file = file;
        // With the message's size known, Thrift refuses a list or string that claims to be longer.
        this.footer = Util.readFileMetaData(new ByteArrayInputStream(file.read(end - length, length)), length);
    }

    @Override
    public List<Column> columns() {
        return COLUMNS.getUnchecked(footer.schema);
    }

    @Override
    public long rowCount() {
        return footer.getNum_rows();
    }

    @Override
    public List<List<Value>> rows() throws IOException {
        // Without "false", Hadoop would parse its default XML files, of which nothing is needed.
        ParquetReadOptions options = ParquetReadOptions.builder(new HadoopParquetConfiguration(false))
                .build();
        InMemoryInputFile whole = new InMemoryInputFile(file.read(0, Math.toIntExact(file.size())));
        try (ParquetFileReader reader = ParquetFileReader.open(new BytesInputFile(whole), options)) {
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

    private static List<Column> columns(List<SchemaElement> schema) {
        try {
            FileMetaData bare = new FileMetaData(1, schema, 0, List.of());
            ParquetMetadata parsed = new ParquetMetadataConverter().fromParquetMetadata(bare);
            return List.copyOf(
                    Lists.transform(ParquetColumn.of(parsed.getFileMetaData().getSchema()), ParquetColumn::column));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

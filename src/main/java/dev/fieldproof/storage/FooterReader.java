package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Inspection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;

/** Reads a Parquet footer with one ranged GET, or two when it is large. Safe to share between threads. */
final class FooterReader {
    private static final int FIRST_READ = 64 << 10;
    private static final int MAX_FOOTER = 32 << 20;
    /** The footer's length and the magic number. */
    private static final int TRAILER = 8;

    private final ObjectStore store;
    private final Map<List<SchemaElement>, List<Column>> columnsBySchema = new ConcurrentHashMap<>();

    FooterReader(ObjectStore store) {
        this.store = store;
    }

    Inspection inspect(ContentFile file) {
        if (!file.isParquet()) {
            return store.version(file.path())
                    .<Inspection>map(version -> new Inspection.NotInspected(file.format(), version.etag()))
                    .orElseGet(Inspection.Missing::new);
        }
        return inspect(file.path(), FIRST_READ);
    }

    private Inspection inspect(String path, int wanted) {
        Optional<ObjectStore.Slice> found = store.tail(path, wanted);
        if (found.isEmpty()) {
            return new Inspection.Missing();
        }
        ObjectStore.Version version = found.get().version();
        ByteBuffer tail = found.get().bytes().order(ByteOrder.LITTLE_ENDIAN);
        int end = tail.limit() - TRAILER;
        String magic = end < 0 ? "" : UTF_8.decode(tail.slice(end + 4, 4)).toString();
        if (magic.equals("PARE")) {
            return new Inspection.NotInspected("encrypted", version.etag());
        }
        if (!magic.equals("PAR1")) {
            return new Inspection.Unreadable("it does not end as a Parquet file does");
        }
        int length = tail.getInt(end);
        if (length <= 0 || length > MAX_FOOTER || length > version.size() - TRAILER) {
            return new Inspection.Unreadable(
                    "its footer claims a length of " + Integer.toUnsignedString(length) + " bytes");
        }
        if (length > end) {
            return length + TRAILER > wanted
                    ? inspect(path, length + TRAILER)
                    : new Inspection.Unreadable("the store returned only part of its footer");
        }
        byte[] footer = new byte[length];
        tail.get(end - length, footer);
        return decode(footer, version);
    }

    private Inspection decode(byte[] footer, ObjectStore.Version version) {
        try {
            // With the message's size known, Thrift refuses a list or string that claims to be longer.
            FileMetaData file = Util.readFileMetaData(new ByteArrayInputStream(footer), footer.length);
            List<Column> columns = columnsBySchema.computeIfAbsent(file.getSchema(), FooterReader::columns);
            return new Inspection.Footer(columns, file.getNum_rows(), version.size(), version.etag());
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return new Inspection.Unreadable("its footer cannot be decoded (" + Words.reason(e) + ")");
        }
    }

    private static List<Column> columns(List<SchemaElement> schema) {
        try {
            FileMetaData bare = new FileMetaData(1, schema, 0, List.of());
            return List.copyOf(
                    ParquetColumn.of(new ParquetMetadataConverter()
                                    .fromParquetMetadata(bare)
                                    .getFileMetaData()
                                    .getSchema())
                            .stream()
                            .map(ParquetColumn::column)
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

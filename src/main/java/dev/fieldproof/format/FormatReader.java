package dev.fieldproof.format;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.Value;
import java.io.IOException;
import java.util.List;

/** One file, whose footer has been read. */
public interface FormatReader {

    /** The file may be sound, but cannot be read without its key. */
    final class EncryptedFileException extends IOException {
        EncryptedFileException() {
            super("it is encrypted");
        }
    }

    /** A file of which any range can be fetched. */
    interface RangedFile {
        String path();

        long size();

        /** Exactly these bytes, which must lie inside the file. */
        byte[] read(long offset, int length);
    }

    List<Column> columns();

    long rowCount();

    /** Each row has a value for every column. */
    List<List<Value>> rows() throws IOException;
}

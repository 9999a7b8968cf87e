package dev.fieldproof.storage;

import java.io.IOException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A Parquet file that is already in memory. */
final class BytesInputFile implements InputFile {
    private final InMemoryInputFile file;

    BytesInputFile(byte[] bytes) {
        this.file = new InMemoryInputFile(bytes);
    }

    @Override
    public long getLength() {
        return file.getLength();
    }

    @Override
    public SeekableInputStream newStream() {
        org.apache.iceberg.io.SeekableInputStream stream = file.newStream();
        return new DelegatingSeekableInputStream(stream) {
            @Override
            public long getPos() throws IOException {
                return stream.getPos();
            }

            @Override
            public void seek(long position) throws IOException {
                stream.seek(position);
            }
        };
    }
}

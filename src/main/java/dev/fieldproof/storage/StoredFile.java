package dev.fieldproof.storage;

import dev.fieldproof.format.FormatReader;
import dev.fieldproof.model.DamagedFileException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** An object in the store, and the part of it that the first request brought. */
record StoredFile(ObjectStore store, String path, ObjectStore.Version version, long start, ByteBuffer fetched)
        implements FormatReader.RangedFile {
    private static final int FIRST_READ = 64 << 10;

    /** Fetches enough to hold most footers. */
    static Optional<StoredFile> open(ObjectStore store, String path) {
        return store.tail(path, FIRST_READ).map(tail -> {
            long start = tail.version().size() - tail.bytes().limit();
            return new StoredFile(store, path, tail.version(), start, tail.bytes());
        });
    }

    static StoredFile whole(ObjectStore store, String path) {
        byte[] bytes = store.read(path).orElseThrow(() -> new DamagedFileException(path, "no such file"));
        return new StoredFile(
                store, path, new ObjectStore.Version(bytes.length, Optional.empty()), 0, ByteBuffer.wrap(bytes));
    }

    @Override
    public long size() {
        return version.size();
    }

    @Override
    public byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        if (offset >= start && offset + length <= start + fetched.limit()) {
            fetched.get((int) (offset - start), bytes);
        } else {
            store.slice(path, offset, length)
                    .orElseThrow(() -> new DamagedFileException(path, "no such file"))
                    .bytes()
                    .get(bytes);
        }
        return bytes;
    }
}

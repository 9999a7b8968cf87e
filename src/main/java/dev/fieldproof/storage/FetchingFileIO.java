package dev.fieldproof.storage;

import dev.fieldproof.table.DamagedFileException;
import java.util.Map;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg each manifest from one request, whatever length a manifest list claims for it. It cannot write. */
final class FetchingFileIO implements FileIO {
    private final transient ObjectStore store;

    FetchingFileIO(ObjectStore store) {
        this.store = store;
    }

    @Override
    public InputFile newInputFile(String path) {
        byte[] bytes = store.read(path).orElseThrow(() -> new DamagedFileException(path, "no such file"));
        AvroFraming.check(path, bytes);
        return new InMemoryInputFile(path, bytes);
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw new UnsupportedOperationException("Cannot write " + path + ": tables are only read");
    }

    @Override
    public void deleteFile(String path) {
        throw new UnsupportedOperationException("Cannot delete " + path + ": tables are only read");
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }
}

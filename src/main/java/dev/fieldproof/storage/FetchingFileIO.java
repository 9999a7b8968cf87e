package dev.fieldproof.storage;

import dev.fieldproof.table.DamagedFileException;
import java.util.Map;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg each file from one request, whatever length a manifest list claims for it. It cannot write. */
final class FetchingFileIO implements FileIO {
    private final transient ObjectStore store;

    FetchingFileIO(ObjectStore store) {
        this.store = store;
    }

    @Override
    public InputFile newInputFile(String path) {
        return new InMemoryInputFile(
                path, store.read(path).orElseThrow(() -> new DamagedFileException(path, "no such file")));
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

package dev.fieldproof.storage;

import dev.fieldproof.model.DamagedFileException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg each manifest from one request, whatever length a manifest list claims for it. It cannot write. */
final class FetchingFileIO implements FileIO {
    private static final Pattern EQUALITY_IDS = Pattern.compile("\\{[^{}]*\"element-id\": *136\\b[^{}]*}");

    private final transient ObjectStore store;

    FetchingFileIO(ObjectStore store) {
        this.store = store;
    }

    @Override
    public InputFile newInputFile(String path) {
        byte[] bytes = store.read(path).orElseThrow(() -> new DamagedFileException(path, "no such file"));
        narrowEqualityIds(bytes, AvroFraming.check(path, bytes));
        return new InMemoryInputFile(path, bytes);
    }

    /** Some writers declare {@code equality_ids} as longs, on which Iceberg fails. Avro encodes both types alike. */
    private static void narrowEqualityIds(byte[] manifest, int headerLength) {
        Matcher list = EQUALITY_IDS.matcher(new String(manifest, 0, headerLength, StandardCharsets.ISO_8859_1));
        if (list.find()) {
            byte[] narrowed = list.group().replace("\"long\"", "\"int\" ").getBytes(StandardCharsets.ISO_8859_1);
            System.arraycopy(narrowed, 0, manifest, list.start(), narrowed.length);
        }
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

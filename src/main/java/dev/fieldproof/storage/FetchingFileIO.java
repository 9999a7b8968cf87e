package dev.fieldproof.storage;

import dev.fieldproof.format.AvroFraming;
import dev.fieldproof.format.RangedFile;
import dev.fieldproof.model.DamagedFileException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;

/** Gives Iceberg each manifest from one request, whatever length a manifest list claims for it. */
final class FetchingFileIO extends InMemoryFileIO {
    private static final Pattern EQUALITY_IDS = Pattern.compile("\\{[^{}]*\"element-id\": *136\\b[^{}]*}");

    private final transient ObjectStore store;
    private final transient Consumer<StoredTable.Nonconformity> nonconformities;

    FetchingFileIO(ObjectStore store, Consumer<StoredTable.Nonconformity> nonconformities) {
        this.store = store;
        this.nonconformities = nonconformities;
    }

    @Override
    public InputFile newInputFile(String path) {
        byte[] bytes = store.read(path).orElseThrow(() -> new DamagedFileException(path, "no such file"));
        narrowEqualityIds(path, bytes, (int)
                AvroFraming.of(RangedFile.of(path, bytes), bytes.length).headerLength());
        return new InMemoryInputFile(path, bytes);
    }

    /** Some writers declare {@code equality_ids} as longs, on which Iceberg fails. Avro encodes both types alike. */
    private void narrowEqualityIds(String path, byte[] manifest, int headerLength) {
        Matcher list = EQUALITY_IDS.matcher(new String(manifest, 0, headerLength, StandardCharsets.ISO_8859_1));
        if (list.find() && list.group().contains("\"long\"")) {
            nonconformities.accept(
                    new StoredTable.Nonconformity(path, StoredTable.Nonconformity.Kind.LONG_EQUALITY_IDS));
            byte[] narrowed = list.group().replace("\"long\"", "\"int\" ").getBytes(StandardCharsets.ISO_8859_1);
            System.arraycopy(narrowed, 0, manifest, list.start(), narrowed.length);
        }
    }
}

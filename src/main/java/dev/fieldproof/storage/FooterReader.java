package dev.fieldproof.storage;

import dev.fieldproof.format.FileFormat;
import dev.fieldproof.format.FormatReader;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Inspection;
import java.io.IOException;
import java.util.Optional;

/** Reads a footer with one ranged GET, or two when it is large. Safe to share between threads. */
record FooterReader(ObjectStore store) {

    Inspection inspect(ContentFile file) {
        Optional<FileFormat> format = FileFormat.named(file.format());
        if (format.isEmpty()) {
            return store.version(file.path())
                    .<Inspection>map(version -> new Inspection.NotInspected(file.format(), version.etag()))
                    .orElseGet(Inspection.Missing::new);
        }
        try {
            return StoredFile.open(store, file.path())
                    .map(stored -> StoredTable.decoding(file.path(), () -> footer(format.get(), stored)))
                    .orElseGet(Inspection.Missing::new);
        } catch (DamagedFileException e) {
            return new Inspection.Unreadable(
                    e.getCause() == null ? e.reason() : "its footer cannot be decoded (" + e.reason() + ")");
        }
    }

    private static Inspection footer(FileFormat format, StoredFile file) throws IOException {
        try {
            FormatReader reader = format.open(file);
            return new Inspection.Footer(
                    reader.columns(),
                    reader.rowCount(),
                    file.size(),
                    file.version().etag());
        } catch (FormatReader.EncryptedFileException _) {
            return new Inspection.NotInspected("encrypted", file.version().etag());
        }
    }
}

package dev.fieldproof.format;

import dev.fieldproof.base.Words;
import java.io.IOException;
import java.util.Optional;

/** The formats that can be read. */
public enum FileFormat {
    PARQUET;

    /** @param name a manifest's, in lower case */
    public static Optional<FileFormat> named(String name) {
        return Words.constant(FileFormat.class, name);
    }

    public FormatReader open(FormatReader.RangedFile file) throws IOException {
        return switch (this) {
            case PARQUET -> new ParquetFile(file);
        };
    }
}

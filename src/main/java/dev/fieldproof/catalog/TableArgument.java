package dev.fieldproof.catalog;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.storage.ObjectStore;
import java.io.File;
import java.util.List;
import java.util.Optional;

/** What a {@code TABLE} on the command line stands for. */
public sealed interface TableArgument {
    record MetadataFile(String path) implements TableArgument {
        /** A path that was mistyped is the user's mistake, not a finding on a table. */
        public String requireIn(ObjectStore store) {
            if (!store.isFile(path)) {
                throw new UsageException(
                        "Cannot find the metadata file " + path + ": give a file such as metadata/v3.metadata.json");
            }
            return path;
        }
    }

    /** @param catalog empty for the target's own */
    record Named(Optional<String> catalog, String schema, String table) implements TableArgument {}

    record WholeSchema(Optional<String> catalog, String schema) implements TableArgument {}

    static TableArgument parse(String text) {
        if (text.matches("(?s)(s3[an]?|file):.*|[^\"]*/[^\"]*|.*\\.metadata\\.json(\\.gz)?")
                || (text.endsWith(".json") && new File(text).isFile())) {
            return new MetadataFile(text);
        }
        List<String> names = FieldPath.parse(text).map(FieldPath::names).orElse(List.of());
        if (names.size() != 2 && names.size() != 3) {
            throw new UsageException("Cannot use " + Words.quoted(text)
                    + " as a table: write schema.table, catalog.schema.table, schema.* or the path of a metadata file");
        }
        Optional<String> catalog = names.size() == 3 ? Optional.of(names.getFirst()) : Optional.empty();
        String schema = names.get(names.size() - 2);
        return text.endsWith(".*") ? new WholeSchema(catalog, schema) : new Named(catalog, schema, names.getLast());
    }
}

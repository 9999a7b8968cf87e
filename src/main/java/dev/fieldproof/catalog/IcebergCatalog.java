package dev.fieldproof.catalog;

import dev.fieldproof.model.TableName;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.sqlite.SQLiteConfig;

/**
 * The local stack's catalog, read from its SQLite file. A row comes in a fraction of a millisecond, where Trino takes
 * longer to name a table's metadata file than to change a column. Safe to share between threads.
 */
public final class IcebergCatalog implements AutoCloseable {
    private static final String QUERY = """
        SELECT metadata_location FROM iceberg_tables
        WHERE catalog_name = ? AND table_namespace = ? AND table_name = ? AND iceberg_type = 'TABLE'""";

    private final Connection connection;

    private IcebergCatalog(Connection connection) {
        this.connection = connection;
    }

    /** Empty if the file cannot be opened, as where SQLite's native library cannot be unpacked. */
    public static Optional<IcebergCatalog> open(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try {
            return Optional.of(new IcebergCatalog(config.createConnection("jdbc:sqlite:" + file.toUri())));
        } catch (SQLException | LinkageError leftToTrino) {
            return Optional.empty();
        }
    }

    /** The metadata file of the table's last commit. Empty does not prove that there is no such table. */
    public synchronized Optional<String> metadataFile(TableName table) {
        try (PreparedStatement query = connection.prepareStatement(QUERY)) {
            query.setString(1, table.catalog());
            query.setString(2, table.schema());
            query.setString(3, table.table());
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? Optional.ofNullable(row.getString(1)) : Optional.empty();
            }
        } catch (SQLException leftToTrino) {
            return Optional.empty();
        }
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException _) {
            // Nothing was written, so nothing can be lost.
        }
    }
}

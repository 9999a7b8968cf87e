package dev.fieldproof.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The main class of the Trino child. It is copied to that class path alone, so it may use only the JDK. */
final class TrinoMain {
    private TrinoMain() {}

    /** Takes Trino's version and, for a catalog that needs its tables made, a JDBC URL and a file of SQL. */
    static void main(String[] arguments) throws IOException, ReflectiveOperationException, SQLException {
        if (arguments.length > 1) {
            try (Connection connection = DriverManager.getConnection(arguments[1]);
                    Statement statement = connection.createStatement()) {
                statement.executeUpdate(Files.readString(Path.of(arguments[2])));
            }
        }

        // A stack's data is thrown away with it, so there is nothing for Trino's own slow stop to save.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0)));
        Class<?> server = Class.forName("io.trino.server.Server");
        server.getMethod("start", String.class).invoke(server.getConstructor().newInstance(), arguments[0]);
    }
}

package dev.fieldproof.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Endpoint;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** Assertions that the stack's tests share. */
final class Checks {
    private Checks() {}

    static void assertServesTablesAndViews(Endpoint endpoint) throws SQLException {
        String schema = "lake.stack_" + Host.randomHex(4);
        try (Connection connection = connect(endpoint);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
            statement.execute("CREATE TABLE " + schema + ".t AS SELECT 41 AS a");
            statement.execute("CREATE VIEW " + schema + ".v AS SELECT a + 1 AS b FROM " + schema + ".t");
            assertThat(value(endpoint, "SELECT b FROM " + schema + ".v")).isEqualTo("42");
            statement.execute("DROP VIEW " + schema + ".v");
            statement.execute("DROP TABLE " + schema + ".t");
            statement.execute("DROP SCHEMA " + schema);
        }
    }

    static String value(Endpoint endpoint, String sql) throws SQLException {
        try (Connection connection = connect(endpoint);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }

    static void assertAllEnd(List<ProcessHandle> processes) throws InterruptedException {
        assertThat(processes).isNotEmpty();
        ReadinessCheck ended = () -> {
            // A process that has ended but is not yet reaped still counts as alive, but has no command.
            if (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
                throw new IOException("still running: " + processes);
            }
        };
        assertThat(ended.poll(() -> true)).isEmpty();
    }

    /** The processes below {@code parent} whose command line holds all the parts. */
    static List<ProcessHandle> descendants(ProcessHandle parent, String... parts) {
        return parent.descendants()
                .filter(process ->
                        Stream.of(parts).allMatch(process.info().commandLine().orElse("")::contains))
                .toList();
    }

    static void awaitDescendant(ProcessHandle parent, String... parts) throws InterruptedException {
        ReadinessCheck started = () -> {
            if (descendants(parent, parts).isEmpty()) {
                throw new IOException("no process with " + List.of(parts));
            }
        };
        assertThat(started.poll(parent::isAlive)).isEmpty();
    }

    private static Connection connect(Endpoint endpoint) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(endpoint.properties());
        return DriverManager.getConnection(endpoint.jdbcUrl(), properties);
    }
}

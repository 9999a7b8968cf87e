package dev.fieldproof.engine.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.fieldproof.base.EnvironmentException;
import java.io.EOFException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MalformedResultTest {
    @Test
    void rowsThatBreakOffAreTheQuerysFailure() {
        SQLException failure =
                new SQLException("Error fetching results", new JsonEOFException(null, null, "Unexpected end-of-input"));

        assertThat(TrinoErrors.refusal(failure, "SELECT 1").describe())
                .isEqualTo("MALFORMED_RESULT: Trino's answer breaks off in the middle of its rows");
    }

    @Test
    void aConnectionThatBreaksOffIsTheEnvironments() {
        SQLException failure = new SQLException("Error fetching results", new EOFException("unexpected end of stream"));

        assertThatThrownBy(() -> TrinoErrors.refusal(failure, "SELECT 1"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessage("Cannot reach Trino: unexpected end of stream");
    }
}

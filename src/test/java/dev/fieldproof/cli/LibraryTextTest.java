package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.DamagedFileException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTextTest {
    private final Throwable failure =
            new IllegalStateException("on SECRET", new NumberFormatException("For input string: SECRET"));

    private static String printed(Throwable failure, String... arguments) {
        StringWriter err = new StringWriter();
        ErrorPrinter errors = new ErrorPrinter(
                Shell.of(new PrintWriter(Writer.nullWriter()), new PrintWriter(err), Map.of(), arguments));
        errors.showWhere(failure);
        errors.explain(failure);
        return err.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rehearse", "audit"})
    void aCommandOnUsersTablesShowsWhereItFailedButNoMessage(String command) {
        assertThat(printed(failure, "--verbose", command))
                .contains(
                        "Fieldproof itself failed (java.lang.IllegalStateException)",
                        "Caused by: java.lang.NumberFormatException\n\tat dev.fieldproof")
                .doesNotContain("SECRET");
    }

    @Test
    void aDecodersWordsAreShownOnlyForAScenario() {
        Throwable damage = new DamagedFileException("s3://lake/t/data/1.parquet", failure);

        assertThat(printed(damage, "rehearse")).contains("1.parquet").doesNotContain("SECRET");
        assertThat(printed(damage, "run")).contains("SECRET");
    }

    @Test
    void scenariosHoldNoUsersRows() {
        assertThat(printed(failure, "run", "--verbose")).contains("For input string: SECRET");
    }
}

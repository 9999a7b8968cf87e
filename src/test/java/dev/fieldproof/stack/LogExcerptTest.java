package dev.fieldproof.stack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogExcerptTest {
    @Test
    void startsAtTheFirstErrorAndDropsStackFrames() {
        String log = """
            INFO Loading
            ERROR main Configuration is invalid
            \tat io.trino.Server.start(Server.java:1)
            Caused by: no such property
            \t... 12 more
            """;

        assertThat(LogExcerpt.of(log, List.of()))
                .isEqualTo("  ERROR main Configuration is invalid\n  Caused by: no such property");
    }

    @Test
    void showsTheEndOfALogWithNoError() {
        String log =
                IntStream.rangeClosed(1, 100).mapToObj(line -> "line " + line).collect(joining("\n"));

        assertThat(LogExcerpt.of(log, List.of())).startsWith("  line 89\n").endsWith("  line 100");
    }

    @Test
    void hidesSecrets() {
        assertThat(LogExcerpt.of("ERROR key abc123 refused", List.of("abc123"))).isEqualTo("  ERROR key *** refused");
    }
}

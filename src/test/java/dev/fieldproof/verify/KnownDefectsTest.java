package dev.fieldproof.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.table.Change;
import dev.fieldproof.table.Schema;
import dev.fieldproof.trino.Outcome;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownDefectsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1:x           | 1:x:long         | t WHERE x > 1                   | Error processing metadata | insert at least one row
        1:x:float     | 1:x:double       | t WHERE x > 1                   | Error processing metadata | insert at least one row
        1:x:float     | 1:x:double       | t WHERE x > 1                   | Corrupted statistics      | run optimize
        1:x           | 1:y              | t FOR VERSION AS OF 1 WHERE x=1 | Invalid metadata file     | trinodb/trino#23601
        1:x           | 1:x:long         | t WHERE x > 1                   | Something else            |
        1:x           | 1:y              | t WHERE y > 1                   | Error processing metadata |
        1:x           | 1:x 2:y          | t FOR VERSION AS OF 1 WHERE x=1 | Invalid metadata file     |
        """)
    void aWayRoundIsOfferedOnlyForTheChangeAndTheErrorThatItFits(
            String before, String after, String from, String error, String advice) {
        Sketch table = new Sketch(before);
        Schema old = table.observe().schema();
        table.alter(after);
        Outcome.Refused refused = new Outcome.Refused("GENERIC_INTERNAL_ERROR", "INTERNAL_ERROR", error, error, 0);
        Mismatch mismatch = new Mismatch(
                "SELECT * FROM " + from,
                Optional.empty(),
                Optional.of(refused),
                "1 row",
                refused.describe(),
                Optional.empty());

        Optional<String> offered = KnownDefects.workaround(
                mismatch, Change.between(old, table.observe().schema()));

        if (advice == null) {
            assertThat(offered).isEmpty();
        } else {
            assertThat(offered.orElseThrow()).contains(advice);
        }
    }
}

package dev.fieldproof.engine.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.testing.TableSketch;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrinoQuirksTest {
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
        TableSketch table = new TableSketch(before);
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

        Optional<String> offered = TrinoQuirks.workaround(
                mismatch, Change.between(old, table.observe().schema()));

        if (advice == null) {
            assertThat(offered).isEmpty();
        } else {
            assertThat(offered.orElseThrow()).contains(advice);
        }
    }
}

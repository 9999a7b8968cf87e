package dev.fieldproof.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.TableSketch;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTrialTest {
    private static final TableName TABLE = new TableName("lake", "own", "t");
    private static final RequiredCheck.Query CHECK =
            new RequiredCheck.Query(TABLE, "The view v", new QueryName.Sql("v"));
    private static final Outcome.Refused ERROR = new Outcome.Refused("BOOM", "USER_ERROR", "Boom", "Boom", 0);

    /** Rows of a key and one value, which is NULL where it is a dash. */
    private static QueryResult result(String text) {
        RowDigest.Builder digest = RowDigest.ofQuery(
                Column.of(new TableSketch("1:k 2:x").observe().schema().columns()));
        return switch (text) {
            case "fails" -> new QueryResult.Fails(ERROR, false);
            case "fails on a value" -> new QueryResult.Fails(ERROR, true);
            case "gone" -> new QueryResult.Gone();
            case "slow" -> new QueryResult.NotTried(new Gap(Gap.Kind.QUERY_TIMED_OUT, "slow"));
            case "valid" -> new QueryResult.Works();
            default -> {
                String[] values = text.split(" ");
                for (int i = 0; i < values.length; i++) {
                    digest.add(TableSketch.row(i, values[i].equals("-") ? Value.NULL : Long.valueOf(values[i])));
                }
                yield new QueryResult.Rows(digest.build());
            }
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        7 8   | 7 8              | ALL_ROWS      | OTHER_ROWS        | SAFE
        7 8   | 7 9              | ALL_ROWS      | OTHER_ROWS        | CAUTION
        7 8   | 7 -              | ALL_ROWS      | OTHER_ROWS        | BREAKS
        7 8   | 7 9              | ALL_ROWS      | NONE              | WRONG_DATA
        7 8   | 7                | ALL_ROWS      | NONE              | BREAKS
        7 8   | 7 8 9            | ALL_ROWS      | NONE              | CAUTION
        7 8   | 7 8 9            | ALL_ROWS      | MUST_BE_UNCHANGED | WRONG_DATA
        7 8   | 7 -              | SAMPLE        | OTHER_ROWS        | BREAKS
        7     | -                | SAMPLE        | OTHER_ROWS        | UNKNOWN
        7 8   | 7 -              | JOINED_SAMPLE | OTHER_ROWS        | UNKNOWN
        7 8   | gone             | DOUBTFUL_ROWS | OTHER_ROWS        | BREAKS
        7 8   | fails            | DOUBTFUL_ROWS | OTHER_ROWS        | BREAKS
        7 8   | fails on a value | SAMPLE        | OTHER_ROWS        | BREAKS
        7 8   | fails on a value | DOUBTFUL_ROWS | OTHER_ROWS        | UNKNOWN
        7 8   | slow             | ALL_ROWS      | OTHER_ROWS        | UNKNOWN
        slow  | valid            | ALL_ROWS      | OTHER_ROWS        | UNKNOWN
        slow  | fails            | ALL_ROWS      | OTHER_ROWS        | BREAKS
        fails | fails            | ALL_ROWS      | OTHER_ROWS        | UNKNOWN
        valid | valid            | ALL_ROWS      | OTHER_ROWS        | SAFE
        """)
    void theVerdictDependsOnWhatChangedAndOnWhichRows(
            String before, String now, QueryTrial.Basis basis, QueryTrial.Allowance allowance, Verdict verdict) {
        QueryTrial.Blame blame = new QueryTrial.Blame(TABLE, Optional.empty());
        Evidence evidence = new QueryTrial(
                        CHECK.title(), Set.of(TABLE), result(before), result(before), Optional.empty())
                .then(result(now), Set.of(TABLE), blame)
                .evidence(CHECK, blame, basis, allowance);

        assertThat(Judge.judge(TableConsumer.STANDARD, Set.of(CHECK), Map.of(CHECK, evidence))
                        .verdict(TableConsumer.SQL))
                .isEqualTo(verdict);
    }
}

package dev.fieldproof.check;

import static dev.fieldproof.testing.TableSketch.result;
import static dev.fieldproof.testing.TableSketch.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import dev.fieldproof.oracle.CannotCheckException;
import dev.fieldproof.testing.TableSketch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CrossCheckTest {
    private static final String FIELDS = "1:a 2:x:double";
    private static final List<List<Value>> ROWS =
            List.of(row(1, -0.0), row(2, 0.0), row(3, 1.5), row(4, Double.NaN), row(5, null));

    private final TableSketch table = new TableSketch(FIELDS).write(FIELDS, ROWS);

    @Test
    void filtersComeFromTheDataAndFollowSqlsOrder() {
        assertThat(probes())
                .extracting(
                        ExpectedScan::sql,
                        probe -> probe.expected().stream()
                                .map(row -> row.values().getFirst().text())
                                .collect(joining()))
                .containsExactly(
                        tuple("SELECT * FROM t", "12345"),
                        tuple("SELECT * FROM t WHERE x = DOUBLE '0.0'", "12"),
                        tuple("SELECT * FROM t WHERE x < DOUBLE '1.5'", "12"),
                        tuple("SELECT * FROM t WHERE x > DOUBLE '-0.0'", "3"),
                        tuple("SELECT * FROM t WHERE x IS NULL", "5"));
    }

    @Test
    void aWrongAnswerNamesTheQueryBothAnswersTheFieldAndTheFile() {
        ExpectedScan scan = probes().getFirst();
        List<List<Value>> answer = new ArrayList<>(ROWS.reversed());
        assertThat(scan.judge(result("a integer, x double", answer))).isEmpty();

        answer.set(2, row(3, null));
        assertThat(scan.judge(result("a integer, x double", answer)))
                .map(mismatch -> TableSketch.told(mismatch.toCheck(List.of())))
                .containsExactly(
                        "failed Trino and the files disagree on field 2 (x) / query: SELECT * FROM t / files: 5 rows, among them [[3, 1.5]]"
                                + " / Trino: 5 rows, among them [[3, NULL]] / file:  f1");
    }

    @Test
    void aBatchHoldsOnlyIfEachBranchDoes() {
        List<ExpectedScan> batch = probes().subList(3, 5);

        assertThat(ExpectedScan.allHold(
                        batch, result("i integer, a integer, x double", List.of(row(1, 5, null), row(0, 3, 1.5)))))
                .isTrue();
        assertThat(ExpectedScan.allHold(
                        batch, result("i integer, a integer, x double", List.of(row(0, 5, null), row(1, 3, 1.5)))))
                .isFalse();
    }

    @Test
    void anErrorIsAMismatchUnlessTrinoWouldNotRunTheQuery() {
        ExpectedScan filter = probes().getLast();

        assertThat(filter.judge(new Outcome.Refused("GENERIC_INTERNAL_ERROR", "INTERNAL_ERROR", "Boom", "Boom", 0)))
                .map(Mismatch::summary)
                .containsExactly("Trino fails a query on field 2 (x): Boom");
        assertThatThrownBy(() -> filter.judge(new Outcome.Refused("PERMISSION_DENIED", "USER_ERROR", "No", "No", 0)))
                .isInstanceOf(CannotCheckException.class)
                .hasMessage("Trino would not run the query: PERMISSION_DENIED: No");
    }

    @Test
    void aLargeTableIsSampledAndSaysSo() {
        assertThat(plan().sampling()).isEmpty();
        table.write(FIELDS, Collections.nCopies(CrossCheckPlan.MAX_ROWS, row(1, 1.0)))
                .write("1:a", List.of(row(6)));

        assertThat(plan().sampling()).contains("checked a sample of 2 of 3 files");
        assertThat(probes().getFirst().sql()).isEqualTo("SELECT * FROM t WHERE \"$path\" IN ('f1', 'f3')");
    }

    @Test
    void whatCannotBeCheckedHasAReason() {
        table.inspect(new Inspection.NotInspected("orc", Optional.empty()));
        assertThatThrownBy(this::plan)
                .isInstanceOf(CannotCheckException.class)
                .hasMessage("only Parquet is read, and a file is orc");

        table.files.clear();
        table.write(FIELDS, Collections.nCopies(CrossCheckPlan.MAX_ROWS + 1, row(1, 1.0)));
        assertThatThrownBy(this::plan)
                .isInstanceOf(CannotCheckException.class)
                .hasMessageStartingWith("every data file has more than 20,000 rows");
    }

    private CrossCheckPlan plan() {
        Observation now = table.observe();
        return CrossCheckPlan.of("t", now.metadata(), now.schema(), now.files(), Set.of(2), table);
    }

    private List<ExpectedScan> probes() {
        return plan().batches().stream().flatMap(List::stream).toList();
    }
}

package dev.fieldproof.check;

import static dev.fieldproof.testing.TableSketch.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fieldproof.model.Answer;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Scan;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableReader;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.SketchReader;
import dev.fieldproof.testing.TableSketch;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrossCheckTest {
    private static final String FIELDS = "1:a 2:x:double";
    private static final List<List<Value>> ROWS =
            List.of(row(1, -0.0), row(2, 0.0), row(3, 1.5), row(4, Double.NaN), row(5, null));

    private final TableSketch table = new TableSketch(FIELDS).write(FIELDS, ROWS);
    private final SketchReader reader = new SketchReader(table);
    private final List<String> asked = new CopyOnWriteArrayList<>();

    @Test
    void filtersComeFromTheDataAndFollowSqlsOrder() {
        reader.answer((scan, rows) -> {
            asked.add(scan.filter()
                            .map(filter ->
                                    filter.operator() + " " + filter.bound().text())
                            .orElse("all") + ": "
                    + rows.stream().map(row -> row.getFirst().text()).collect(joining()));
            return new Answer.Rows("scan()", rows.reversed());
        });
        assertThat(check()).containsExactly("passed");
        assertThat(asked)
                .containsExactly("all: 12345", "EQUAL 0.0: 12", "LESS 1.5: 12", "GREATER -0.0: 3", "IS_NULL NULL: 5");
    }

    @Test
    void aWrongAnswerNamesTheQueryBothAnswersTheFieldAndTheFile() {
        reader.answer((_, rows) ->
                new Answer.Rows("scan()", Lists.transform(rows, row -> row.equals(row(3, 1.5)) ? row(3, null) : row)));
        assertThat(check())
                .containsExactly(
                        "failed Sketch and the files disagree on field 2 (x) / query: scan() / files: 5 rows, among"
                                + " them [[3, 1.5]] / Sketch: 5 rows, among them [[3, NULL]] / x is NULL in place of 1.5 / file:  f1");
    }

    @Test
    void scansThatWereAskedTogetherAreAskedAgainOneByOneIfAnyIsWrong() {
        for (boolean right : List.of(true, false)) {
            TableReader together = new TableReader() {
                @Override
                public Answer read(Scan scan) {
                    asked.add("alone");
                    return reader.read(scan);
                }

                @Override
                public Optional<List<List<List<Value>>>> readTogether(List<Scan> scans) {
                    return Optional.of((right ? scans : scans.reversed())
                            .stream()
                                    .map(scan -> ((Answer.Rows) reader.read(scan)).rows())
                                    .toList());
                }
            };
            check(reader.checker(TableConsumer.BY_ID, together, Quirks.NONE, Duration.ofMinutes(1)));
            assertThat(asked).hasSize(right ? 0 : 5);
        }
    }

    @Test
    void aScanThatIsDeclinedSaysNothingAboutTheTable() {
        reader.answer((_, _) -> new Answer.Unanswered("it may not"));
        assertThat(check()).containsExactly("skipped it may not");
    }

    @Test
    void aLargeTableIsSampledAndSaysSo() {
        table.write(FIELDS, Collections.nCopies(CrossCheckPlan.MAX_ROWS, row(1, 1.0)))
                .write("1:a", List.of(row(6)));
        assertThat(check())
                .containsExactly("passed checked a sample of 3 of 3 files, and only the first rows of 1 of them");
        assertThat(reader.scans.getFirst().files()).containsExactly("f1", "f3");
    }

    @Test
    void aSmallFileOfNullsDoesNotVouchForALargeOne() {
        table.files.clear();
        table.write(FIELDS, List.of(row(1, null)))
                .write(FIELDS, Collections.nCopies(CrossCheckPlan.MAX_ROWS + 1, row(1, 1.0)));
        reader.answer((_, rows) -> new Answer.Rows("scan()", Lists.transform(rows, _ -> row(1, null))));
        assertThat(check())
                .singleElement()
                .asString()
                .startsWith("failed Sketch and the files disagree on field 2 (x)");
    }

    @Test
    void aFilterMayFindRowsBeyondThoseThatAreSearchedButMayNotLoseAny() {
        table.files.clear();
        table.write(
                FIELDS,
                Stream.concat(
                                Collections.nCopies(CrossCheckPlan.SEARCHED_ROWS, row(1, 1.0)).stream(),
                                Stream.of(row(2, null)))
                        .toList());
        assertThat(check()).singleElement().asString().startsWith("passed");
        reader.answer((scan, rows) -> new Answer.Rows("scan()", scan.filter().isPresent() ? List.of() : rows));
        assertThat(check()).singleElement().asString().startsWith("failed");
    }

    @Test
    void aReaderMustApplyAnEqualityDeleteWhoseKeyIsNotSelected() {
        table.commit(new ContentFile.EqualityDeletes(List.of(1)), "1:a", List.of(row(3)));
        reader.answer((scan, rows) -> new Answer.Rows(
                "scan()", scan.column().isEmpty() ? rows : Lists.transform(rows, row -> row.subList(1, 2))));
        assertThat(check()).containsExactly("passed");

        reader.answer((scan, rows) -> new Answer.Rows(
                "scan()", scan.column().isEmpty() ? rows : Lists.transform(ROWS, row -> row.subList(1, 2))));
        assertThat(check())
                .singleElement()
                .asString()
                .startsWith("failed Sketch and the files disagree on field 1 (a)");
    }

    @Test
    void whatCannotBeCheckedHasAReason() {
        table.inspect(new Inspection.NotInspected("encrypted", Optional.empty()));
        assertThat(check()).containsExactly("skipped a file is encrypted");
    }

    private List<String> check() {
        return check(reader.checker(TableConsumer.BY_ID, Duration.ofMinutes(1)));
    }

    private List<String> check(CrossChecker checker) {
        Observation now = table.observe();
        return checker
                .afterChange(now.schema(), now, FieldPath.ROOT.child("x"), CrossCheck.NONE, CrossCheckMode.CHANGES)
                .checks()
                .stream()
                .map(TableSketch::told)
                .toList();
    }
}

package dev.fieldproof.check;

import static dev.fieldproof.testing.TableSketch.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.Answer;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Filter;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.testing.SketchReader;
import dev.fieldproof.testing.TableSketch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of read is judged apart, and is right only where rows were compared. */
class ComparedReadTest {
    private static final Answer BOOM =
            new Answer.Failed("read()", new Outcome.Refused("BOOM", "INTERNAL_ERROR", "Boom", "Boom", 0));

    private final TableSketch table = new TableSketch(TableSketch.ABC)
            .write(TableSketch.ABC, List.of(row(1, 10, 100), row(2, 20, 200), row(3, 30, 300)));
    private final Observation before = table.observe();
    private final SketchReader reader = new SketchReader(table);

    @Test
    void aRightReaderIsRightInAll() {
        assertThat(grades(widen())).isEqualTo("scan right, filter right, travel right");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SCAN   | scan error, filter right, travel right
        FILTER | scan right, filter error, travel right
        TRAVEL | scan right, filter right, travel error
        """)
    void aFailureCountsOnlyAgainstItsKind(ReadKind kind, String expected) {
        reader.answer((scan, rows) -> ReadKind.of(scan) == kind ? BOOM : new Answer.Rows("read()", rows));

        assertThat(grades(widen())).isEqualTo(expected);
    }

    @Test
    void aLostRowIsWrongAndOutranksAnError() {
        reader.answer((scan, rows) -> scan.filter().isEmpty() ? BOOM : new Answer.Rows("read()", List.of()));

        List<ComparedRead> reads = widen();

        assertThat(grades(reads)).isEqualTo("scan error, filter wrong, travel wrong");
        assertThat(reads.get(1).results().get(SketchReader.CONSUMER).detail())
                .contains("query: read()", "files: 1 row: [[2, 20, 200]]", "Sketch: 0 rows");
    }

    @Test
    void theFiltersThatAnUnsupportedTableWasSparedAreNotRight() {
        reader.answer((_, _) -> new Answer.Unsupported("read()", "no such type"));

        assertThat(grades(widen())).isEqualTo("scan unsupported, filter unsupported, travel unsupported");
        assertThat(reader.scans).allMatch(scan -> scan.filter().isEmpty());
    }

    @Test
    void aReaderThatStopsAnsweringIsNotRightForWhatItHadAnswered() {
        reader.answer((scan, rows) -> scan.filter()
                        .filter(filter -> filter.operator() == Filter.Operator.IS_NULL)
                        .isPresent()
                ? new Answer.Unanswered("out of memory")
                : new Answer.Rows("read()", rows));

        assertThat(grades(widen())).isEqualTo("scan unknown, filter unknown, travel unknown");
    }

    @Test
    void aReaderThatIsAskedNoFilterIsNotRightInFilters() {
        Quirks agreesOnNone = new Quirks() {
            @Override
            public boolean agreesOn(Filter filter) {
                return false;
            }
        };
        CrossChecker checker = reader.checker(SketchReader.CONSUMER, reader, agreesOnNone, Duration.ofMinutes(1));

        assertThat(grades(checker.compare(new ChangedTable(before, before, List.of()))))
                .isEqualTo("scan right, filter unknown");
    }

    @Test
    void noRowsShowNothingButAFailure() {
        TableSketch empty = new TableSketch("1:a").write("1:a");
        ChangedTable change =
                new ChangedTable(empty.observe(), empty.alter("1:a:long").observe(), List.of());
        SketchReader other = new SketchReader(empty);
        CrossChecker checker = other.checker(SketchReader.CONSUMER, Duration.ofMinutes(1));
        assertThat(grades(checker.compare(change))).isEqualTo("scan unknown, filter unknown");

        other.answer((_, _) -> BOOM);
        assertThat(grades(checker.compare(change))).startsWith("scan error");
    }

    @Test
    void travelsToTheSnapshotBeforeTheChangeAlone() {
        Observation between =
                table.write(TableSketch.ABC, List.of(row(4, 40, 400))).observe();
        Observation after =
                table.write(TableSketch.ABC, List.of(row(5, 50, 500))).observe();

        assertThat(new ChangedTable(between, after, List.of()).past())
                .map(Metadata.Snapshot::id)
                .contains(2L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1:a:long 2:b 3:c                   | 1     | 1
        1:a 3:c                            | 2,3   | 2
        1:a 2:b 3:c 4:d:list 5:d.element   | 3,4   | 3,4
        """)
    void filtersOnWhatChangedOrElseOnTheLastPlainColumn(String fields, String now, String then) {
        ChangedTable change = new ChangedTable(before, table.alter(fields).observe(), List.of());

        assertThat(change.filtered(change.after().schema()).stream().sorted().map(String::valueOf))
                .containsExactly(now.split(","));
        assertThat(change.filtered(before.schema()).stream().sorted().map(String::valueOf))
                .containsExactly(then.split(","));
    }

    @Test
    void filtersOnAColumnThatOnlyMoved() {
        Observation after = table.alter("2:b 1:a 3:c").observe();

        assertThat(new ChangedTable(before, after, List.of(FieldPath.ROOT.child("b"))).filtered(after.schema()))
                .containsExactly(2);
    }

    @Test
    void afterAWriteFiltersOnEarlierChangesAndPartitionColumns() {
        table.partitioning.add(new Metadata.Transformed(2, "identity"));
        Observation widened = table.alter("1:a:long 2:b 3:c").observe();
        Observation after =
                table.write("1:a:long 2:b 3:c", List.of(row(4, 40, 400))).observe();

        assertThat(new ChangedTable(widened, after, List.of()).filtered(after.schema()))
                .containsExactlyInAnyOrder(1, 2);
    }

    private List<ComparedRead> widen() {
        return reader.checker(SketchReader.CONSUMER, Duration.ofMinutes(1))
                .compare(
                        new ChangedTable(before, table.alter("1:a 2:b:long 3:c").observe(), List.of()));
    }

    private static String grades(List<ComparedRead> reads) {
        return reads.stream()
                .map(read -> Words.key(read.kind()) + " "
                        + Words.key(read.gradeOf(SketchReader.CONSUMER).orElseThrow()))
                .collect(joining(", "));
    }
}

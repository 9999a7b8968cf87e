package dev.fieldproof.testing;

import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.NamedReader;
import dev.fieldproof.check.Quirks;
import dev.fieldproof.model.Answer;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.Scan;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableReader;
import dev.fieldproof.model.Value;
import dev.fieldproof.oracle.SpecReader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;

/** A reader of a sketched table, which gives the right rows until a test makes it go wrong. */
public final class SketchReader implements TableReader {
    public static final TableConsumer CONSUMER = new TableConsumer.Reader("sketch");

    public final List<Scan> scans = new CopyOnWriteArrayList<>();

    private final TableSketch table;
    private volatile BiFunction<Scan, List<List<Value>>, Answer> answer = (_, rows) -> new Answer.Rows("scan()", rows);

    public SketchReader(TableSketch table) {
        this.table = table;
    }

    /** @param wrong is given each scan with its right rows */
    public void answer(BiFunction<Scan, List<List<Value>>, Answer> wrong) {
        answer = wrong;
    }

    public CrossChecker checker(TableConsumer consumer, Duration timeout) {
        return checker(consumer, this, Quirks.NONE, timeout);
    }

    /** With another reader of the same table. */
    public CrossChecker checker(TableConsumer consumer, TableReader reader, Quirks quirks, Duration timeout) {
        return new CrossChecker(
                List.of(new NamedReader(ReaderName.TRINO, consumer, "Sketch", reader, quirks, timeout)),
                (_, _) -> table.files,
                table);
    }

    @Override
    public Answer read(Scan scan) {
        scans.add(scan);
        Observation now = table.observe();
        SpecReader files = new SpecReader(now.metadata(), now.metadata().nameMapping(), now.files(), table);
        return answer.apply(
                scan,
                now.dataFiles().stream()
                        .filter(file -> scan.files().isEmpty() || scan.files().contains(file.path()))
                        .flatMap(file -> files.read(now.schema(), file))
                        .map(SpecReader.Row::values)
                        .filter(row -> scan.filter()
                                .map(filter ->
                                        filter.test(row.get(filter.field().position() - 1)))
                                .orElse(true))
                        .limit(scan.limit().orElse(Integer.MAX_VALUE))
                        .toList());
    }
}

package dev.fieldproof.command.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.fieldproof.check.ComparedRead;
import dev.fieldproof.check.ReadKind;
import dev.fieldproof.check.ReadResult;
import dev.fieldproof.model.TableName;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.result.StepResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one step did to one table, and how the readers fared afterwards.
 *
 * @param title the step's name or its SQL, with all else that tells it from its like
 */
record ComparedChange(Scenario scenario, Step step, String title, List<ComparedRead> reads) {
    private static final int MAX_TITLE = 100;
    private static final Escaper SEGMENT = new PercentEscaper("-_.", false);

    /** A read that no reader made is no row. */
    static List<ComparedChange> of(ScenarioResult result) {
        List<ComparedChange> changes = new ArrayList<>();
        for (StepResult step : result.steps()) {
            Map<TableName, List<ComparedRead>> tables = step.reads().stream()
                    .filter(ComparedRead::wasMade)
                    .collect(groupingBy(ComparedRead::table, LinkedHashMap::new, toList()));
            tables.forEach((table, reads) -> {
                List<String> marks = new ArrayList<>();
                if (tables.size() > 1) {
                    marks.add("on " + table.table());
                }
                if (!step.step().engine().isTrino()) {
                    marks.add("by " + step.step().engine().title());
                }
                result.scenario().matrix().forEach((axis, value) -> marks.add(axis + "=" + value));
                String title = Ascii.truncate(step.title(), MAX_TITLE, "...")
                        + (marks.isEmpty() ? "" : marks.stream().collect(joining(", ", " (", ")")));
                changes.add(new ComparedChange(result.scenario(), step.step(), title, List.copyOf(reads)));
            });
        }
        return changes;
    }

    /** With only the reads on which the readers differ. */
    ComparedChange differences() {
        return new ComparedChange(
                scenario,
                step,
                title,
                reads.stream().filter(ComparedRead::readersDiffer).toList());
    }

    /** The file and line of its step. */
    String place() {
        return step.at().place();
    }

    /** A Markdown link to its step, from a page in this folder. The label is Markdown too. */
    String link(Path folder, String label) {
        Path file = step.at().file().path().toAbsolutePath().normalize();
        return Streams.stream(folder.toAbsolutePath().normalize().relativize(file))
                .map(name -> SEGMENT.escape(name.toString()))
                .collect(joining("/", "[" + label + "](", "#L" + step.at().line() + ")"));
    }

    /** The name of its scenario's folder. */
    String topic() {
        return String.valueOf(
                scenario.file().toAbsolutePath().resolveSibling(".").normalize().getFileName());
    }

    boolean has(ReadKind kind) {
        return reads.stream().anyMatch(read -> read.kind() == kind);
    }

    /** Whether every reader was seen to be right in this kind of read. */
    boolean isRightIn(ReadKind kind) {
        List<ReadResult.Grade> grades = grades(kind).toList();
        return !grades.isEmpty() && grades.stream().allMatch(ReadResult.Grade.RIGHT::equals);
    }

    boolean isBadIn(ReadKind kind) {
        return grades(kind).anyMatch(ReadResult.Grade::isBad);
    }

    private Stream<ReadResult.Grade> grades(ReadKind kind) {
        return reads.stream()
                .filter(read -> read.kind() == kind)
                .flatMap(read -> read.results().values().stream())
                .map(ReadResult::grade);
    }
}

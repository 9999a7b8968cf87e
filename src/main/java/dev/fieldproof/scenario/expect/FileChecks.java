package dev.fieldproof.scenario.expect;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.FileDiff;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Value;
import dev.fieldproof.scenario.Expectation;
import dev.fieldproof.source.Located;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Judges claims about a table's data files. */
public record FileChecks(Check.Subject subject, Observation table, StepEvidence evidence) {
    Check same(Expectation.SameFiles expectation) {
        Optional<Observation> then = expectation.step().isPresent()
                ? evidence.step(expectation.step().get()).after(table)
                : evidence.step().before(table);
        return then.map(earlier ->
                        FileDiff.between(earlier.dataFiles(), table.dataFiles()).requireNone(subject))
                .orElseGet(() -> subject.failed(
                        "the same files",
                        "another table",
                        "this table did not exist "
                                + expectation
                                        .step()
                                        .map(step -> "after step " + Words.quoted(step.value()))
                                        .orElse("before this step")));
    }

    Check counts(Expectation.FileCounts expectation) {
        FileDiff diff = FileDiff.between(
                evidence.step().before(table).map(Observation::dataFiles).orElse(List.of()), table.dataFiles());
        long added = expectation.added().orElse((long) diff.added().size());
        long removed = expectation.removed().orElse((long) diff.removed().size());
        String expected = added + " added, " + removed + " removed";
        return added == diff.added().size()
                        && removed == diff.removed().size()
                        && diff.overwritten().isEmpty()
                ? subject.passed(diff)
                : diff.failure(subject, expected, "data files: " + diff + ", not " + expected);
    }

    Check footerHas(Expectation.FooterHas expectation) {
        int id = expectation.id();
        return onFooters(
                expectation.writtenBy(),
                files -> Stream.of(
                                faulty(
                                        files,
                                        subject,
                                        "no field " + id,
                                        "field " + id,
                                        columns -> Column.withId(columns, id).isEmpty()
                                                ? Optional.of("no such id")
                                                : Optional.empty()),
                                expectation
                                        .name()
                                        .flatMap(name -> differs(files, id, "name", name, Column::name))
                                        .map(
                                                check -> check.noting(
                                                        "a rename changes only the metadata; files keep the name they were written with")),
                                expectation
                                        .type()
                                        .flatMap(type -> differs(files, id, "type", type, Column::physicalType))
                                        .map(
                                                check -> check.noting(
                                                        "a promotion changes only the metadata; files keep the type they were written with")))
                        .flatMap(Optional::stream)
                        .findFirst()
                        .orElseGet(() -> subject.passed("field " + id + " in " + Words.count(files.size(), "file"))));
    }

    Check footerLacks(Expectation.FooterLacks expectation) {
        int id = expectation.id();
        return onFooters(
                expectation.writtenBy(),
                files -> faulty(
                                files,
                                subject,
                                "field " + id,
                                "absent",
                                columns -> Column.withId(columns, id).map(column -> Value.quote(column.name())))
                        .orElseGet(
                                () -> subject.passed("no field " + id + " in " + Words.count(files.size(), "file"))));
    }

    private Optional<Check> differs(
            List<LiveFile> files, int id, String what, Located<String> expected, Function<Column, String> actual) {
        return faulty(
                files,
                subject.pointingAt(expected.at()),
                "another " + what + " for field " + id,
                expected.value(),
                columns -> Column.withId(columns, id)
                        .map(actual)
                        .filter(found -> !found.equals(expected.value()))
                        .map(Value::quote));
    }

    /** @param fault gives what a footer says, when that is wrong */
    private static Optional<Check> faulty(
            List<LiveFile> files,
            Check.Subject subject,
            String has,
            String expected,
            Function<List<Column>, Optional<String>> fault) {
        List<LiveFile> wrong = files.stream()
                .filter(file -> fault.apply(columns(file)).isPresent())
                .toList();
        return wrong.stream().findFirst().map(first -> {
            String says = fault.apply(columns(first)).orElseThrow();
            return subject.failed(expected, says, "footer of " + Words.count(wrong.size(), "file") + " has " + has)
                    .labelled("the file says " + says)
                    .noting("file: " + first.path());
        });
    }

    Check read(Expectation.ReadFiles expectation) {
        return onFooters(expectation.writtenBy(), files -> {
            if (files.stream().mapToLong(file -> file.entry().rows()).sum() > ScriptReader.MAX_ROWS) {
                return subject.failed(
                        "rows",
                        "too many",
                        "the files pass the limit of " + Words.count(ScriptReader.MAX_ROWS, "row") + " for read_files");
            }
            try {
                ScriptReader script = new ScriptReader(expectation.by(), expectation.columns());
                List<List<Value>> rows = files.stream()
                        .flatMap(file ->
                                script.read(columns(file), evidence.contents().rows(file.entry())))
                        .toList();
                return new ResultChecks(subject, evidence)
                        .rows(
                                expectation.sees(),
                                rows,
                                script.headings(columns(files.getFirst())),
                                "what a script reads by " + Words.key(expectation.by()));
            } catch (DamagedFileException e) {
                return subject.failed("rows", "none", String.valueOf(e.getMessage()));
            }
        });
    }

    private Check onFooters(Optional<Located<String>> writtenBy, Function<List<LiveFile>, Check> check) {
        List<LiveFile> files = evidence.files(table, writtenBy);
        if (files.isEmpty()) {
            return writtenBy
                    .map(step -> subject.pointingAt(step.at())
                            .failed(
                                    "a file",
                                    "none",
                                    "step " + Words.quoted(step.value()) + " added no data file to this table"))
                    .orElseGet(() -> subject.failed("a file", "none", "the table has no live data file"));
        }
        return withoutFooter(subject, files).orElseGet(() -> check.apply(files));
    }

    /** The result of any check of footers when one of the files has none. */
    public static Optional<Check> withoutFooter(Check.Subject subject, List<LiveFile> files) {
        return files.stream()
                .flatMap(file -> switch (file.inspection()) {
                    case Inspection.Footer _ -> Stream.<Check>empty();
                    case Inspection.Missing _ ->
                        Stream.of(subject.failed("a footer", "no file", "a live file is gone")
                                .noting("file: " + file.path()));
                    case Inspection.Unreadable(String reason) ->
                        Stream.of(subject.failed("a footer", "none", "a live file cannot be read: " + reason)
                                .noting("file: " + file.path()));
                    case Inspection.NotInspected other ->
                        Stream.of(subject.skipped("only Parquet is read, and a file is " + other.format()));
                })
                .max(Comparator.comparing(Check::isFailed));
    }

    private static List<Column> columns(LiveFile file) {
        return file.footer().orElseThrow().columns();
    }
}

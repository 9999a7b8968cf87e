package dev.fieldproof.check.rule;

import dev.fieldproof.base.Words;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules that one file breaks by itself, whatever its columns are. */
enum FileRule implements Rule {
    FILE_MISSING(Finding.Severity.ERROR, "live files are gone"),
    FILE_UNREADABLE(Finding.Severity.ERROR, "files cannot be read"),
    FILE_DIFFERS(Finding.Severity.ERROR, "files are not what their manifests say"),
    NOT_INSPECTED(Finding.Severity.WARNING, "files cannot be read without their keys");

    private final Finding.Severity severity;
    private final String summary;

    record Broken(FileRule rule, String detail) {}

    FileRule(Finding.Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    static Optional<Broken> brokenBy(LiveFile file) {
        return switch (file.inspection()) {
            case Inspection.Missing _ -> Optional.of(new Broken(FILE_MISSING, ""));
            case Inspection.Unreadable(String reason) -> Optional.of(new Broken(FILE_UNREADABLE, " (" + reason + ")"));
            case Inspection.NotInspected other ->
                file.entry().content() instanceof ContentFile.DeletionVector
                        ? Optional.empty()
                        : Optional.of(new Broken(NOT_INSPECTED, " (" + other.format() + ")"));
            case Inspection.Footer footer ->
                differs("row", footer.rows(), file.entry().rows())
                        .or(() -> differs("byte", footer.size(), file.entry().size()));
        };
    }

    private static Optional<Broken> differs(String unit, long real, long listed) {
        return real == listed
                ? Optional.empty()
                : Optional.of(new Broken(
                        FILE_DIFFERS,
                        " (" + Words.count(real, unit) + ", listed as " + Words.count(listed, unit) + ")"));
    }

    @Override
    public String id() {
        return Words.key(this).replace('_', '-');
    }

    @Override
    public Finding.Severity severity() {
        return severity;
    }

    @Override
    public Stream<Finding> check(Metadata table, FileSummary files) {
        return files.trouble(this).stream().map(trouble -> {
            long others = trouble.extent().files() - 1;
            String more = others == 0 ? "" : " and " + Words.count(others, "other");
            return onTable(trouble.extent(), summary + ": " + trouble.example() + more);
        });
    }
}

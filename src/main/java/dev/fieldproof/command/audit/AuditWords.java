package dev.fieldproof.command.audit;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.rule.Exposure;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.ReaderVersion;
import dev.fieldproof.storage.ErasureSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The sentences that the text, the Markdown and the page share. All are plain text. */
final class AuditWords {
    static final List<String> UNSEEN = List.of(
            "a bucket's old versions, replicas and backups",
            "files outside the table's location that it no longer refers to",
            "copies in other tables and columns",
            "engines' caches and query logs");

    private AuditWords() {}

    static Optional<List<ColumnHistory>> lives(TableAudit audit) {
        return audit instanceof TableAudit.Audited audited
                ? Optional.of(ColumnHistory.of(audited.metadata(), audited.footerCounts()))
                : Optional.empty();
    }

    static String extent(AuditResult result, TableAudit audit, Finding finding) {
        String extent =
                finding.extent().files() == 0 ? "metadata" : finding.extent().toString();
        return extent
                + result.standing(audit, finding)
                        .map(standing -> switch (standing) {
                            case NEW -> "; new";
                            case GROWN -> "; grown";
                            case KNOWN -> "; in the baseline";
                        })
                        .orElse("");
    }

    static String figures(TableAudit audit) {
        return switch (audit) {
            case TableAudit.Audited table ->
                String.join(
                        ", ",
                        "format version " + table.metadata().formatVersion(),
                        Words.count(table.metadata().schemas().size(), "schema"),
                        Words.count(table.metadata().snapshots().size(), "snapshot"),
                        files(table));
            case TableAudit.Damaged _ -> "its metadata cannot be read";
            case TableAudit.Missing _ -> "it no longer exists";
            case TableAudit.Unreachable unreachable -> "not audited. " + unreachable.error();
            case TableAudit.PassedOver passed -> "skipped: " + passed.reason();
        };
    }

    private static String files(TableAudit.Audited table) {
        if (table.hasUnreadManifests() && table.dataFiles() == 0) {
            return "files unknown, because its manifest list or its manifests cannot be read";
        }
        String counts = String.join(
                ", ",
                Words.count(table.dataFiles(), "data file"),
                Words.count(table.deleteFiles(), "delete file"),
                Words.count(table.footersRead(), "footer") + " read");
        return table.hasUnreadManifests()
                ? counts + "; other files unknown, because a manifest cannot be read"
                : counts;
    }

    /** The rules that make a table need attention. */
    static String trouble(AuditResult result, TableAudit audit) {
        return audit instanceof TableAudit.Unreachable
                ? "not audited"
                : result.fresh(audit).stream()
                        .filter(finding -> finding.severity() != Finding.Severity.INFO)
                        .map(Finding::rule)
                        .distinct()
                        .collect(joining(", "));
    }

    /** What a reader should know of a table that is no finding. */
    static List<String> notes(TableAudit audit) {
        List<String> notes = new ArrayList<>();
        if (audit instanceof TableAudit.Audited table) {
            table.exposures().forEach(exposure -> notes.add(exposure(exposure)));
            table.whyNoRewrite().ifPresent(reason -> notes.add("no rewrite is offered, because " + reason));
            table.erasures().forEach(erasure -> notes.addAll(erasure(erasure)));
            if (table.unverified() > 0) {
                notes.add("the footers of " + Words.count(table.unverified(), "file")
                        + " have too few statistics to check their manifests against; --deep reads their rows");
            }
        }
        return notes;
    }

    private static String exposure(Exposure exposure) {
        KnownDefect defect = exposure.defect();
        return "%s is exposed to a defect of %s: %s. Workaround: %s"
                .formatted(exposure.field().path(), defect.versions(), defect.symptom(), defect.workaround());
    }

    private static List<String> erasure(TableAudit.Searched erasure) {
        String column = erasure.column().path().toString();
        if (erasure.coverage().isEmpty()) {
            return erasure.isErased() ? List.of("this table never had a column " + column) : List.of();
        }
        String subject = erasure.column().status() == ErasedColumn.Status.UNTRACEABLE
                ? column + ", or of any other dropped column whose schemas are pruned,"
                : column;
        return List.of(
                (erasure.isErased()
                                ? "no value of " + subject + " was found in "
                                : "values of " + subject + " were looked for in ")
                        + String.join(", ", looked(erasure.coverage().get())),
                "the search for " + column + " cannot see " + String.join("; ", UNSEEN));
    }

    static List<String> looked(ErasureSearch.Coverage coverage) {
        return List.of(
                Words.count(coverage.files(), "data or delete file") + " of "
                        + Words.count(coverage.snapshots(), "snapshot"),
                "the bounds and partition values of " + Words.count(coverage.manifests(), "manifest")
                        + " and manifest lists",
                Words.count(coverage.statisticsFiles(), "statistics file"),
                "the defaults and snapshot summaries of " + Words.count(coverage.metadataFiles(), "metadata file"),
                Words.count(coverage.unreferencedFiles(), "unreferenced file") + " under "
                        + String.join(" and ", coverage.folders())
                        + (coverage.otherTables() == 0
                                ? ""
                                : ", apart from the files of " + Words.count(coverage.otherTables(), "other table")
                                        + " there"));
    }

    static String summary(AuditResult result) {
        List<TableAudit> tables = result.tables();
        long unreachable = TableAudit.all(tables, TableAudit.Unreachable.class).size();
        List<TableAudit.Audited> audited = TableAudit.all(tables, TableAudit.Audited.class);
        long unread = sum(audited, table -> table.dataFiles() - table.footersRead());
        long unverified = sum(audited, TableAudit.Audited::unverified);
        long known = sum(
                tables, table -> table.findings().size() - result.fresh(table).size());
        long passedOver = result.passedOver().size();
        String counts = "%s: %s, %s, %d info"
                .formatted(
                        Words.count(tables.size() - unreachable, "table"),
                        Words.count(sum(tables, table -> result.count(table, Finding.Severity.ERROR)), "error"),
                        Words.count(sum(tables, table -> result.count(table, Finding.Severity.WARNING)), "warning"),
                        sum(tables, table -> result.count(table, Finding.Severity.INFO)));
        return Stream.of(
                        counts,
                        known == 0 ? "" : Words.count(known, "finding") + " in the baseline",
                        unread == 0 ? "" : Words.count(unread, "footer") + " not read",
                        unverified == 0
                                ? ""
                                : Words.count(unverified, "file") + " not verified (--deep reads the rows)",
                        unreachable == 0 ? "" : Words.count(unreachable, "table") + " not audited",
                        passedOver == 0 ? "" : passedOver + " skipped",
                        result.readers().isEmpty()
                                ? ""
                                : "a sample of each was read by " + ReaderVersion.titles(result.readers()))
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> number) {
        return items.stream().mapToLong(number).sum();
    }
}

package dev.fieldproof.command.audit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.report.ColumnHistoryTable;
import dev.fieldproof.report.Markdown;
import dev.fieldproof.report.Terminal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The audit for people: each table's figures, its columns' lives and its findings. */
public final class AuditReport {
    private AuditReport() {}

    public static String text(List<TableAudit> audits) {
        StringBuilder out = new StringBuilder();
        for (TableAudit audit : audits) {
            out.append(Terminal.text(audit.table()))
                    .append("\n  ")
                    .append(Terminal.text(figures(audit)))
                    .append("\n\n");
            lives(audit)
                    .ifPresent(
                            lives -> out.append(ColumnHistoryTable.text(lives)).append('\n'));
            for (Finding finding : audit.findings()) {
                String column =
                        finding.column().map(name -> " " + Terminal.text(name)).orElse("");
                out.append("  %s[%s]%s (%s)\n"
                                .formatted(Words.key(finding.severity()), finding.rule(), column, extent(finding)))
                        .append("    ")
                        .append(Terminal.text(finding.message()))
                        .append('\n');
            }
            out.append(audit.findings().isEmpty() ? "" : "\n");
        }
        return out + summary(audits) + "\n";
    }

    public static String markdown(List<TableAudit> audits) {
        StringBuilder out = new StringBuilder("# Audit\n\n" + summary(audits) + "\n");
        for (TableAudit audit : audits) {
            out.append("\n## ")
                    .append(Markdown.code(audit.table()))
                    .append("\n\n")
                    .append(Markdown.text(figures(audit)))
                    .append('\n');
            if (!audit.findings().isEmpty()) {
                List<String> header = List.of("severity", "rule", "column", "extent", "finding");
                out.append('\n').append(Markdown.table(header, Lists.transform(audit.findings(), AuditReport::row)));
            }
            lives(audit).ifPresent(lives -> out.append('\n').append(ColumnHistoryTable.markdown(lives)));
        }
        return out.toString();
    }

    private static List<String> row(Finding finding) {
        return List.of(
                Words.key(finding.severity()),
                Markdown.code(finding.rule()),
                finding.column().map(Markdown::code).orElse(""),
                extent(finding),
                Markdown.text(finding.message()));
    }

    private static Optional<List<ColumnHistory>> lives(TableAudit audit) {
        return audit instanceof TableAudit.Audited audited
                ? Optional.of(ColumnHistory.of(audited.metadata(), audited.footerCounts()))
                : Optional.empty();
    }

    private static String extent(Finding finding) {
        return finding.extent().files() == 0 ? "metadata" : finding.extent().toString();
    }

    private static String figures(TableAudit audit) {
        return switch (audit) {
            case TableAudit.Audited table ->
                String.join(
                        ", ",
                        "format version " + table.metadata().formatVersion(),
                        Words.count(table.metadata().schemas().size(), "schema"),
                        Words.count(table.metadata().snapshots().size(), "snapshot"),
                        Words.count(table.dataFiles(), "data file"),
                        Words.count(table.deleteFiles(), "delete file"),
                        Words.count(table.footersRead(), "footer") + " read");
            case TableAudit.Damaged _ -> "its metadata cannot be read";
            case TableAudit.Unreachable unreachable -> "not audited. " + unreachable.error();
        };
    }

    private static String summary(List<TableAudit> audits) {
        Map<Finding.Severity, Long> counts = audits.stream()
                .flatMap(audit -> audit.findings().stream())
                .collect(groupingBy(Finding::severity, counting()));
        long unreachable =
                audits.stream().filter(TableAudit.Unreachable.class::isInstance).count();
        long unread = audits.stream()
                .mapToLong(audit ->
                        audit instanceof TableAudit.Audited table ? table.dataFiles() - table.footersRead() : 0)
                .sum();
        return "%s: %s, %s, %d info%s%s"
                .formatted(
                        Words.count(audits.size() - unreachable, "table"),
                        Words.count(counts.getOrDefault(Finding.Severity.ERROR, 0L), "error"),
                        Words.count(counts.getOrDefault(Finding.Severity.WARNING, 0L), "warning"),
                        counts.getOrDefault(Finding.Severity.INFO, 0L),
                        unread == 0 ? "" : "; " + Words.count(unread, "footer") + " not read",
                        unreachable == 0 ? "" : "; " + Words.count(unreachable, "table") + " not audited");
    }
}

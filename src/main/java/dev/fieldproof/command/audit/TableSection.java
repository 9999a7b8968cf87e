package dev.fieldproof.command.audit;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.ColumnHistory;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** One table on the audit's page: its row in the list, and its section with the findings and the columns. */
final class TableSection {
    private static final Html LEGEND = new Html("""
            <p class="legend"><span class="current">as in the current schema</span> <span class="earlier">in an earlier schema</span>
            <span class="differs">files differ from the current schema</span> <span class="foreign">files match no schema</span>
            <span class="absent">absent or dropped</span></p>
            """);

    private final AuditResult result;
    private final TableAudit audit;
    private final Anchors anchors;
    private final String id;

    TableSection(AuditResult result, TableAudit audit, Anchors anchors) {
        this.result = result;
        this.audit = audit;
        this.anchors = anchors;
        this.id = anchors.next("table", audit.stableName());
    }

    Html overview() {
        boolean audited = !(audit instanceof TableAudit.Unreachable);
        OptionalLong files = audit instanceof TableAudit.Audited table && !table.hasUnreadManifests()
                ? OptionalLong.of(table.dataFiles())
                : OptionalLong.empty();
        return Html.of(
                "<tr data-table=\"%s\"><td><a href=\"#%s\"><code>%s</code></a></td>%s%s%s<td class=\"%s\">%s</td></tr>\n",
                id,
                id,
                audit.table(),
                Html.join(Stream.of(Finding.Severity.ERROR, Finding.Severity.WARNING, Finding.Severity.INFO)
                        .map(severity -> number(
                                audited ? OptionalLong.of(result.count(audit, severity)) : OptionalLong.empty(),
                                Words.key(severity)))),
                number(result.affectedRows(audit), "plain"),
                number(files, "plain"),
                audited ? "plain" : "error",
                AuditWords.trouble(result, audit));
    }

    Html details(boolean open) {
        return Html.of(
                "<details id=\"%s\" class=\"table\" data-name=\"%s\"%s><summary><code>%s</code> %s</summary>\n<p class=\"figures\">%s</p>\n%s%s%s</details>\n",
                id,
                audit.table(),
                open ? " open" : "",
                audit.table(),
                status(),
                AuditWords.figures(audit),
                Html.join(audit.findings().stream().map(this::finding)),
                Html.join(AuditWords.notes(audit).stream().map(note -> Html.of("<p class=\"note\">%s</p>\n", note))),
                audit instanceof TableAudit.Audited table ? columns(table) : Html.NONE);
    }

    private Html status() {
        if (audit instanceof TableAudit.Unreachable) {
            return badge(Finding.Severity.ERROR, "not audited");
        }
        return Html.join(Stream.of(Finding.Severity.ERROR, Finding.Severity.WARNING)
                .filter(severity -> result.count(audit, severity) > 0)
                .map(severity -> badge(severity, Words.count(result.count(audit, severity), Words.key(severity)))));
    }

    private Html finding(Finding finding) {
        String anchor = anchors.next(
                id, finding.rule() + finding.column().map("."::concat).orElse(""));
        return Html.of(
                """
            <article id="%s" class="finding" data-severity="%s" data-terms="%s %s">
            <h3>%s<a href="#%s"><code>%s</code></a>%s <small>%s</small></h3>
            <p>%s</p>
            <button popovertarget="rule-%s">What this means, and what to do</button>
            %s%s</article>
            """,
                anchor,
                Words.key(finding.severity()),
                finding.rule(),
                finding.column().orElse(""),
                badge(finding.severity(), Words.key(finding.severity())),
                anchor,
                finding.rule(),
                finding.column()
                        .map(column -> Html.of(" on <code>%s</code>", column))
                        .orElse(Html.NONE),
                AuditWords.extent(result, audit, finding),
                finding.message(),
                finding.rule(),
                paths(finding),
                result.remedy(audit, finding)
                        .map(sql -> Html.of(
                                "<div class=\"remedy\">Remedy <button class=\"copy\">Copy</button><pre>%s</pre></div>\n",
                                sql))
                        .orElse(Html.NONE));
    }

    private static Html paths(Finding finding) {
        if (finding.paths().isEmpty()) {
            return Html.NONE;
        }
        long more = finding.extent().files() - finding.paths().size();
        return Html.of(
                "<details><summary>Files</summary><pre>%s</pre>%s</details>\n",
                String.join("\n", finding.paths()),
                more > 0
                        ? Html.of("<p>and %s more; <code>--all-paths</code> lists them</p>", grouped(more))
                        : Html.NONE);
    }

    private static Html columns(TableAudit.Audited table) {
        ColumnTimeline picture = new ColumnTimeline(table.metadata());
        Stream<Html> rows = ColumnHistory.of(table.metadata(), table.footerCounts()).stream()
                .map(life -> {
                    List<Finding> findings = table.findings().stream()
                            .filter(finding -> finding.fieldId().equals(OptionalInt.of(life.id())))
                            .toList();
                    return Html.of(
                            "<tr class=\"%s\"><td>%s</td><td><code>%s</code> %s</td><td>%s</td><td>%s</td></tr>\n",
                            findings.isEmpty() ? "sound" : "affected",
                            life.id(),
                            life.inSchemas().isEmpty()
                                    ? "unknown"
                                    : life.inSchemas().getLast().name(),
                            Html.join(findings.stream().map(finding -> badge(finding.severity(), finding.rule()))),
                            picture.inSchemas(life),
                            table.hasUnreadManifests() && table.dataFiles() == 0
                                    ? Html.of("files unknown")
                                    : picture.inFiles(life));
                });
        return Html.of(
                "<table class=\"columns\"><thead><tr><th>id</th><th>column</th><th>in the schemas, oldest first</th><th>in the live files</th></tr></thead><tbody>\n%s</tbody></table>\n%s",
                Html.join(rows), LEGEND);
    }

    private static Html badge(Finding.Severity severity, String text) {
        return Html.of("<span class=\"badge %s\">%s</span> ", Words.key(severity), text);
    }

    /** What is unknown sorts above every number. */
    private static Html number(OptionalLong number, String style) {
        return Html.of(
                "<td class=\"number %s\" data-sort=\"%s\">%s</td>",
                number.orElse(0) == 0 ? "zero" : style,
                number.orElse(Long.MAX_VALUE),
                number.isPresent() ? grouped(number.getAsLong()) : "unknown");
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}

package dev.fieldproof.command.rehearse.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.verdict.Advice;
import dev.fieldproof.command.rehearse.verdict.Gate;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.report.ColumnHistoryTable;
import dev.fieldproof.report.Markdown;
import java.util.List;

/** A rehearsal for a pull request: the same summary as in a terminal, and the details folded. */
public record RehearsalMarkdown(Rehearsal rehearsal, Gate gate) {
    public String render() {
        Summary summary = new Summary(rehearsal, gate);
        boolean passes = gate.passes(rehearsal);
        List<String> blocks = Lists.newArrayList(
                "## Rehearsal of " + Markdown.code(rehearsal.title()) + ": " + (passes ? "passed" : "failed") + "\n");
        if (passes) {
            blocks.add(Markdown.text(summary.pass()) + "\n");
        }
        summary.failures().forEach(failure -> blocks.addAll(failure(failure)));
        StringBuilder list = new StringBuilder();
        summary.remarks().forEach((label, remarks) -> list.append(item(label, remarks)));
        summary.coverage().forEach((label, text) -> list.append(item(label, List.of(text))));
        blocks.add(list.toString());
        if (rehearsal.trino().isPresent()) {
            blocks.add("<details>\n<summary>Every verdict, reason and statement</summary>\n");
            blocks.addAll(details(new RehearsalDetails(rehearsal, gate)));
            blocks.add("</details>\n");
        }
        blocks.removeIf(String::isEmpty);
        return String.join("\n", blocks);
    }

    private static List<String> failure(Failure failure) {
        String gap = failure.headline().startsWith(" ") ? " " : "";
        List<String> blocks = Lists.newArrayList(
                "**" + Markdown.code(failure.place()) + "**" + gap + Markdown.text(failure.headline()) + "\n");
        if (!failure.reasons().isEmpty()) {
            blocks.add("**Affects:** " + Markdown.text(String.join("; ", failure.affected())) + "\n");
        }
        for (Advice advice : failure.fixes()) {
            blocks.add("**Fix:** " + Markdown.text(advice.text()) + "\n");
            advice.comment().ifPresent(comment -> blocks.add(Markdown.block("sql", comment)));
            advice.scripts().forEach((label, sql) -> blocks.add(label + "\n\n" + Markdown.block("sql", sql)));
        }
        return blocks;
    }

    private static String item(String label, List<String> texts) {
        String lead = texts.size() == 1 ? " " : "\n  - ";
        return "- **" + label + ":**"
                + texts.stream().map(text -> lead + Markdown.text(text)).collect(joining()) + "\n";
    }

    private List<String> details(RehearsalDetails details) {
        List<String> blocks = Lists.newArrayList(
                details.consumers(Markdown::code).as(Markdown::table),
                details.tables(Markdown::code).as(Markdown::table));
        if (!rehearsal.reasons().isEmpty()) {
            blocks.add("### Reasons\n");
            blocks.add(Markdown.table(
                    List.of("consumer", "verdict", "on", "at", "why"),
                    Lists.transform(rehearsal.reasons(), reason -> row(reason, details))));
        }
        blocks.add("### After each statement\n");
        List<String> header = Lists.newArrayList("statement");
        rehearsal.verdicts().keySet().forEach(consumer -> header.add(consumer.name()));
        header.add("rows");
        blocks.add(Markdown.table(header, Lists.transform(rehearsal.steps(), RehearsalMarkdown::row)));
        details.withColumns()
                .forEach(table -> blocks.add(
                        "### Columns of " + Markdown.code(table.name().table()) + " afterwards\n\n"
                                + ColumnHistoryTable.markdown(table.columns())));
        return blocks;
    }

    private static List<String> row(Reason reason, RehearsalDetails details) {
        // Another reader's request names the copy's files, which are gone when the report is read.
        String why = reason.consumer().equals(TableConsumer.BY_ID)
                        || reason.request().isEmpty()
                ? reason.explain(Markdown::text, Markdown::code)
                : Markdown.text(reason.message());
        return List.of(
                Markdown.code(reason.consumer().name()),
                details.verdict(reason),
                Markdown.code(reason.place()),
                Markdown.code(reason.statement().place()),
                why
                        + details.because(reason)
                                .map(text -> ". Accepted because " + Markdown.text(text))
                                .orElse(""));
    }

    private static List<String> row(Rehearsal.Step step) {
        Attempt attempt = step.attempt();
        List<String> row =
                Lists.newArrayList(Markdown.code(step.statement().parsed().sql()));
        for (Verdict verdict : step.verdicts().values()) {
            row.add(attempt.error().isPresent() ? Words.key(attempt.status()).replace('_', ' ') : Words.key(verdict));
        }
        row.add(attempt.tried().map(Markdown::text).orElse(""));
        return row;
    }
}

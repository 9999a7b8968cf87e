package dev.fieldproof.command.rehearse.report;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.verdict.Advice;
import dev.fieldproof.command.rehearse.verdict.Gate;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.report.ColumnHistoryTable;
import dev.fieldproof.report.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rehearsal for a terminal. The first lines give the outcome, the cause and the fix. */
public record RehearsalText(Rehearsal rehearsal, Gate gate) {
    /** With the headline, the coverage and two blank lines, a pass has at most 12. There is one for each label. */
    private static final int REMARK_LINES = 7;

    private static final int DETAIL_LINES = 8;

    public String summary() {
        return summary(new Summary(rehearsal, gate));
    }

    private String summary(Summary summary) {
        List<String> blocks = new ArrayList<>();
        if (gate.passes(rehearsal)) {
            blocks.add("PASSED  " + Terminal.text(summary.pass()) + "\n");
        }
        for (Failure failure : summary.failures()) {
            blocks.add("FAILED  " + Terminal.text(failure.place() + failure.headline()) + "\n");
            blocks.add(failure(failure));
        }
        blocks.add(labelled(within(REMARK_LINES, summary.remarks())));
        blocks.add(labelled(Maps.transformValues(summary.coverage(), List::of)));
        blocks.removeIf(String::isEmpty);
        return String.join("\n", blocks);
    }

    /** The summary, and then every verdict, reason and statement. */
    public String verbose() {
        RehearsalDetails details = new RehearsalDetails(rehearsal, gate);
        Summary summary = new Summary(rehearsal, gate);
        StringBuilder out = new StringBuilder(summary(summary));
        if (rehearsal.trino().isPresent()) {
            out.append('\n').append(details.consumers(word -> word).as(Terminal::table));
            out.append('\n').append(details.tables(word -> word).as(Terminal::table));
        }
        for (Reason reason : rehearsal.reasons()) {
            out.append("\n  "
                    + Terminal.text(reason.consumer().name() + ": " + details.verdict(reason) + " on " + reason.place()
                            + ", at " + reason.statement().place()));
            out.append("\n    " + reason.explain(Terminal::text, Terminal::text) + "\n");
            details.because(reason).ifPresent(why -> out.append("    accepted because " + Terminal.text(why) + "\n"));
        }
        if (rehearsal.steps().size() > 1) {
            out.append("\nEach statement's verdicts include the harm of those before it.\n");
        }
        int number = 0;
        for (Rehearsal.Step step : rehearsal.steps()) {
            out.append("\n%d. %s\n   %s\n"
                    .formatted(
                            ++number,
                            Terminal.text(step.statement().parsed().sql()),
                            Terminal.text(step.statement().place() + ": " + result(step))));
            step.attempt().tried().ifPresent(tried -> out.append("   " + Terminal.text(tried) + "\n"));
        }
        details.withColumns()
                .forEach(table ->
                        out.append("\nColumns of " + Terminal.text(table.name().table()) + " afterwards:\n"
                                + ColumnHistoryTable.text(table.columns())));
        Map<String, List<String>> remarks = summary.remarks();
        return remarks.isEmpty() ? out.toString() : out + "\nAll remarks:\n" + labelled(remarks);
    }

    private static String result(Rehearsal.Step step) {
        return step.attempt()
                .describe()
                .orElseGet(() -> step.verdicts().entrySet().stream()
                        .map(verdict -> verdict.getKey().name() + " " + Words.key(verdict.getValue()))
                        .collect(joining(", ")));
    }

    private static String failure(Failure failure) {
        Map<String, List<String>> lines = new LinkedHashMap<>();
        if (!failure.reasons().isEmpty()) {
            lines.put("Affects", List.of(String.join("; ", failure.affected())));
        }
        for (Advice advice : failure.fixes()) {
            List<String> fix = lines.computeIfAbsent(lines.containsKey("Fix") ? "Also" : "Fix", _ -> new ArrayList<>());
            fix.add(advice.text());
            advice.comment().ifPresent(fix::add);
            advice.scripts().forEach((label, sql) -> {
                fix.add(label);
                sql.lines().map("  "::concat).forEach(fix::add);
            });
        }
        lines.put("Details", first(DETAIL_LINES, failure.details()));
        return labelled(lines);
    }

    /** Each label gets one line, and the lines that are left go to the first labels. */
    private static Map<String, List<String>> within(int budget, Map<String, List<String>> remarks) {
        Map<String, List<String>> shown = new LinkedHashMap<>();
        int spare = budget - remarks.size();
        for (Map.Entry<String, List<String>> remark : remarks.entrySet()) {
            int extra = Math.min(spare, remark.getValue().size() - 1);
            shown.put(remark.getKey(), first(1 + extra, remark.getValue()));
            spare -= extra;
        }
        return shown;
    }

    private static List<String> first(int count, List<String> lines) {
        if (lines.size() <= count) {
            return lines;
        }
        List<String> shown = new ArrayList<>(lines.subList(0, count));
        shown.add(shown.removeLast() + " (and " + (lines.size() - count) + " more; --verbose shows all)");
        return shown;
    }

    private static String labelled(Map<String, List<String>> lines) {
        int width = lines.keySet().stream().mapToInt(String::length).max().orElse(0);
        StringBuilder out = new StringBuilder();
        lines.forEach((label, texts) -> {
            for (int i = 0; i < texts.size(); i++) {
                String text = texts.get(i);
                String indent = " ".repeat(text.length() - text.stripLeading().length());
                out.append("  " + Strings.padEnd(i == 0 ? label : "", width, ' ') + "  " + indent
                        + Terminal.text(text.stripLeading()) + "\n");
            }
        });
        return out.toString();
    }
}

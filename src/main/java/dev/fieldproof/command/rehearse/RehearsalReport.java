package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.report.ColumnHistoryTable;
import dev.fieldproof.report.Markdown;
import dev.fieldproof.report.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A rehearsal for people: the verdicts first, then their reasons, then each statement. */
public record RehearsalReport(Rehearsal rehearsal, Gate gate) {
    private static final List<String> VERDICTS = List.of("consumer", "verdict", "what to do");

    public String text() {
        StringBuilder out =
                new StringBuilder("Rehearsal of " + Terminal.text(rehearsal.table()) + ": " + outcome() + "\n");
        out.append(Terminal.text(versions())).append("\n\n").append(Terminal.table(VERDICTS, verdicts(word -> word)));
        for (Impact impact : rehearsal.last().worstFirst()) {
            String column =
                    impact.column().map(name -> " on " + Terminal.text(name)).orElse("");
            out.append("\n  " + impact.consumer().name() + ": " + verdict(impact) + column + "\n    ");
            out.append(rehearsal.explain(impact, Terminal::text, Terminal::text))
                    .append('\n');
        }
        int number = 0;
        for (Rehearsal.Step step : rehearsal.steps()) {
            String verdicts = consumers().stream()
                    .map(consumer ->
                            consumer.name() + " " + Words.key(step.assessment().verdict(consumer)))
                    .collect(joining(", "));
            String result = step.error().map("refused: "::concat).orElse(verdicts);
            out.append("\n%d. %s\n   %s\n".formatted(++number, Terminal.text(step.sql()), Terminal.text(result)));
        }
        out.append('\n').append(ColumnHistoryTable.text(rehearsal.lives()));
        notes().forEach(note ->
                out.append("\nnote: ").append(Terminal.text(note)).append('\n'));
        return out.toString();
    }

    public String markdown() {
        List<String> blocks = new ArrayList<>();
        blocks.add("## Rehearsal of " + Markdown.code(rehearsal.table()) + ": " + outcome() + "\n");
        blocks.add(Markdown.table(VERDICTS, verdicts(Markdown::code)));
        rehearsal
                .last()
                .error()
                .ifPresent(error -> blocks.add(
                        "**Statement " + rehearsal.steps().size() + " was refused:** " + Markdown.text(error) + "\n"));
        if (!rehearsal.last().worstFirst().isEmpty()) {
            blocks.add("### Reasons\n");
            blocks.add(Markdown.table(
                    List.of("consumer", "verdict", "column", "why"),
                    Lists.transform(
                            rehearsal.last().worstFirst(),
                            impact -> List.of(
                                    Markdown.code(impact.consumer().name()),
                                    verdict(impact),
                                    impact.column().map(Markdown::code).orElse(""),
                                    rehearsal.explain(impact, Markdown::text, Markdown::code)))));
        }
        blocks.add("### After each statement\n");
        List<String> header = Lists.newArrayList("statement");
        consumers().forEach(consumer -> header.add(consumer.name()));
        blocks.add(Markdown.table(header, Lists.transform(rehearsal.steps(), this::row)));
        blocks.add("### Columns afterwards\n");
        blocks.add(ColumnHistoryTable.markdown(rehearsal.lives()));
        blocks.add(Stream.concat(Stream.of(versions()), notes().stream())
                .map(note -> "- " + Markdown.text(note) + "\n")
                .collect(joining()));
        return String.join("\n", blocks);
    }

    private List<String> row(Rehearsal.Step step) {
        List<String> row = Lists.newArrayList(Markdown.code(step.sql()));
        for (TableConsumer consumer : consumers()) {
            row.add(
                    step.error().isPresent()
                            ? "refused"
                            : Words.key(step.assessment().verdict(consumer)));
        }
        return row;
    }

    private List<List<String>> verdicts(UnaryOperator<String> code) {
        return Lists.transform(consumers(), consumer -> {
            String verdict = Words.key(rehearsal.last().assessment().verdict(consumer));
            return List.of(code.apply(consumer.name()), code.apply(verdict), advice(consumer));
        });
    }

    private String advice(TableConsumer consumer) {
        boolean blocks = gate.blocking(rehearsal).stream()
                .anyMatch(impact -> impact.consumer().equals(consumer));
        String remark = blocks ? "" : gate.counts(consumer) ? " (accepted)" : " (not in --consumers)";
        return switch (rehearsal.last().assessment().verdict(consumer)) {
            case SAFE -> "nothing";
            case CAUTION -> "give notice";
            case UNKNOWN -> "find out first";
            case BREAKS -> "change the consumer first" + remark;
            case WRONG_DATA -> "do not make this change" + remark;
        };
    }

    private String verdict(Impact impact) {
        return Words.key(impact.verdict()) + (gate.wavesThrough(impact, rehearsal) ? " (accepted)" : "");
    }

    private String outcome() {
        int unknown = rehearsal.last().assessment().unknowns().size();
        return (gate.passes(rehearsal) ? "passed" : "failed")
                + (unknown == 0 ? "" : ", with " + Words.count(unknown, "verdict") + " unknown");
    }

    private String versions() {
        return "Rehearsed on Trino " + rehearsal.trino()
                + rehearsal.sourceTrino().map("; the source runs "::concat).orElse("") + ".";
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(rehearsal.notes());
        if (rehearsal.notTried() > 0) {
            notes.add("Not tried after statement " + rehearsal.steps().size() + ": "
                    + Words.count(rehearsal.notTried(), "statement") + ".");
        }
        return notes;
    }

    private List<TableConsumer> consumers() {
        return rehearsal.last().assessment().consumers();
    }
}

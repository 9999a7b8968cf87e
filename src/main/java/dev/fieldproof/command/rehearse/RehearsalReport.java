package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.report.ColumnHistoryTable;
import dev.fieldproof.report.Markdown;
import dev.fieldproof.report.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A rehearsal for people: the verdicts first, then their reasons, then each statement. */
public final class RehearsalReport {
    private static final List<String> VERDICTS = List.of("consumer", "verdict", "what to do");
    private static final List<String> CONSUMERS =
            Stream.of(TableConsumer.values()).map(Words::key).toList();

    private final Rehearsal rehearsal;
    private final Gate gate;

    public RehearsalReport(Rehearsal rehearsal, Gate gate) {
        this.rehearsal = rehearsal;
        this.gate = gate;
    }

    public String text() {
        StringBuilder out =
                new StringBuilder("Rehearsal of " + Terminal.text(rehearsal.table()) + ": " + outcome() + "\n");
        out.append(Terminal.text(versions())).append("\n\n").append(Terminal.table(VERDICTS, verdicts(word -> word)));
        for (Harm harm : rehearsal.last().harms()) {
            out.append("\n  %s: %s%s\n    %s\n"
                    .formatted(
                            Words.key(harm.consumer()),
                            verdict(harm),
                            harm.column()
                                    .map(column -> " on " + Terminal.text(column))
                                    .orElse(""),
                            harm.explain(Terminal::text, Terminal::text)));
        }
        int number = 0;
        for (Rehearsal.Step step : rehearsal.steps()) {
            String result = step.error()
                    .map("refused: "::concat)
                    .orElseGet(() -> Stream.of(TableConsumer.values())
                            .map(consumer -> Words.key(consumer) + " " + Words.key(step.verdict(consumer)))
                            .collect(joining(", ")));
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
        if (!rehearsal.last().harms().isEmpty()) {
            blocks.add("### Reasons\n");
            blocks.add(Markdown.table(
                    List.of("consumer", "verdict", "column", "why"),
                    Lists.transform(
                            rehearsal.last().harms(),
                            harm -> List.of(
                                    Markdown.code(Words.key(harm.consumer())),
                                    verdict(harm),
                                    harm.column().map(Markdown::code).orElse(""),
                                    harm.explain(Markdown::text, Markdown::code)))));
        }
        blocks.add("### After each statement\n");
        blocks.add(Markdown.table(
                ImmutableList.copyOf(Iterables.concat(List.of("statement"), CONSUMERS)),
                Lists.transform(rehearsal.steps(), RehearsalReport::row)));
        blocks.add("### Columns afterwards\n");
        blocks.add(ColumnHistoryTable.markdown(rehearsal.lives()));
        blocks.add(Stream.concat(Stream.of(versions()), notes().stream())
                .map(note -> "- " + Markdown.text(note) + "\n")
                .collect(joining()));
        return String.join("\n", blocks);
    }

    private static List<String> row(Rehearsal.Step step) {
        return Stream.concat(
                        Stream.of(Markdown.code(step.sql())),
                        Stream.of(TableConsumer.values())
                                .map(consumer ->
                                        step.error().isPresent() ? "refused" : Words.key(step.verdict(consumer))))
                .toList();
    }

    private List<List<String>> verdicts(UnaryOperator<String> code) {
        return Stream.of(TableConsumer.values())
                .map(consumer -> List.of(
                        code.apply(Words.key(consumer)),
                        code.apply(Words.key(rehearsal.last().verdict(consumer))),
                        advice(consumer)))
                .toList();
    }

    private String advice(TableConsumer consumer) {
        boolean blocks = gate.blocking(rehearsal).stream().anyMatch(harm -> harm.consumer() == consumer);
        String remark = blocks ? "" : gate.counts(consumer) ? " (accepted)" : " (not in --consumers)";
        return switch (rehearsal.last().verdict(consumer)) {
            case SAFE -> "nothing";
            case CAUTION -> "give notice";
            case BREAKS -> "change the consumer first" + remark;
            case WRONG_DATA -> "do not make this change" + remark;
        };
    }

    private String verdict(Harm harm) {
        return Words.key(harm.verdict()) + (gate.wavesThrough(harm) ? " (accepted)" : "");
    }

    private String outcome() {
        return gate.passes(rehearsal) ? "passed" : "failed";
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
}

package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The end of a report: what the verdicts mean for how a team works. */
final class TeamRules {

    private TeamRules() {}

    static String render(List<ChangeRow> changes) {
        if (changes.isEmpty()) {
            return "";
        }
        boolean anyUnknown = changes.stream()
                .anyMatch(change -> !change.assessment().unknowns().isEmpty());
        List<Verdict> verdicts = Stream.of(Verdict.values())
                .filter(verdict -> anyUnknown || verdict != Verdict.UNKNOWN)
                .toList();
        List<String> header = Lists.newArrayList("change");
        verdicts.stream().map(TeamRules::rule).forEach(header::add);
        List<List<String>> rows = new ArrayList<>();
        StringBuilder harm = new StringBuilder();
        for (ChangeRow change : changes) {
            rows.add(Lists.newArrayList(change.label()));
            verdicts.forEach(verdict -> rows.getLast().add(consumers(change, verdict)));
            for (TableConsumer script : TableConsumer.SCRIPTS) {
                Verdict verdict = change.assessment().verdict(script);
                if (verdict.isWorseThan(Verdict.CAUTION)) {
                    harm.append("\n- " + change.label() + ". A script that reads "
                            + script.name().replace('_', ' ') + " " + fate(change, script) + ": "
                            + EffectMarkdown.why(change.assessment(), script) + ".");
                }
            }
        }
        return "# Team rules\n\n"
                + "Find the consumers that your table has. The one furthest to the right gives the rule for a change.\n\n"
                + Markdown.table(header, rows) + "\nWhat breaks for a script that does not read by field id:"
                + (harm.isEmpty() ? " nothing, if it converts types and reads a missing column as NULL." : "\n" + harm);
    }

    private static String fate(ChangeRow change, TableConsumer script) {
        Impact worst = change.assessment().worst(script).orElseThrow();
        if (worst.cause() instanceof Cause.FirstDeletes) {
            return "gets deleted rows";
        }
        return switch (worst.verdict()) {
            case BREAKS -> "gets an error or NULL";
            case WRONG_DATA -> "gets another column's values";
            case SAFE, CAUTION, UNKNOWN -> "was not judged";
        };
    }

    private static String consumers(ChangeRow change, Verdict verdict) {
        return change.assessment().consumers().stream()
                .filter(reader -> change.assessment().verdict(reader) == verdict)
                .map(reader -> Markdown.code(reader.name()))
                .collect(joining(", "));
    }

    private static String rule(Verdict verdict) {
        return switch (verdict) {
            case SAFE -> "any time";
            case CAUTION -> "give notice";
            case UNKNOWN -> "find out first";
            case BREAKS -> "change the consumer first";
            case WRONG_DATA -> "do not";
        };
    }
}

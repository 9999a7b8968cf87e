package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.TableConsumer;
import java.util.List;
import java.util.stream.Stream;

/** The end of a report: what the verdicts mean for how a team works. */
final class TeamRules {
    private static final List<TableConsumer> SCRIPTS = List.of(TableConsumer.BY_NAME, TableConsumer.BY_POSITION);

    private TeamRules() {}

    static String render(List<ChangeRow> changes) {
        if (changes.isEmpty()) {
            return "";
        }
        List<List<String>> rows = changes.stream()
                .map(change -> Stream.concat(
                                Stream.of(change.label()),
                                Stream.of(Verdict.values()).map(verdict -> consumers(change, verdict)))
                        .toList())
                .toList();
        String harm = changes.stream()
                .flatMap(change -> SCRIPTS.stream()
                        .filter(script -> change.assessment().verdict(script).isWorseThan(Verdict.CAUTION))
                        .map(script -> "- " + change.label() + ". A script that reads "
                                + Words.key(script).replace('_', ' ')
                                + (change.assessment().verdict(script) == Verdict.BREAKS
                                        ? " gets an error or NULL: "
                                        : " gets another column's values: ")
                                + EffectMarkdown.why(change.assessment(), script) + "."))
                .collect(joining("\n"));
        return "# Team rules\n\nFind the consumers that your table has. The one furthest to the right gives the rule for a change.\n\n"
                + Markdown.table(
                        Stream.concat(
                                        Stream.of("change"),
                                        Stream.of(Verdict.values()).map(TeamRules::rule))
                                .toList(),
                        rows)
                + "\nWhat breaks for a script that does not read by field id:"
                + (harm.isEmpty()
                        ? " nothing, if it converts types and reads a missing column as NULL."
                        : "\n\n" + harm);
    }

    private static String consumers(ChangeRow change, Verdict verdict) {
        return Stream.of(TableConsumer.values())
                .filter(reader -> change.assessment().verdict(reader) == verdict)
                .map(reader -> Markdown.code(Words.key(reader)))
                .collect(joining(", "));
    }

    private static String rule(Verdict verdict) {
        return switch (verdict) {
            case SAFE -> "any time";
            case CAUTION -> "give notice";
            case BREAKS -> "change the consumer first";
            case WRONG_DATA -> "do not";
        };
    }
}

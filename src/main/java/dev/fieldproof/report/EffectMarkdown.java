package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.FileDiff;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.result.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one change did: to the table's figures, to its fields beside their footers, and to each consumer. */
final class EffectMarkdown {
    /** A wider table shows only the fields that changed. */
    private static final int MAX_UNCHANGED_FIELDS = 12;

    private EffectMarkdown() {}

    static String render(Effect effect) {
        return figures(effect) + "\n\n" + fields(effect) + "\n" + verdicts(effect.assessment());
    }

    static String verdict(Verdict verdict) {
        return verdict.isWorseThan(Verdict.CAUTION) ? "**" + Words.key(verdict) + "**" : Words.key(verdict);
    }

    private static String figures(Effect effect) {
        Metadata before = effect.before().metadata();
        Metadata after = effect.after().metadata();
        FileDiff files =
                FileDiff.between(effect.before().dataFiles(), effect.after().dataFiles());
        return "Current schema: " + step(before.currentSchemaId(), after.currentSchemaId())
                + ". Last column id: " + step(before.lastColumnId(), after.lastColumnId())
                + ". Snapshots: "
                + step(before.snapshots().size(), after.snapshots().size())
                + ". Data files: "
                + (files.isEmpty() ? effect.after().dataFiles().size() + ", none rewritten" : files) + ".";
    }

    private static String step(int before, int after) {
        return before == after ? "still " + after : before + " → " + after;
    }

    private static String fields(Effect effect) {
        Set<Integer> changed = effect.changedIds();
        List<ColumnHistory> lives = ColumnHistory.of(
                        effect.after().metadata(), effect.after().footerCounts())
                .stream()
                .filter(life -> life.current().isPresent() || !life.inFiles().isEmpty() || changed.contains(life.id()))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        for (ColumnHistory life : lives) {
            if (lives.size() <= MAX_UNCHANGED_FIELDS || changed.contains(life.id())) {
                String id = changed.contains(life.id()) ? "**" + life.id() + "**" : Integer.toString(life.id());
                rows.add(List.of(
                        id, form(effect.before().schema().field(life.id())), form(life.current()), inFiles(life)));
            }
        }
        return Markdown.table(List.of("id", "in the table before", "in the table after", "in the footers"), rows);
    }

    private static String inFiles(ColumnHistory life) {
        List<String> forms = new ArrayList<>();
        life.inFiles()
                .forEach((form, totals) -> forms.add(
                        Markdown.code(form.name()) + " " + form.type() + " in " + Words.count(totals.files(), "file")));
        return forms.isEmpty() ? "in no file" : forms.stream().sorted().collect(joining(", "));
    }

    private static String form(Optional<Field> field) {
        return field.map(found -> Markdown.code(found.path().toString()) + " " + found.type())
                .orElse("none");
    }

    private static String verdicts(Assessment assessment) {
        List<List<String>> rows = new ArrayList<>();
        for (TableConsumer consumer : assessment.consumers()) {
            rows.add(List.of(
                    Markdown.code(consumer.name()), verdict(assessment.verdict(consumer)), why(assessment, consumer)));
        }
        return Markdown.table(List.of("consumer", "verdict", "why"), rows);
    }

    /** The reasons behind a consumer's verdict, and none of the milder ones. */
    static String why(Assessment assessment, TableConsumer reader) {
        String reasons = assessment.impacts().stream()
                .filter(impact -> impact.consumer().equals(reader) && impact.verdict() == assessment.verdict(reader))
                .map(impact -> Markdown.text(ReportMarkdown.sameInEveryRun(impact.message())))
                .distinct()
                .limit(4)
                .collect(joining("; "));
        return reasons.isEmpty() ? "it gets the right values" : reasons;
    }
}

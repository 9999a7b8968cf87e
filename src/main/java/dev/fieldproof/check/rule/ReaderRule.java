package dev.fieldproof.check.rule;

import dev.fieldproof.check.CrossCheck;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FileTotals;
import java.util.ArrayList;
import java.util.List;

/** What the readers that an audit was asked to try made of a table. */
public final class ReaderRule {
    private ReaderRule() {}

    /** No message holds a row. */
    public static List<Finding> of(List<Mismatch> mismatches, List<CrossCheck.Skip> skips, Disclosure disclosure) {
        List<Finding> findings = new ArrayList<>();
        List<Mismatch> told = new ArrayList<>();
        for (Mismatch mismatch : mismatches) {
            if (told.stream().noneMatch(mismatch::repeats)) {
                findings.add(of(mismatch, disclosure));
            }
            told.add(mismatch);
        }
        for (CrossCheck.Skip skip : skips) {
            String message = skip.reader().name() + " could not be compared with the table's rows: " + skip.reason();
            findings.add(Rule.NOT_INSPECTED.onTable(FileTotals.NONE, message, List.of()));
        }
        return findings;
    }

    public static boolean isSkippedRead(Finding finding) {
        return Rule.NOT_INSPECTED.raised(finding) && finding.extent().equals(FileTotals.NONE);
    }

    private static Finding of(Mismatch mismatch, Disclosure disclosure) {
        Rule rule = mismatch.isUnsupported() ? Rule.READER_UNSUPPORTED : Rule.READER_DISAGREES;
        String message = mismatch.summary(disclosure)
                + mismatch.knownDefect(List.of())
                        .map(defect -> ". This is a " + defect.advice())
                        .orElse("")
                + (mismatch.isUnsupported() ? "" : ". It shows in: " + mismatch.requestOnOneLine(disclosure));
        return rule.finding(
                mismatch.field().map(Field::path),
                mismatch.field().stream().mapToInt(Field::id).findFirst(),
                new FileTotals(1, Math.max(0, mismatch.expected().count())),
                message,
                mismatch.file().stream().toList());
    }
}

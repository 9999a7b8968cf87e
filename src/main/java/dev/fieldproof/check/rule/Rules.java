package dev.fieldproof.check.rule;

import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import java.util.Comparator;
import java.util.List;

/** Runs every rule. A new rule needs a line here and a section in docs/audit.md. */
public final class Rules {
    private static final List<Rule> RULES = List.of(
            LayoutRules.NAME_DIFFERS,
            LayoutRules.NAME_REUSED,
            LayoutRules.TYPE_DIFFERS,
            LayoutRules.POSITION_DIFFERS,
            LayoutRules.DROPPED_DATA_REMAINS,
            TableRule.DELETES_PENDING,
            TableRule.NO_FIELD_IDS,
            MappingRules.UNMAPPED,
            MappingRules.MAPPING_MISDIRECTS,
            IdRules.FOREIGN_IDS,
            IdRules.HISTORY_UNKNOWN,
            TableRule.DROPPED_COLUMN_IN_USE,
            FileRule.FILE_MISSING,
            FileRule.FILE_UNREADABLE,
            FileRule.FILE_DIFFERS,
            FileRule.NOT_INSPECTED);

    private Rules() {}

    public static List<String> ruleIds() {
        return RULES.stream().map(Rule::id).toList();
    }

    public static List<Finding> of(Observation table) {
        FileSummary summary = new FileSummary();
        for (LiveFile file : table.files()) {
            summary.listed(file.entry());
            summary.inspected(file);
        }
        return of(table.metadata(), summary);
    }

    /** The worst come first. */
    public static List<Finding> of(Metadata table, FileSummary summary) {

        return RULES.stream()
                .flatMap(rule -> rule.check(table, summary))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** The one finding on a table whose metadata file is damaged. */
    public static Finding ofDamagedMetadata(String message) {
        return FileRule.FILE_UNREADABLE.onTable(new FileTotals(1, 0), message);
    }

    /** Whether it says only that files could not be looked at. */
    public static boolean isMissingEvidence(Finding finding) {
        return finding.rule().equals(FileRule.NOT_INSPECTED.id());
    }

    /** Whether an expiry of snapshots, while the files were being read, could have caused it. */
    public static boolean mayComeFromExpiry(Finding finding) {
        return finding.rule().equals(FileRule.FILE_MISSING.id())
                || finding.rule().equals(FileRule.FILE_UNREADABLE.id());
    }
}

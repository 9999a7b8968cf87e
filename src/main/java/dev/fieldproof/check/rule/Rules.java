package dev.fieldproof.check.rule;

import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs every rule. */
public final class Rules {
    private static final ColumnRule REQUIRED_ABSENT = new ColumnRule(
            Rule.REQUIRED_VIOLATED, "it is required, but files lack it, and %s", LayoutRules::absentRequired);

    private Rules() {}

    /** Those that a scenario can expect. */
    public static List<String> ruleIds() {
        return Rule.OBSERVED.stream().map(Rule::id).toList();
    }

    public static List<String> auditRuleIds() {
        return Stream.of(Rule.values()).map(Rule::id).toList();
    }

    public static List<Finding> of(Observation table) {
        FileSummary summary = new FileSummary();
        for (LiveFile file : table.files()) {
            summary.listed(file.entry());
            summary.inspected(file);
        }
        return run(Rule.OBSERVED, table.metadata(), summary);
    }

    /** The worst come first. */
    public static List<Finding> of(Metadata table, FileSummary summary) {
        return run(EnumSet.allOf(Rule.class), table, summary);
    }

    private static List<Finding> run(Set<Rule> rules, Metadata table, FileSummary summary) {
        return rules.stream()
                .flatMap(rule -> check(rule, table, summary))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    private static Stream<Finding> check(Rule rule, Metadata table, FileSummary files) {
        return switch (rule) {
            case NAME_DIFFERS -> new ColumnRule(rule, LayoutRules::otherNames).check(table, files);
            case NAME_REUSED -> new ColumnRule(rule, LayoutRules::namesakes).check(table, files);
            case TYPE_DIFFERS -> new ColumnRule(rule, LayoutRules::narrowerTypes).check(table, files);
            case POSITION_DIFFERS -> new ColumnRule(rule, LayoutRules::otherPositions).check(table, files);
            case DROPPED_DATA_REMAINS -> new ColumnRule(rule, LayoutRules::droppedFields).check(table, files);
            case UNMAPPED -> new ColumnRule(rule, MappingRules::unmapped).check(table, files);
            case MAPPING_MISDIRECTS -> new ColumnRule(rule, MappingRules::misdirected).check(table, files);
            case FOREIGN_IDS -> new ColumnRule(rule, IdRules::foreign).check(table, files);
            case HISTORY_UNKNOWN -> new ColumnRule(rule, IdRules::untraceable).check(table, files);
            case DELETES_PENDING -> TableRules.unlessEmpty(rule, files.liveDeletes());
            case NO_FIELD_IDS -> TableRules.filesWithoutIds(table, files);
            case DROPPED_COLUMN_IN_USE -> TableRules.droppedColumnsInUse(table, files);
            case NAMES_COLLIDE -> TableRules.collidingNames(table, files);
            case REQUIRED_VIOLATED ->
                Stream.concat(REQUIRED_ABSENT.check(table, files), FileRules.findings(rule, table, files));
            default -> FileRules.findings(rule, table, files);
        };
    }

    /** The one finding on a table whose metadata file is damaged. */
    public static Finding ofDamagedMetadata(Optional<String> path, String message) {
        return Rule.FILE_UNREADABLE.onTable(
                new FileTotals(1, 0), message, path.stream().toList());
    }

    /** The one finding on a table whose audit cannot go on without an archived file. */
    public static Finding ofArchivedMetadata(String path) {
        return Rule.FILE_ARCHIVED.onTable(
                new FileTotals(1, 0), "a file of the table's metadata is archived and must be restored", List.of(path));
    }

    public static Finding ofMissingTable() {
        return Rule.TABLE_MISSING.onTable(FileTotals.NONE, Rule.TABLE_MISSING.message(), List.of());
    }

    /** Whether it says only that files could not be looked at. */
    public static boolean isMissingEvidence(Finding finding) {
        return Rule.NOT_INSPECTED.raised(finding);
    }

    /** Whether its files could not be read, so that one of them may be a manifest whose rows are not counted. */
    public static boolean isOfUnreadFiles(Finding finding) {
        return Stream.of(Rule.FILE_UNREADABLE, Rule.FILE_ARCHIVED, Rule.NOT_INSPECTED)
                .anyMatch(rule -> rule.raised(finding));
    }

    /** Whether an expiry of snapshots, while the files were being read, could have caused it. */
    public static boolean mayComeFromExpiry(Finding finding) {
        return Stream.of(
                        Rule.FILE_MISSING,
                        Rule.DELETES_INVALID,
                        Rule.FILE_UNREADABLE,
                        Rule.HISTORY_BROKEN,
                        Rule.STATISTICS_MISSING,
                        Rule.READER_DISAGREES)
                .anyMatch(rule -> rule.raised(finding));
    }

    /** Whether it holds only for a snapshot that was written under the current schema's demands. */
    public static boolean concernsRequiredField(Finding finding) {
        return Rule.REQUIRED_VIOLATED.raised(finding);
    }
}

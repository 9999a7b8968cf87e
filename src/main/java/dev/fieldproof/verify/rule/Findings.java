package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.LiveFile;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.table.Observation;
import java.util.Comparator;
import java.util.List;

/** Runs every rule. A new rule needs a line here and a section in docs/audit.md. */
public final class Findings {
    private static final List<Rule> RULES = List.of(
            new NameDiffers(),
            new NameReused(),
            new TypeDiffers(),
            new PositionDiffers(),
            new DroppedDataRemains(),
            new DeletesPending(),
            new NoFieldIds(),
            new Unmapped(),
            new MappingMisdirects(),
            new ForeignIds(),
            new HistoryUnknown(),
            new DroppedColumnInUse(),
            FileRule.FILE_MISSING,
            FileRule.FILE_UNREADABLE,
            FileRule.FILE_DIFFERS,
            FileRule.NOT_INSPECTED);

    private Findings() {}

    public static List<String> ruleIds() {
        return RULES.stream().map(Rule::id).toList();
    }

    public static List<Finding> of(Observation table) {
        Survey survey = new Survey();
        for (LiveFile file : table.files()) {
            survey.listed(file.entry());
            survey.inspected(file);
        }
        return of(table.metadata(), survey);
    }

    /** The worst come first. */
    public static List<Finding> of(Metadata table, Survey survey) {
        List<ShapeInTable> shapes = survey.shapesIn(table);
        return RULES.stream()
                .flatMap(rule -> rule.check(new Evidence(table, survey, shapes)))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** The one finding on a table whose metadata file is damaged. */
    public static Finding ofDamagedMetadata(String message) {
        return FileRule.FILE_UNREADABLE.onTable(new Census.Tally(1, 0), message);
    }
}

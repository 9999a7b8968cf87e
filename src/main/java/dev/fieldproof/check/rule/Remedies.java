package dev.fieldproof.check.rule;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.avro.AvroSchemaUtil;

/** Chooses each finding's remedy. A rewrite keeps what an engine reads today, so none is offered while that may be wrong. */
public final class Remedies {
    private static final Set<Rule> CLEARED_BY_REWRITE = Set.of(
            Rule.NAME_DIFFERS,
            Rule.NAME_REUSED,
            Rule.TYPE_DIFFERS,
            Rule.POSITION_DIFFERS,
            Rule.DROPPED_DATA_REMAINS,
            Rule.NO_FIELD_IDS);

    static final List<Remedy> DROP_STATISTICS = List.of(
            new Remedy.Comment("This drops the statistics of every column. Run ANALYZE afterwards to restore them."),
            new Remedy.DropStatistics());

    private static final List<Remedy> BEFORE_REWRITE = List.of(
            new Remedy.Comment(
                    "A rewrite stores what Trino reads today. Check first that a full scan gives the right rows."),
            new Remedy.Comment(
                    "Pause writers and streaming readers. A later expiry deletes the replaced files, even imported ones."));

    private final Metadata table;
    private final boolean onMain;
    private final Optional<String> whyUnsound;
    private final Optional<String> whyNoRewrite;

    /**
     * @param ref the branch or tag whose files were audited
     * @param findings all of the table's, ignored or not, with those of its readers
     */
    public Remedies(Metadata table, String ref, FileSummary files, List<Finding> findings) {
        this.table = table;
        this.onMain = ref.equals(Metadata.MAIN);
        this.whyUnsound = whyUnsound(files, findings);
        this.whyNoRewrite = whyUnsound.or(() -> whyMisread(files, findings));
    }

    private Optional<String> whyUnsound(FileSummary files, List<Finding> findings) {
        if (!onMain || !files.isComplete()) {
            return Optional.of("not every file of the main branch was audited");
        }
        return findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR || Rules.isMissingEvidence(finding))
                .findFirst()
                .map(finding -> "the table has the finding " + finding.rule());
    }

    private Optional<String> whyMisread(FileSummary files, List<Finding> findings) {
        if (findings.stream().anyMatch(Rule.NONCONFORMING::raised)) {
            return Optional.of("engines may misread files that depart from the spec");
        }
        if (files.groupsIn(table).stream()
                .anyMatch(group -> !group.footer().hasAllIds() && !group.held().isEmpty())) {
            return Optional.of("engines may ignore the name mapping in files that have only some field ids");
        }
        return Exposure.of(table, files).stream()
                .filter(Exposure::spoilsRewrite)
                .findFirst()
                .map(exposure -> "a defect of Trino could make it lose or change rows ("
                        + exposure.defect().id() + ")");
    }

    /** Whether files and history may be deleted. Beside an error, they may be all that the table can be restored from. */
    boolean isSound() {
        return whyUnsound.isEmpty();
    }

    public Optional<String> whyNoRewrite() {
        return whyNoRewrite.or(
                () -> table.formatVersion() > 1 ? Optional.empty() : Optional.of("format version 1 has no UPDATE"));
    }

    /** Why a finding that a rewrite would clear has no remedy, if there is such a finding. */
    public Optional<String> whyWithheld(List<Finding> findings) {
        boolean wanted = findings.stream()
                .anyMatch(finding -> isClearedByRewrite(finding) || Rule.DELETES_PENDING.raised(finding));
        return wanted ? whyNoRewrite() : Optional.empty();
    }

    public Finding attachTo(Finding finding) {
        // The statements work on the main branch, so they would clear nothing on another.
        return onMain ? finding.withRemedy(steps(finding)) : finding;
    }

    /** Empty if these files cannot safely be rewritten. */
    List<Remedy> rewrite(List<String> paths) {
        Optional<Field> column = table.schema().columns().stream()
                .min(Comparator.comparing(field -> field.type().isNested()));
        if (column.isEmpty() || whyNoRewrite().isPresent()) {
            return List.of();
        }
        return rewriting(new Remedy.RewriteRows(column.get().name(), paths, Remedy.Match.PATH), new Remedy.Compact());
    }

    private static List<Remedy> rewriting(Remedy... steps) {
        return Stream.concat(BEFORE_REWRITE.stream(), Stream.of(steps)).toList();
    }

    private List<Remedy> steps(Finding finding) {

        Optional<Field> field = table.schema().field(finding.fieldId().orElse(-1));
        if (Rule.NAME_DIFFERS.raised(finding)
                && field.filter(Remedies::isEscaped).isPresent()) {
            return List.of();
        }
        if (isClearedByRewrite(finding)) {
            return rewrite(finding.paths().size() == finding.extent().files() ? finding.paths() : List.of());
        }
        if (Rule.DELETES_PENDING.raised(finding) && whyNoRewrite.isEmpty()) {
            return rewriting(new Remedy.Compact());
        }
        if (Rule.STATISTICS_MISSING.raised(finding)) {
            return DROP_STATISTICS;
        }
        if (Rule.REQUIRED_VIOLATED.raised(finding)) {
            return field.filter(table.schema().columns()::contains)
                    .map(column -> List.<Remedy>of(
                            new Remedy.Comment(
                                    "Writers can then store NULL in the column, and Trino cannot make it required again."),
                            new Remedy.DropNotNull(column.path())))
                    .orElse(List.of());
        }
        return finding.remedy();
    }

    private static boolean isEscaped(Field field) {
        return field.name().isEmpty()
                || !AvroSchemaUtil.makeCompatibleName(field.name()).equals(field.name());
    }

    private static boolean isClearedByRewrite(Finding finding) {
        return CLEARED_BY_REWRITE.stream().anyMatch(rule -> rule.raised(finding));
    }
}

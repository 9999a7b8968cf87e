package dev.fieldproof.command.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Erasure;
import dev.fieldproof.check.rule.Exposure;
import dev.fieldproof.check.rule.FileExaminer;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Remedies;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.ArchivedFileException;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.AuditCache;
import dev.fieldproof.storage.ErasureSearch;
import dev.fieldproof.storage.HistoryScan;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.SnapshotScan;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCache;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Audits one table, given its metadata file. */
public record Auditor(
        ObjectStore store,
        Options options,
        Optional<AuditReaders> readers,
        Optional<AuditCache> cache,
        Progress progress) {

    /** What an audit does only when it is asked to. */
    public enum Extra {
        DEEP,
        HISTORY,
        ALL_PATHS
    }

    /**
     * @param ref the branch or tag whose files are audited
     * @param sample how many data files to open; empty for all
     * @param ignored ids of rules whose findings are left out
     * @param erased dropped columns whose values are to be looked for
     */
    public record Options(
            String ref,
            OptionalInt sample,
            Set<String> ignored,
            Set<Extra> extras,
            List<FieldPath> erased,
            Disclosure disclosure) {
        public Options {
            ignored = Set.copyOf(ignored);
            extras = Set.copyOf(extras);
            erased = List.copyOf(erased);
            if (sample.orElse(1) < 1) {
                throw new UsageException(
                        "Cannot use --sample " + sample.getAsInt() + ": give a number of files, 1 or more");
            }
            if (!erased.isEmpty() && sample.isPresent()) {
                throw new UsageException("Cannot use --erased with --sample: a sample proves no erasure");
            }
            for (String rule : ignored) {
                if (!Rules.auditRuleIds().contains(rule)) {
                    throw new UsageException("Cannot ignore the rule " + Words.quoted(rule) + ": "
                            + Words.suggestion(rule, Rules.auditRuleIds()));
                }
            }
        }
    }

    Auditor with(Progress other) {
        return new Auditor(store, options, readers, cache, other);
    }

    Auditor with(ObjectStore other) {
        return new Auditor(other, options, readers, cache, progress);
    }

    TableAudit missing(String label) {
        return new TableAudit.Missing(label, shown(List.of(Rules.ofMissingTable())));
    }

    TableAudit damaged(String label, Optional<String> path, String message) {
        return new TableAudit.Damaged(label, shown(List.of(Rules.ofDamagedMetadata(path, message))));
    }

    /**
     * In a lake, a ref or a column is only some tables'. One that is nobody's was mistyped, and must not pass for a
     * clean result.
     */
    List<TableAudit> requireAnswers(List<TableAudit> audits) {
        List<TableAudit.Audited> audited = TableAudit.all(audits, TableAudit.Audited.class);
        boolean sawAll = audits.stream()
                .noneMatch(audit -> audit instanceof TableAudit.Damaged || audit instanceof TableAudit.Unreachable);
        for (TableAudit.PassedOver table : TableAudit.all(audits, TableAudit.PassedOver.class)) {
            if (sawAll && audited.isEmpty() && table.why() == TableAudit.Why.NO_SUCH_REF) {
                throw new UsageException("Cannot audit " + table.table() + ": " + table.reason());
            }
        }
        for (FieldPath column : sawAll ? options.erased() : List.<FieldPath>of()) {
            if (audited.stream()
                    .flatMap(table -> table.erasures().stream())
                    .noneMatch(erasure -> erasure.column().path().equals(column)
                            && erasure.column().status() != ErasedColumn.Status.NEVER_HAD)) {
                List<String> dropped = audited.stream()
                        .flatMap(table -> droppedNames(table.metadata()).stream())
                        .distinct()
                        .toList();
                throw new UsageException("Cannot find a dropped column " + Words.quoted(column.toString()) + ": "
                        + Words.suggestion(column.toString(), dropped));
            }
        }
        return List.copyOf(audits);
    }

    private static List<String> droppedNames(Metadata table) {
        Set<Integer> current = table.schema().ids();
        return table.fieldsOfAllSchemas()
                .filter(field -> !current.contains(field.id()))
                .map(field -> field.path().toString())
                .toList();
    }

    /** @param name empty if the table was given by a path */
    TableAudit audit(String label, Optional<TableName> name, String metadataFile) {
        try {
            StoredTable table = StoredTable.read(store, metadataFile);
            Set<String> refs = table.metadata().refs().keySet();
            if (!options.ref().equals(Metadata.MAIN) && !refs.contains(options.ref())) {
                return new TableAudit.PassedOver(
                        label,
                        TableAudit.Why.NO_SUCH_REF,
                        "it has no branch or tag " + Words.quoted(options.ref()) + "; "
                                + Words.suggestion(options.ref(), refs));
            }
            ReaderSample sample = new ReaderSample();
            FileSummary summary = survey(table, readers.isEmpty() ? List.of() : List.of(sample));
            List<Finding> ofReaders = readers.isEmpty()
                    ? List.of()
                    : readers.get().findings(name, table.metadata(), sample, store, options.disclosure());
            return judge(label, name, table, summary, ofReaders);
        } catch (ArchivedFileException e) {
            return new TableAudit.Damaged(label, shown(List.of(Rules.ofArchivedMetadata(e.path()))));
        } catch (DamagedFileException e) {
            return damaged(
                    label,
                    Optional.of(e.path()),
                    "Cannot read " + options.disclosure().path(e.path()) + ": " + e.reason(options.disclosure()));
        } catch (EnvironmentException e) {
            return new TableAudit.Unreachable(label, requireNonNull(e.getMessage()));
        }
    }

    private FileSummary survey(StoredTable table, List<FileVisitor> others) {
        Metadata metadata = table.metadata();
        FileSummary summary =
                new FileSummary(has(Extra.ALL_PATHS) ? Integer.MAX_VALUE : FileSummary.FEW_PATHS, options.disclosure());
        FileExaminer.Depth depth = has(Extra.DEEP) ? FileExaminer.Depth.PAGES : FileExaminer.Depth.FOOTERS;
        FileExaminer examiner = new FileExaminer(metadata, depth, summary);
        Optional<TableCache> known = cache.flatMap(folder -> folder.of(table, depth + " " + options.ref(), store));
        SnapshotScan scan = new SnapshotScan(
                store,
                options.sample(),
                progress,
                Lists.asList(summary, others.toArray(FileVisitor[]::new)),
                Optional.of(new SnapshotScan.Examiner(examiner::examine, known)));
        metadata.snapshot(options.ref()).ifPresent(snapshot -> scan.run(table, snapshot));
        known.ifPresent(TableCache::save);
        table.unavailableStatistics().forEach(summary::statisticsUnavailable);
        for (StoredTable.Nonconformity found : table.nonconformities()) {
            summary.nonconforming(
                    found.path(),
                    switch (found.kind()) {
                        case LONG_EQUALITY_IDS -> "it declares equality_ids as longs";
                        case UNSIGNED_SNAPSHOT_ID -> "a snapshot id does not fit in a signed long";
                    });
        }
        if (has(Extra.HISTORY)) {
            new HistoryScan(store, table).run(options.ref(), new HistoryCheck(store, options.ref(), summary));
        }
        return summary;
    }

    private TableAudit judge(
            String label, Optional<TableName> name, StoredTable table, FileSummary summary, List<Finding> ofReaders) {
        Metadata metadata = table.metadata();
        List<Finding> found = Stream.concat(Rules.of(metadata, summary).stream(), ofReaders.stream())
                .filter(finding -> !Rules.concernsRequiredField(finding) || isRequiredInRef(metadata, finding))
                .toList();
        Remedies remedies = new Remedies(metadata, options.ref(), summary, found);
        List<Finding> findings = new ArrayList<>(Lists.transform(found, remedies::attachTo));
        List<TableAudit.Searched> searches = new ArrayList<>();
        for (FieldPath path : options.erased()) {
            ErasedColumn column = ErasedColumn.of(metadata, path);
            Erasure erasure = new Erasure(metadata, column, summary);
            Optional<ErasureSearch.Coverage> coverage = column.isSearchable()
                    ? Optional.of(new ErasureSearch(store, table, column, erasure).run())
                    : Optional.empty();
            Optional<Finding> finding = erasure.finding(remedies, Instant.now());
            finding.ifPresent(findings::add);
            searches.add(new TableAudit.Searched(column, coverage, finding.isEmpty()));
        }
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return new TableAudit.Audited(
                label,
                name,
                metadata,
                summary.dataFiles().files(),
                summary.deleteFiles().files(),
                summary.hasUnreadManifests(),
                summary.unverified(),
                summary.footerCounts(),
                shown(findings),
                options.ref().equals(Metadata.MAIN) ? Exposure.of(metadata, summary) : List.of(),
                searches,
                remedies.whyWithheld(shown(found)));
    }

    /** A tag is read with the schema of its own time, which may not have had the field, or not have required it. */
    private boolean isRequiredInRef(Metadata metadata, Finding finding) {
        return options.ref().equals(Metadata.MAIN)
                || metadata.snapshot(options.ref())
                        .flatMap(metadata::schemaOf)
                        .flatMap(schema -> schema.field(finding.fieldId().orElse(-1)))
                        .filter(Field::required)
                        .isPresent();
    }

    private List<Finding> shown(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !options.ignored().contains(finding.rule()))
                .map(finding -> finding.shown(options.disclosure()))
                .toList();
    }

    private boolean has(Extra extra) {
        return options.extras().contains(extra);
    }
}

package dev.fieldproof.command.audit;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.SnapshotScan;
import dev.fieldproof.storage.StoredTable;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Audits one table, given its metadata file. */
public record Auditor(ObjectStore store, Options options, Progress progress) {

    /**
     * @param ref the branch or tag whose files are audited
     * @param sample how many data files to open; empty for all
     * @param ignored ids of rules whose findings are left out
     */
    public record Options(String ref, OptionalInt sample, Set<String> ignored) {

        public Options {
            ignored = Set.copyOf(ignored);
            if (sample.orElse(1) < 1) {
                throw new UsageException(
                        "Cannot use --sample " + sample.getAsInt() + ": give a number of files, 1 or more");
            }
            for (String rule : ignored) {
                if (!Rules.ruleIds().contains(rule)) {
                    throw new UsageException("Cannot ignore the rule " + Words.quoted(rule) + ": "
                            + Words.suggestion(rule, Rules.ruleIds()));
                }
            }
        }
    }

    /** @throws UsageException if the table lacks the branch that was asked for */
    TableAudit audit(String name, String metadataFile) {
        try {
            StoredTable table = StoredTable.read(store, metadataFile);
            FileSummary summary = survey(table);
            List<Finding> findings = wanted(Rules.of(table.metadata(), summary));
            long data = summary.dataFiles().files();
            long deletes = summary.deleteFiles().files();
            return new TableAudit.Audited(name, table.metadata(), data, deletes, summary.footerCounts(), findings);
        } catch (DamagedFileException e) {
            return damaged(name, "Cannot read " + e.path() + ": " + e.reason());
        } catch (EnvironmentException e) {
            return new TableAudit.Unreachable(name, requireNonNull(e.getMessage()));
        }
    }

    TableAudit damaged(String name, String message) {
        return new TableAudit.Damaged(name, wanted(List.of(Rules.ofDamagedMetadata(message))));
    }

    private FileSummary survey(StoredTable table) {
        Metadata metadata = table.metadata();
        if (!options.ref().equals(Metadata.MAIN) && !metadata.refs().containsKey(options.ref())) {
            throw new UsageException(
                    "Cannot find the branch or tag " + Words.quoted(options.ref()) + " in " + metadata.file() + ": "
                            + Words.suggestion(options.ref(), metadata.refs().keySet()));
        }
        FileSummary summary = new FileSummary();
        metadata.snapshot(options.ref())
                .ifPresent(snapshot ->
                        new SnapshotScan(store, options.sample(), progress, List.of(summary)).run(table, snapshot));
        return summary;
    }

    private List<Finding> wanted(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !options.ignored().contains(finding.rule()))
                .toList();
    }
}

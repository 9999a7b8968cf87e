package dev.fieldproof.command.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.storage.FileSample;
import dev.fieldproof.storage.FooterScan;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.storage.StoredTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Audits one table, given its metadata file. */
public final class Auditor {
    private final ObjectStore store;
    private final AuditOptions options;
    private final Progress progress;

    public Auditor(ObjectStore store, AuditOptions options, Progress progress) {
        this.store = store;
        this.options = options;
        this.progress = progress;
    }

    /** @throws UsageException if the table lacks the branch that was asked for */
    TableAudit audit(String name, String metadataFile) {
        try {
            StoredTable table = StoredTable.read(store, metadataFile);
            FileSummary summary = survey(table, _ -> {});
            return new TableAudit.Audited(
                    name,
                    table.metadata(),
                    summary.dataFiles().files(),
                    summary.deleteFiles().files(),
                    summary.footerCounts(),
                    wanted(Rules.of(table.metadata(), summary)));
        } catch (DamagedFileException e) {
            return damaged(name, "Cannot read " + e.path() + ": " + e.reason());
        } catch (EnvironmentException e) {
            return new TableAudit.Unreachable(name, requireNonNull(e.getMessage()));
        }
    }

    TableAudit damaged(String name, String message) {
        return new TableAudit.Damaged(name, wanted(List.of(Rules.ofDamagedMetadata(message))));
    }

    /** @param visitor sees each file that was opened, one at a time but in no set order */
    public FileSummary survey(StoredTable table, Consumer<LiveFile> visitor) {
        Metadata metadata = table.metadata();
        if (!options.ref().equals(Metadata.MAIN) && !metadata.refs().containsKey(options.ref())) {
            throw new UsageException(
                    "Cannot find the branch or tag " + Words.quoted(options.ref()) + " in " + metadata.file() + ": "
                            + Words.suggestion(options.ref(), metadata.refs().keySet()));
        }
        FileSummary summary = new FileSummary();
        metadata.snapshot(options.ref()).ifPresent(snapshot -> {
            try {
                scan(table.manifestsOf(snapshot), summary, visitor);
            } catch (DamagedFileException manifestList) {
                summary.damaged(manifestList);
            } finally {
                progress.clear();
            }
        });
        return summary;
    }

    private void scan(List<StoredTable.Manifest> manifests, FileSummary summary, Consumer<LiveFile> visitor) {
        long total = Math.min(
                manifests.stream().mapToLong(StoredTable.Manifest::liveFiles).sum(),
                options.sample().orElse(Integer.MAX_VALUE));
        AtomicLong done = new AtomicLong();
        FileSample data = new FileSample(options.sample().orElse(0));
        FileSample deletes = new FileSample(options.sample().orElse(0));
        try (FooterScan scan = new FooterScan(store, file -> {
            synchronized (summary) {
                summary.inspected(file);
                visitor.accept(file);
            }
            progress.update("Reading footers", Math.min(done.incrementAndGet(), total), total);
        })) {
            Consumer<ContentFile> next =
                    options.sample().isEmpty() ? scan::add : file -> (file.isData() ? data : deletes).offer(file);
            manifests.forEach(manifest -> list(manifest, summary, next));
            Iterables.concat(data.chosen(), deletes.chosen()).forEach(scan::add);
            scan.finish();
        }
    }

    private static void list(StoredTable.Manifest manifest, FileSummary summary, Consumer<ContentFile> next) {
        try {
            manifest.forEachFile(file -> {
                synchronized (summary) {
                    summary.listed(file);
                }
                next.accept(file);
            });
        } catch (DamagedFileException e) {
            synchronized (summary) {
                summary.damaged(e);
            }
        }
    }

    private List<Finding> wanted(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !options.ignored().contains(finding.rule()))
                .toList();
    }
}

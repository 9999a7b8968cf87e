package dev.fieldproof.command.audit;

import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.Metadata;
import java.util.List;

/** What the audit made of one table. */
public sealed interface TableAudit {
    /** Its full name, or the path of its metadata file. */
    String table();

    List<Finding> findings();

    /** @param footerCounts the data files whose footers were read */
    record Audited(
            String table,
            Metadata metadata,
            long dataFiles,
            long deleteFiles,
            FooterCounts footerCounts,
            List<Finding> findings)
            implements TableAudit {
        long footersRead() {
            return footerCounts.schemas().values().stream()
                    .mapToLong(FileTotals::files)
                    .sum();
        }
    }

    /** Its metadata file is gone or cannot be decoded. */
    record Damaged(String table, List<Finding> findings) implements TableAudit {}

    /** Trino or the store refused or failed, which says nothing about the table. */
    record Unreachable(String table, String error) implements TableAudit {
        @Override
        public List<Finding> findings() {
            return List.of();
        }
    }
}

package dev.fieldproof.audit;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.verify.rule.Finding;
import java.util.List;

/** What the audit made of one table. */
public sealed interface TableAudit {
    /** Its full name, or the path of its metadata file. */
    String table();

    List<Finding> findings();

    /** @param census the data files whose footers were read */
    record Audited(
            String table, Metadata metadata, long dataFiles, long deleteFiles, Census census, List<Finding> findings)
            implements TableAudit {
        long footersRead() {
            return census.shapes().values().stream()
                    .mapToLong(Census.Tally::files)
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

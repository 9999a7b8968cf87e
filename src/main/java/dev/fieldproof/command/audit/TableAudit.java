package dev.fieldproof.command.audit;

import dev.fieldproof.check.rule.Exposure;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ErasureSearch;
import java.util.List;
import java.util.Optional;

/** What the audit made of one table. */
public sealed interface TableAudit {
    /** Its full name, or the path by which it was given. */
    String table();

    /** The same from one audit to the next. For a table that is given by a path, that is its location. */
    default String stableName() {
        return this instanceof Audited audited && audited.name().isEmpty()
                ? audited.metadata().location()
                : table();
    }

    default List<Finding> findings() {
        return List.of();
    }

    static <T extends TableAudit> List<T> all(List<TableAudit> audits, Class<T> kind) {
        return audits.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /**
     * @param name empty if it was given by a path
     * @param hasUnreadManifests whether it may have more files than were counted
     * @param unverified the files whose footers say too little to check their manifests by
     * @param footerCounts the data files whose footers were read
     */
    record Audited(
            String table,
            Optional<TableName> name,
            Metadata metadata,
            long dataFiles,
            long deleteFiles,
            boolean hasUnreadManifests,
            long unverified,
            FooterCounts footerCounts,
            List<Finding> findings,
            List<Exposure> exposures,
            List<Searched> erasures,
            Optional<String> whyNoRewrite)
            implements TableAudit {
        long footersRead() {
            return footerCounts.schemas().values().stream()
                    .mapToLong(FileTotals::files)
                    .sum();
        }
    }

    /** @param coverage empty if the table has no such dropped column to look for */
    record Searched(ErasedColumn column, Optional<ErasureSearch.Coverage> coverage, boolean isErased) {}

    /** Its metadata file is gone or cannot be decoded. */
    record Damaged(String table, List<Finding> findings) implements TableAudit {}

    /** The baseline knows it, and it no longer exists. */
    record Missing(String table, List<Finding> findings) implements TableAudit {}

    /** The catalog or the store refused or failed, which says nothing about the table. */
    record Unreachable(String table, String error) implements TableAudit {}

    record PassedOver(String table, Why why, String reason) implements TableAudit {}

    enum Why {
        VIEW,
        NOT_ICEBERG,
        NO_SUCH_REF,
        /** The only one of these that may hide an Iceberg table with files to audit. */
        NOT_FOUND
    }
}

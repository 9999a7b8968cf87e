package dev.fieldproof.command.audit;

import dev.fieldproof.base.Progress;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A new table (a, b, c) in a store of its own for each test. */
abstract class AuditFixture {
    final MemoryS3 s3 = new MemoryS3();
    final ObjectStore store = new ObjectStore(s3.settings());
    HandmadeTable table = s3.newTable(2);

    @AfterEach
    void stop() {
        store.close();
        s3.close();
    }

    TableAudit audit(AuditOptions options) {
        return new Auditor(store, options, Progress.silent()).audit("t", table.metadataFile());
    }

    TableAudit.Audited audit() {
        return (TableAudit.Audited) audit(AuditOptions.EVERYTHING);
    }

    List<String> found() {
        return found(audit());
    }

    /** Each finding as its rule and its column. */
    static List<String> found(TableAudit audit) {
        return audit.findings().stream()
                .map(finding ->
                        finding.rule() + finding.column().map(" "::concat).orElse(""))
                .toList();
    }
}

package dev.fieldproof.command.audit;

import dev.fieldproof.base.Progress;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.HandmadeTable;
import dev.fieldproof.testing.MemoryS3;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;

/** A new table (a, b, c) in a store of its own for each test. */
abstract class AuditFixture {
    static final Auditor.Options EVERYTHING = new Auditor.Options(Metadata.MAIN, OptionalInt.empty(), Set.of());

    final MemoryS3 s3 = new MemoryS3();
    final ObjectStore store = new ObjectStore(s3.settings());
    HandmadeTable table = s3.newTable(2);

    @AfterEach
    void stop() {

        s3.close();
    }

    TableAudit audit(Auditor.Options options) {
        return new Auditor(store, options, Progress.silent()).audit("t", table.metadataFile());
    }

    TableAudit.Audited audit() {
        return (TableAudit.Audited) audit(EVERYTHING);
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

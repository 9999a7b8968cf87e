package dev.fieldproof.command.audit;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.FileSummary;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.storage.HistoryScan;
import dev.fieldproof.storage.ObjectStore;

/**
 * Makes sure that what other snapshots need is still there.
 *
 * @param audited the ref whose own files have been opened already
 */
record HistoryCheck(ObjectStore store, String audited, FileSummary summary) implements HistoryScan.Visitor {
    @Override
    public void file(ContentFile file, HistoryScan.Need need) {
        if (!need.isOf(audited)) {
            store.whyUnavailable(file.path())
                    .ifPresent(damage ->
                            summary.historyBroken(file.path(), file.rows(), damage.reason() + "; " + neededBy(need)));
        }
    }

    @Override
    public void damaged(DamagedFileException damage, HistoryScan.Need need) {
        if (!need.isOf(audited)) {
            summary.historyBroken(damage.path(), 0, damage.reason(summary.disclosure()) + "; " + neededBy(need));
        }
    }

    @Override
    public void encrypted(String path, HistoryScan.Need need) {
        if (!need.isOf(audited)) {
            summary.notInspected(path);
        }
    }

    private static String neededBy(HistoryScan.Need need) {
        return need.ref()
                        .map(ref -> "the ref " + Words.quoted(ref))
                        .orElse("snapshot " + need.snapshot().id()) + " needs it";
    }
}

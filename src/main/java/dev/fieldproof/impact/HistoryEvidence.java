package dev.fieldproof.impact;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a change did to a table's tags, branches and snapshots, as far as its metadata and its cross-check show. */
public final class HistoryEvidence {
    private HistoryEvidence() {}

    /** @param title how a sentence about the tag or branch starts */
    public static Impact ofLostRef(TableName table, String ref, String title) {
        return new Impact(
                table,
                TableConsumer.HISTORY,
                Optional.empty(),
                Verdict.BREAKS,
                new Cause.Differs(title, new Difference.Gone(), false),
                Optional.of(new QueryName.Ref(ref)));
    }

    /** @param tagged the ids of the snapshots whose loss is that of a tag or a branch */
    public static List<Impact> ofLostSnapshots(TableName table, Set<Metadata.Snapshot> lost, Set<Long> tagged) {
        long count = lost.stream()
                .filter(snapshot -> !tagged.contains(snapshot.id()))
                .count();
        return count == 0
                ? List.of()
                : List.of(new Impact(
                        table,
                        TableConsumer.HISTORY,
                        Optional.empty(),
                        Verdict.CAUTION,
                        new Cause.SnapshotsGone(count)));
    }

    /** For a table whose cross-check has read its snapshots after each change of a column. */
    public static Evidence of(TableState before, TableState after) {
        TableName table = before.table().name();
        Metadata was = before.table().metadata();
        Metadata is = after.table().metadata();
        Map<String, Long> refs = Maps.filterKeys(was.refs(), ref -> !ref.equals(Metadata.MAIN));
        List<Impact> impacts = new ArrayList<>();
        Sets.difference(
                        refs.keySet(),
                        table.equals(after.table().name()) ? is.refs().keySet() : Set.of())
                .forEach(
                        ref -> impacts.add(ofLostRef(table, ref, "The tag or branch " + ref + " of " + table.table())));
        impacts.addAll(ofLostSnapshots(
                table,
                Sets.difference(Set.copyOf(was.snapshots()), Set.copyOf(is.snapshots())),
                Set.copyOf(refs.values())));
        for (Mismatch mismatch : after.crossCheck().mismatches()) {
            if (mismatch.travels() && before.crossCheck().mismatches().stream().noneMatch(mismatch::repeats)) {
                boolean scansARef = !mismatch.filters()
                        && refs.containsValue(mismatch.scan().snapshot().orElseThrow());
                Verdict harm = mismatch.inventsValue() ? Verdict.WRONG_DATA : Verdict.BREAKS;
                impacts.add(new Impact(
                        table,
                        TableConsumer.HISTORY,
                        mismatch.field(),
                        scansARef ? harm : Verdict.CAUTION,
                        new Cause.Misread(mismatch, mismatch.knownDefect(Change.between(was.schema(), is.schema())))));
            }
        }
        return new Evidence(
                impacts,
                after.crossCheck().skips().stream()
                        .map(skip -> new Gap(Gap.Kind.NOT_COMPARED, "not all rows could be compared: " + skip.reason()))
                        .toList());
    }
}

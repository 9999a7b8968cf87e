package dev.fieldproof.impact;

import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What readers, views and queries were seen to get wrong after a change, and got right before it. */
final class ObservedImpact {
    private ObservedImpact() {}

    static List<Impact> between(TableState before, TableState after) {
        TableName table = before.table().name();
        List<Change> changes =
                Change.between(before.table().schema(), after.table().schema());
        List<Impact> impacts = new ArrayList<>();
        for (Mismatch failure : after.loadFailures()) {
            TableConsumer reader = failure.reader().consumer();
            (reader.equals(TableConsumer.BY_ID) ? List.of(reader, TableConsumer.SQL) : List.of(reader))
                    .forEach(consumer -> impacts.add(new Impact(
                            table, consumer, Optional.empty(), Verdict.BREAKS, new Cause.Unloadable(failure))));
        }
        // One impact says enough of a field, unless another is worse.
        Set<List<Object>> told = new HashSet<>();
        for (Mismatch mismatch : after.crossCheck().mismatches()) {
            TableConsumer reader = mismatch.reader().consumer();
            Optional<Field> field = mismatch.field()
                    .or(() -> changes.stream().map(Change::field).findFirst());
            // by_id speaks for all engines, so one engine's defect does not make it wrong_data.
            Verdict verdict = mismatch.inventsValue() && !reader.equals(TableConsumer.BY_ID)
                    ? Verdict.WRONG_DATA
                    : Verdict.BREAKS;
            // A defect of time travel alone does not harm the table's readers.
            if (!mismatch.travels()
                    && before.crossCheck().mismatches().stream().noneMatch(mismatch::repeats)
                    && told.add(List.of(reader, field, verdict))) {
                impacts.add(new Impact(
                        table, reader, field, verdict, new Cause.Misread(mismatch, mismatch.workaround(changes))));
            }
        }
        after.queries().failures().stream()
                .filter(failure -> before.queries().failures().stream()
                        .noneMatch(old -> old.title().equals(failure.title())))
                .forEach(failure -> impacts.add(new Impact(
                        table, TableConsumer.SQL, failure.field(), Verdict.BREAKS, new Cause.QueryFails(failure))));
        return impacts;
    }
}

package dev.fieldproof.command.rehearse.verdict;

import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.plan.PartitionLimit;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What advice in SQL must know of its table.
 *
 * @param start the table before the migration
 * @param readCorrectly whether Trino was seen to read all of its rows correctly. A copy makes permanent what Trino reads
 * @param version tells a backup of it from an earlier one
 * @param canBeRewritten whether Trino is also known to write them back correctly
 */
public record AdvisedTable(Observation start, boolean readCorrectly, boolean canBeRewritten, String version) {
    /** @param last the table after the migration, unless it is gone */
    public static AdvisedTable of(CopyAtStart.Table start, Optional<TableState> last, PartitionLimit limit) {
        List<TableState> states =
                Stream.concat(Stream.of(start.state()), last.stream()).toList();
        boolean readCorrectly = start.source().auditNotes().isEmpty()
                && start.gaps().isEmpty()
                && states.stream().allMatch(state -> state.crossCheck().sawRightScan(TableConsumer.BY_ID));
        return new AdvisedTable(
                start.state().table(),
                readCorrectly,
                readCorrectly
                        && states.stream()
                                .allMatch(state -> start.source()
                                        .isSafeToRewrite(state.table().metadata(), limit.ofCatalog())),
                start.source()
                        .metadata()
                        .currentSnapshot()
                        .map(snapshot -> Long.toUnsignedString(snapshot.id()))
                        .orElse("empty"));
    }
}

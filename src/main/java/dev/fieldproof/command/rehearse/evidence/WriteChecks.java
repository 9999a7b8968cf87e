package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.command.rehearse.plan.PartitionLimit;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.FileStatement;
import java.util.List;

/** What the number of partitions that a statement wrote to leaves open. It is the same for the copy and for the source. */
final class WriteChecks {
    private final RehearsalPlan plan;
    private final PartitionLimit limit;

    WriteChecks(RehearsalPlan plan) {
        this.plan = plan;
        this.limit = new PartitionLimit(plan);
    }

    List<Gap> gaps(int index, long partitions) {
        if (partitions > 0 || plan.dbt().isEmpty()) {
            return limit.check(index, partitions);
        }
        FileStatement write = plan.migration().statements().get(index);
        return plan.dbt().get().needsNewRows(write)
                ? List.of(new Gap(
                        Gap.Kind.NO_NEW_ROWS,
                        "the model in " + write.at().file().path()
                                + " finds no new rows now, so nothing shows what it will write after its change"))
                : List.of();
    }
}

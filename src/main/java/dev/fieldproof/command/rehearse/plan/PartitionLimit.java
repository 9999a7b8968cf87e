package dev.fieldproof.command.rehearse.plan;

import dev.fieldproof.base.Words;
import dev.fieldproof.dbt.DbtRun;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Whether a write to this many partitions succeeds on a cluster of any size. */
public final class PartitionLimit {
    /** Trino's. */
    private static final long DEFAULT = 100;

    private final List<FileStatement> statements;
    private final Optional<DbtRun> dbt;
    private final Supplier<OptionalLong> ofSource;

    public PartitionLimit(RehearsalPlan plan) {
        this.statements = plan.migration().forwardAndBack();
        this.dbt = plan.dbt();
        this.ofSource = plan.partitionLimit();
    }

    /** The limit of a session that sets none. */
    public long ofCatalog() {
        return ofSource.get().orElse(DEFAULT);
    }

    /** Why the source would refuse to set a session's limit. It can only be lower than the catalog's. */
    public Optional<String> refusal(OptionalLong limit) {
        if (limit.isEmpty()
                || (limit.getAsLong() >= 1
                        && limit.getAsLong() <= ofSource.get().orElse(Integer.MAX_VALUE))) {
            return Optional.empty();
        }
        return Optional.of("INVALID_SESSION_PROPERTY: max_partitions_per_writer must be between 1 and " + ofCatalog()
                + ", the catalog's iceberg.max-partitions-per-writer");
    }

    public List<Gap> check(int index, long partitions) {
        FileStatement write = statements.get(index);
        if (partitions <= 1
                || partitions <= limit(index)
                || (dbt.isPresent() && dbt.get().keepsPartitioning(write))) {
            return List.of();
        }
        return List.of(new Gap(
                Gap.Kind.TOO_MANY_PARTITIONS,
                "the statement at %s writes to %s, and one writer may hold %d open, so whether it succeeds depends on the size of the cluster"
                        .formatted(write.place(), Words.count(partitions, "partition"), limit(index))));
    }

    /** Another file may run in a session of its own. */
    private long limit(int index) {
        FileStatement write = statements.get(index);
        for (FileStatement earlier : statements.subList(0, index).reversed()) {
            if (earlier.at().file().equals(write.at().file())
                    && earlier.parsed().intent() instanceof Intent.LimitPartitions(OptionalLong limit)) {
                return limit.orElse(ofCatalog());
            }
        }
        return ofCatalog();
    }
}

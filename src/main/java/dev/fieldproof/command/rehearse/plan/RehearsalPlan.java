package dev.fieldproof.command.rehearse.plan;

import dev.fieldproof.dbt.DbtRun;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Schema;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * What is to be rehearsed, and on what.
 *
 * @param title what the user called it
 * @param dbt with it, the migration is only an outline until the copy has shown what dbt would send
 * @param scan present with {@code --scan-source}
 * @param partitionLimit asks the source, at most once, how many partitions a writer may hold open
 * @param catalogRefusal why the source's catalog would refuse a change from one schema to another
 */
public record RehearsalPlan(
        String title,
        Migration migration,
        Optional<DbtRun> dbt,
        SourceLake source,
        Optional<Engine.ServerInfo> sourceServer,
        CopyOptions options,
        Optional<Simulation.Factory> scan,
        Supplier<OptionalLong> partitionLimit,
        BiFunction<Schema, Schema, Optional<String>> catalogRefusal,
        List<String> warnings) {
    public RehearsalPlan with(Migration other) {
        return new RehearsalPlan(
                title, other, dbt, source, sourceServer, options, scan, partitionLimit, catalogRefusal, warnings);
    }
}

package dev.fieldproof.command.rehearse.plan;

import dev.fieldproof.check.NamedReader;
import dev.fieldproof.engine.OtherEngines;
import dev.fieldproof.engine.SqlConnection;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.migration.Job;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.ReaderVersion;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.workspace.Workspace;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who takes part in a rehearsal besides the local Trino.
 *
 * @param engine the one that runs the migration
 * @param named the consumers that the user asked for
 * @param notAskedFor what the command line could have added, each with its flag
 */
public record Participants(
        EngineName engine,
        List<ReaderName> readers,
        List<WorkloadName> workloads,
        Set<TableConsumer> named,
        List<String> notAskedFor,
        OtherEngines engines) {
    public Syntax syntax() {
        return engines.syntax(engine);
    }

    public SqlConnection connect(Workspace home) {
        return connect(engine, home);
    }

    public SqlConnection connect(EngineName sql, Workspace home) {
        return sql.isTrino() ? home.connect() : engines.connect(sql, home.namespace());
    }

    public EngineName engineOf(Job job) {
        return job.engine().flatMap(engines.providers()::sqlEngine).orElse(EngineName.TRINO);
    }

    /** @param trino the one that stands behind {@code by_id} */
    public List<NamedReader> readersAfter(NamedReader trino) {
        return Stream.concat(Stream.of(trino), readers.stream().map(engines::reader))
                .toList();
    }

    /** The engines that could be tried as writers, and are not. */
    public List<EngineName> otherWriters() {
        return engines.providers().workloads().stream()
                .filter(known -> known.role() == WorkloadName.Role.WRITER)
                .filter(known -> workloads.stream()
                        .noneMatch(asked ->
                                asked.role() == known.role() && known.engine().covers(asked.engine())))
                .map(known -> known.engine().engine())
                .toList();
    }

    public List<ReaderVersion> versions() {
        return EngineName.toStart(List.of(engine), WorkloadName.enginesWith(readers, workloads)).stream()
                .map(engines::version)
                .toList();
    }
}

package dev.fieldproof.command.rehearse.evidence;

import com.google.common.base.Suppliers;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.impact.BatchComparison;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RunningJob;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.StoredTable;
import dev.fieldproof.storage.TableCopy;
import dev.fieldproof.workspace.ConsumerQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Commits a file in one table's old schema after a change, as a job that is still running would, and reads it back. */
final class RunningWriterChecks {
    private final CopyAtStart.Table start;
    private final Optional<RunningJob> job;
    private final LocalCopy copy;
    private final ConsumerQueries queries;
    private final Supplier<Optional<Batch>> batch = Suppliers.memoize(this::writeBatch);
    private final Map<List<Field>, Evidence> byColumns = new HashMap<>();

    /** @param rows as they read before the migration */
    private record Batch(StoredTable table, List<List<Value>> rows) {}

    RunningWriterChecks(CopyAtStart.Table start, LocalCopy copy, ConsumerQueries queries) {
        this.start = start;
        this.job = start.source().runningJob();
        this.copy = copy;
        this.queries = queries;
    }

    /** @param now the table that has the name, or else the table itself under another name; empty if it is gone */
    Evidence evidence(Optional<TableChecks.Current> now) {
        if (now.isEmpty()
                || !now.get().name().equals(start.name())
                || !now.get().state().uuid().equals(start.state().uuid())) {
            return Evidence.of(impact(Optional.empty(), Verdict.BREAKS, Optional.empty()));
        }
        if (!now.get().state().loadFailures().isEmpty()) {
            return Evidence.missing(Gap.UNLOADABLE);
        }
        Metadata table = now.get().state().table().metadata();
        List<Field> columns = table.schema().columns();
        return columns.equals(start.state().table().schema().columns())
                ? Evidence.NO_HARM
                : byColumns.computeIfAbsent(columns, _ -> commitTo(table));
    }

    private Optional<Batch> writeBatch() {
        return start.source()
                .writeBatch(copy.store(), folder())
                .map(file -> StoredTable.read(copy.store(), file))
                .flatMap(table -> queries.readUnregistered(table.metadata()) instanceof Outcome.Rows read
                        ? Optional.of(new Batch(table, read.rows()))
                        : Optional.empty());
    }

    private Evidence commitTo(Metadata table) {
        if (batch.get().isEmpty()) {
            return unknown("the table has no data file that one like a job's could be made from");
        }
        String file;
        try {
            file = new TableCopy(StoredTable.read(copy.store(), table.file()), copy.store())
                    .writeWithFilesOf(batch.get().get().table(), copy.store(), folder());
        } catch (DamagedFileException _) {
            return unknown("a file in the old schema could not be committed to the copy");
        }
        return switch (queries.readUnregistered(
                StoredTable.read(copy.store(), file).metadata())) {
            case Outcome.Rows read -> compare(batch.get().get().rows(), read.rows(), table.schema());
            case Outcome.Refused refused ->
                Evidence.of(new Impact(
                        start.name(),
                        TableConsumer.RUNNING_WRITER,
                        Optional.empty(),
                        Verdict.BREAKS,
                        new Cause.QueryFails(
                                "Once "
                                        + job.map(known -> known.describe() + ",")
                                                .orElse("a job that is running")
                                        + " has committed, a scan of the table",
                                refused)));
            default -> unknown("a file in the old schema could not be read back");
        };
    }

    private Evidence compare(List<List<Value>> written, List<List<Value>> read, Schema now) {
        return Evidence.whole(new BatchComparison(start.state().table().schema(), now, true)
                .ofWritten(written, read).stream()
                        .map(found -> impact(
                                Optional.of(found.field()),
                                found.difference().verdict(),
                                Optional.of(found.difference())))
                        .toList());
    }

    private Impact impact(Optional<Field> field, Verdict verdict, Optional<Difference> difference) {
        return new Impact(
                start.name(), TableConsumer.RUNNING_WRITER, field, verdict, new Cause.JobHurt(job, difference));
    }

    private static Evidence unknown(String why) {
        return Evidence.missing(Gap.Kind.BATCH_NOT_TRIED, why);
    }

    private String folder() {
        return copy.home().location() + "/batch-" + UUID.randomUUID();
    }
}

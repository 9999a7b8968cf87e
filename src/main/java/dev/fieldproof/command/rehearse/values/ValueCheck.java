package dev.fieldproof.command.rehearse.values;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.DbtBaseline;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import dev.fieldproof.command.rehearse.copy.TableHistory;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.engine.NoAnswerException;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.Simulation;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.DigestedRows;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RowComparison;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.CannotCheckException;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ConsumerQueries;
import dev.fieldproof.workspace.StoredRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Counts, on the copy, what each span does to one of the source's tables. */
public final class ValueCheck {
    private final CopyAtStart.Table start;
    private final LocalCopy copy;
    private final ConsumerQueries queries;
    private final Simulation.Factory simulator;
    private final Disclosure disclosure;
    private final Spans spans;
    private final ValueLedger ledger;
    /** By the checkpoints' steps. Only those that may still be compared are kept. */
    private final Map<Integer, RowDigest> digests = new HashMap<>();

    private Optional<RowChanges> countedAhead = Optional.empty();

    /** @param miswritten the harm that the engine did to rows which it only had to write back */
    public record Counted(Span span, Count count, List<Impact> miswritten) {}

    public ValueCheck(
            CopyAtStart.Table start,
            Lineage lineage,
            RehearsalPlan plan,
            LocalCopy copy,
            ConsumerQueries queries,
            Simulation.Factory simulator) {
        this.start = start;
        this.copy = copy;
        this.queries = queries;
        this.simulator = simulator;
        this.disclosure = plan.options().disclosure();
        this.spans = new Spans(
                Checkpoint.atStart(start, lineage), lineage, plan.migration().statements());
        this.ledger = new ValueLedger(start.name(), start.state().table().schema());
    }

    public ValueLedger ledger() {
        return ledger;
    }

    /** The latest point at which the rows were compared. */
    public Checkpoint checkpoint() {
        return spans.latest();
    }

    /** Whether the ledger describes the table as it is now. It does not in the middle of a rebuild, or before a dbt model has run. */
    public boolean isSettled() {
        return !spans.isOpen() && checkpoint().baseline().isEmpty();
    }

    /** The ids of the fields that have taken over from others. */
    public Set<Integer> replacements() {
        return checkpoint().columns().entrySet().stream()
                .filter(column -> start.expected()
                        .table()
                        .schema()
                        .field(column.getKey())
                        .filter(old -> column.getValue().column().hasId(old.id()))
                        .isEmpty())
                .flatMap(column -> Column.flatten(List.of(column.getValue().column())))
                .flatMap(column -> column.id().stream().boxed())
                .collect(toSet());
    }

    /** Looks at what a statement that touches the table is about to destroy: the rows' old values, or their files. */
    public void prepareFor(ParsedStatement statement) {
        Checkpoint now = checkpoint();
        Intent intent = statement.intent();
        countedAhead = Optional.empty();
        try {
            if (intent instanceof Intent.Drop || intent instanceof Intent.Expire) {
                digest(now);
                ledger.bases().forEach(this::digest);
            } else if (intent instanceof Intent.Write write
                    && write.table().equals(now.name())
                    && now.table().isPresent()
                    && now.baseline().isEmpty()
                    && !now.isMisread()) {
                Map<TableName, Simulation.Stored> stored = Maps.toMap(
                        statement.named(),
                        name -> new Simulation.Stored(
                                copy.place(name),
                                Optional.empty(),
                                name.equals(now.name())
                                        ? exactRows(now.table().get().table())
                                        : OptionalLong.empty()));
                Optional<Metadata> table = Optional.of(now.table().get().table().metadata());
                countedAhead = Optional.of(simulator
                        .simulate(
                                new Simulation.Start(stored, Map.of()),
                                List.of(Optional.of(new Simulation.Step(statement, table, table, now.columns()))))
                        .write(0)
                        .changes());
            }
        } catch (NoAnswerException | CannotCheckException | DamagedFileException _) {
            // The comparison of the files' rows answers in its place, or says why it cannot.
        }
    }

    /** @param table what has the name now, or else the table itself under another; empty for a view or if it is gone */
    public Optional<Counted> after(int index, StatementResult result, Optional<TableState> table, Lineage lineage) {
        // IF EXISTS can make a statement do nothing. The statements that have waited for it must still be judged.
        boolean idle = result.consequence() == StatementResult.Consequence.NONE;
        if (idle && !spans.isOpen()) {
            return Optional.empty();
        }
        TableName name = start.name();
        Optional<Spans.Now> now = lineage.views().contains(name)
                ? Optional.of(new Spans.Now(name, Optional.empty(), () -> readView(index + 1)))
                : table.map(state -> new Spans.Now(
                        copy.sourceName(state.table().name()),
                        table,
                        () -> Column.of(state.table().schema().columns())));
        return spans.after(index, idle ? new Intent.Other() : result.intent(), now, lineage)
                .map(span -> {
                    Count count = count(span, lineage);
                    List<Impact> miswritten = miswritten(span);
                    ledger.add(span, count, net -> count(net, lineage));
                    digests.keySet()
                            .retainAll(Stream.concat(Stream.of(span.to()), ledger.bases().stream())
                                    .map(Checkpoint::steps)
                                    .toList());
                    return new Counted(span, count, miswritten);
                });
    }

    private Count count(Span span, Lineage lineage) {
        if (span.kind() == Span.Kind.NO_WRITE || span.kind() == Span.Kind.DROP) {
            return new Count(Optional.empty(), List.of(), List.of());
        }
        Optional<Gap> unrepeatable = span.from().baseline().flatMap(DbtBaseline.Table::gap);
        if (unrepeatable.isPresent()) {
            return Count.unknown(unrepeatable.get());
        }
        Count seen;
        try {
            seen = compare(span);
        } catch (CannotCheckException e) {
            return unknown(Words.reason(e));
        } catch (DamagedFileException e) {
            return unknown(e.summary());
        }
        Set<TableName> samples = Sets.union(span.from().samples(), span.to().samples());
        RowChanges changes = seen.changes().orElseThrow(() -> new IllegalStateException("A comparison gives changes"));
        if (samples.isEmpty() && lineage.basis(Set.of(span.to().name())) == QueryTrial.Basis.ALL_ROWS) {
            return seen;
        }
        if (span.kind() == Span.Kind.ONE_WRITE
                && lineage.samples(span.writes().getLast().parsed()).isEmpty()
                && changes.removed() == 0
                && changes.added() > 0) {
            // An insert of rows that come from no sample.
            return seen;
        }
        boolean emptied = span.to().samples().isEmpty() && changes.removed() == changes.rows() && changes.added() == 0;
        if (emptied
                && span.from().steps() == 0
                && span.from().baseline().isEmpty()
                && start.source().exactRows().isPresent()) {
            long rows = start.source().exactRows().getAsLong();
            return Count.exact(new RowChanges(rows, 0, rows, 0, List.of()));
        }
        // What happens to a live row of the table's own sample happens in the source. A join would lose partners, and
        // another snapshot has another sample.
        boolean real = emptied
                || (samples.equals(Set.of(start.name()))
                        && lineage.hasOnlyLiveRows(samples)
                        && span.writes().stream()
                                .allMatch(write -> write.parsed().travels().isEmpty())
                        && !lineage.history(span.to().name()).has(TableHistory.Event.DIVERGED));
        if (span.kind() == Span.Kind.COMPACTION
                && !span.from().isMisread()
                && changes.isEmpty()
                && span.selectMiswritten(copy.dialect()).isEmpty()) {
            return seen;
        }
        return new Count(
                real ? seen.changes() : Optional.empty(),
                List.of(lineage.gap("the comparison of the values", samples)),
                seen.examples());
    }

    private Count compare(Span span) {
        boolean counted = span.kind() == Span.Kind.ONE_WRITE && countedAhead.isPresent();
        if (counted && disclosure == Disclosure.HIDDEN) {
            return Count.exact(countedAhead.get());
        }
        DigestedRows rows = rows(span);
        return new Count(
                counted
                        ? countedAhead
                        : Optional.of(RowComparison.ofValues(rows, span.from().identifiers())),
                List.of(),
                disclosure == Disclosure.SHOWN ? rows.examples() : List.of());
    }

    /** An update writes whole rows to new files, and a query cannot tell what the engine stores there. */
    private List<Impact> miswritten(Span span) {
        if (span.kind() != Span.Kind.ONE_WRITE
                || countedAhead.isEmpty()
                || span.unrepeatable().isPresent()
                || span.to().table().stream()
                        .allMatch(now -> now.table()
                                .addedSince(span.from().table().map(TableState::table))
                                .isEmpty())
                || span.onlyAppends()) {
            return List.of();
        }
        try {
            return RowComparison.beyond(countedAhead.get(), rows(span)).stream()
                    .map(difference -> new Impact(
                            start.name(),
                            TableConsumer.SQL,
                            start.state().table().schema().field(difference.column()),
                            difference.verdict(),
                            new Cause.Miswritten(
                                    difference, !span.from().samples().isEmpty())))
                    .toList();
        } catch (CannotCheckException | DamagedFileException _) {
            // The cross-check has a gap for files whose rows cannot be read.
            return List.of();
        }
    }

    private DigestedRows rows(Span span) {
        return new DigestedRows(
                digest(span.from()), digest(span.to()), span.from().pairedWith(span.to()));
    }

    private Count unknown(String why) {
        return Count.unknown(new Gap(
                Gap.Kind.VALUES_NOT_COMPARED, "the values of " + start.name().table() + " were not compared: " + why));
    }

    /** A table's rows come from its files, whatever an engine would make of them. */
    private RowDigest digest(Checkpoint checkpoint) {
        return digests.computeIfAbsent(checkpoint.steps(), _ -> {
            Observation table = checkpoint
                    .table()
                    .orElseThrow(() -> new CannotCheckException("the view that has its name cannot be read"))
                    .table();
            return new StoredRows(copy.home())
                    .digest(
                            table,
                            table.dataFiles(),
                            columns -> start.baseline().isPresent()
                                    ? RowDigest.rounded(columns, disclosure)
                                    : RowDigest.ofTable(columns, disclosure));
        });
    }

    private List<Column> readView(int steps) {
        QueryResult view = start.baseline().isPresent()
                ? queries.readRounded(copy.place(start.name()))
                : queries.readAsTable(copy.place(start.name()));
        if (view instanceof QueryResult.Rows(RowDigest rows, var _)) {
            digests.put(steps, rows);
            return rows.columns();
        }
        return List.of();
    }

    private static OptionalLong exactRows(Observation table) {
        return table.deleteFiles().isEmpty()
                ? OptionalLong.of(table.dataFiles().stream()
                        .mapToLong(file -> file.entry().rows())
                        .sum())
                : OptionalLong.empty();
    }
}

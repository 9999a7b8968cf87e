package dev.fieldproof.command.rehearse.values;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.Streams;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.Declaration;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.RowChanges;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.text.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Judges each span of one table against its declarations. It does no I/O, and takes the copy's counts and the source's alike. */
public final class ValueLedger {
    private final TableName table;
    private final Schema schema;
    private final List<Entry> entries = new ArrayList<>();

    /** One for each span, also where {@link #entries} has put several together because their harm cancels out. */
    private final List<Entry> separate = new ArrayList<>();

    private record Entry(Span span, Optional<Gap> unrepeatable, Count count, List<Impact> impacts) {
        Stream<Gap> gaps() {
            return unrepeatable.map(Stream::of).orElseGet(count.gaps()::stream);
        }

        boolean changesRows() {
            return count.changes().filter(changes -> !changes.isEmpty()).isPresent();
        }

        boolean isHarmful() {
            return impacts.stream().anyMatch(impact -> impact.verdict().isHarm());
        }
    }

    /**
     * What some spans did to the rows, as far as queries on the table are concerned.
     *
     * @param changesRows also if that is not known; so is {@code losesData}
     * @param columns those whose values differ; empty if rows came or went, or if that is not known
     */
    public record Effect(boolean changesRows, boolean losesData, Optional<Set<FieldPath>> columns) {}

    /** The sums over all spans. */
    public record Totals(long changed, long removed, long added) {}

    /** @param schema the source's */
    public ValueLedger(TableName table, Schema schema) {
        this.table = table;
        this.schema = schema;
    }

    /** @param net counts from an earlier checkpoint to the span's end, to see whether any harm remains */
    public void add(Span span, Count count, Function<Span, Count> net) {
        entries.add(new Entry(span, span.unrepeatable(), count, impacts(span, count)));
        separate.add(entries.getLast());
        if (span.kind() == Span.Kind.DROP) {
            entries.clear();
        }
        if (entries.stream().noneMatch(Entry::isHarmful)
                || !entries.getLast().changesRows()
                || entries.stream().anyMatch(entry -> entry.unrepeatable().isPresent())) {
            return;
        }
        for (Checkpoint from :
                Iterables.filter(bases(), base -> base.steps() < span.from().steps())) {
            Span since = new Span(from, span.to(), Span.Kind.REPLACEMENT, List.of());
            Count whole = net.apply(since);
            if (!whole.losesData() && whole.changes().isPresent()) {
                entries.removeIf(entry -> entry.span().from().steps() >= from.steps());
                entries.add(new Entry(since, Optional.empty(), whole, impacts(since, whole)));
                return;
            }
        }
    }

    /**
     * The points since which harm may turn out to be none. One is before the earliest harm, which a later span may undo. The other
     * is before the spans ahead of that which only add rows or fill NULLs, because the harm may be to those alone.
     */
    List<Checkpoint> bases() {
        List<Entry> harmless =
                entries.stream().takeWhile(entry -> !entry.isHarmful()).toList();
        Optional<Entry> firstAddition = Streams.findLast(harmless.reversed().stream()
                .takeWhile(entry -> !entry.count().losesData())
                .filter(Entry::changesRows));
        return Stream.concat(entries.stream().skip(harmless.size()).limit(1), firstAddition.stream())
                .map(entry -> entry.span().from())
                .toList();
    }

    public Evidence evidence() {
        return new Evidence(
                entries.stream().flatMap(entry -> entry.impacts().stream()).toList(),
                entries.stream().flatMap(Entry::gaps).toList());
    }

    /** A field that has lost values, to blame for a query's failure where no column was changed. */
    public Optional<Field> harmedField() {
        return entries.stream()
                .flatMap(entry -> entry.impacts().stream())
                .filter(impact -> impact.verdict().isHarm())
                .flatMap(impact -> impact.field().stream())
                .findFirst();
    }

    /** Empty unless every count is exact. */
    public Optional<Totals> totals() {
        if (!areExact(entries)) {
            return Optional.empty();
        }
        List<RowChanges> changes = changes(entries);
        return Optional.of(new Totals(
                changes.stream().mapToLong(RowChanges::changed).sum(),
                changes.stream().mapToLong(RowChanges::removed).sum(),
                changes.stream().mapToLong(RowChanges::added).sum()));
    }

    /** Of all spans so far. */
    public Effect effect() {
        return effect(entries);
    }

    /** Of the spans that end after {@code from} statements have run, and by the time that {@code to} have. */
    public Effect effect(int from, int to) {
        return effect(within(from, to));
    }

    /** What the spans of {@link #effect()} did to the columns. */
    public Reshaping reshaping() {
        return reshaping(entries);
    }

    /** What the spans of {@link #effect(int, int)} did to the columns. */
    public Reshaping reshaping(int from, int to) {
        return reshaping(within(from, to));
    }

    private List<Entry> within(int from, int to) {
        return separate.stream()
                .filter(entry ->
                        Range.openClosed(from, to).contains(entry.span().to().steps()))
                .toList();
    }

    private static Reshaping reshaping(List<Entry> within) {
        return within.isEmpty()
                ? Reshaping.NONE
                : Reshaping.between(
                        within.getFirst().span().from(), within.getLast().span().to());
    }

    private static Effect effect(List<Entry> within) {
        boolean known = areExact(within);
        List<RowChanges> changes = changes(within);
        Set<FieldPath> columns = changes.stream()
                .flatMap(each -> each.columns().stream())
                .map(RowChanges.InColumn::column)
                // A view that is defined again reads a renamed column under its new name.
                .flatMap(label ->
                        Stream.of(label, within.getLast().span().to().paths().getOrDefault(label, label)))
                .collect(toSet());
        // Values that are in other rows now show in no column.
        boolean onlyInColumns = changes.stream()
                .allMatch(each -> each.removed() + each.added() == 0
                        && Difference.of(each).stream().noneMatch(Difference.ValuesShuffled.class::isInstance));
        return new Effect(
                !known || changes.stream().anyMatch(each -> !each.isEmpty()),
                !known || changes.stream().anyMatch(RowChanges::losesData),
                known && onlyInColumns ? Optional.of(columns) : Optional.empty());
    }

    private static boolean areExact(List<Entry> entries) {
        return entries.stream().allMatch(entry -> entry.count().isExact());
    }

    private static List<RowChanges> changes(List<Entry> entries) {
        return entries.stream()
                .flatMap(entry -> entry.count().changes().stream())
                .toList();
    }

    private List<Impact> impacts(Span span, Count count) {
        if (count.changes().isEmpty()) {
            return List.of();
        }
        RowChanges changes = count.changes().get();
        Optional<String> write = Streams.findLast(span.writes().stream()).map(FileStatement::place);
        List<Impact> impacts = new ArrayList<>();
        List<Difference> differences = new ArrayList<>(Difference.of(changes));
        if (!count.examples().isEmpty()) {
            differences.add(new Difference.Examples(count.examples()));
        }
        for (Difference difference : differences) {
            Declaration.Kind kind =
                    difference instanceof Difference.RowsRemoved || difference instanceof Difference.AllRowsGone
                            ? Declaration.Kind.REMOVED
                            : Declaration.Kind.CHANGED;
            boolean undeclared =
                    difference.verdict().isHarm() && declarations(span, kind).isEmpty();
            Optional<Field> field = difference instanceof Difference.InColumn inColumn
                    ? schema.field(inColumn.column())
                    : Optional.empty();
            Optional<String> comment = undeclared && write.isPresent()
                    ? Optional.of(count.isExact() ? kind.comment(changes) : kind.commentWithoutAmount())
                    : Optional.empty();
            impacts.add(new Impact(
                    table,
                    TableConsumer.SQL,
                    field,
                    undeclared ? difference.verdict() : Verdict.CAUTION,
                    new Cause.Written(table.table(), difference, !count.isExact(), write, comment)));
        }
        for (Declaration.Kind kind : Declaration.Kind.values()) {
            List<Declaration> declared = declarations(span, kind);
            long rows = kind.countIn(changes);
            boolean inRange = declared.stream()
                                    .mapToLong(each -> each.least().of(changes.rows()))
                                    .sum()
                            <= rows
                    && rows
                            <= declared.stream()
                                    .mapToLong(each -> each.most().of(changes.rows()))
                                    .sum();
            if (count.isExact() && !declared.isEmpty() && !inRange) {
                Position at = declared.getFirst().comment().at();
                impacts.add(new Impact(
                        table,
                        TableConsumer.SQL,
                        Optional.empty(),
                        kind == Declaration.Kind.REMOVED ? Verdict.BREAKS : Verdict.WRONG_DATA,
                        new Cause.NotAsDeclared(
                                at.place(),
                                declared.stream().map(Declaration::toString).collect(joining(" and ")),
                                rows,
                                changes.rows(),
                                kind.comment(changes))));
            }
        }
        return impacts;
    }

    private static List<Declaration> declarations(Span span, Declaration.Kind kind) {
        return span.writes().stream()
                .flatMap(write -> write.directives().declarations().stream())
                .filter(declaration -> declaration.kind() == kind)
                .toList();
    }
}

package dev.fieldproof.command.rehearse.copy;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.TableHistory.Event;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.ViewGraph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What each name stands for at one point of a migration, and which samples its rows come from. All names are the source's.
 *
 * @param extents of the source's relations that have rows in the copy
 * @param definitions each view's query, in a standard form
 * @param materialized the views that are materialized on the source. The copy has plain ones in their place
 */
public record Lineage(
        Map<TableName, CopyExtent> extents,
        Map<TableName, TableHistory> tables,
        ViewGraph views,
        Map<TableName, String> definitions,
        Set<TableName> materialized) {
    public boolean exists(TableName name) {
        return views.contains(name) || tables.containsKey(name);
    }

    public TableHistory history(TableName table) {
        return tables.getOrDefault(table, TableHistory.NEW);
    }

    /** The name that one of the source's tables has now. Empty if it was dropped. */
    public Optional<TableName> nameOf(TableName origin) {
        return tables.keySet().stream()
                .filter(name -> history(name).origin().equals(Optional.of(origin)))
                .findFirst();
    }

    /** The entries of the source's tables that have one of these names, or had it at the start. */
    public <T> Map<TableName, T> among(Map<TableName, T> bySourceName, Set<TableName> names) {
        return Maps.filterKeys(
                bySourceName,
                source -> names.contains(source)
                        || nameOf(source).filter(names::contains).isPresent());
    }

    /** All that lies beneath these names, at this point or at the other. */
    public Set<TableName> beneathOr(Lineage other, Set<TableName> names) {
        return Sets.union(views.beneath(names), other.views.beneath(names));
    }

    /** The relations of which whatever reads these names sees only a sample. */
    public Set<TableName> samples(Set<TableName> names) {
        return views.beneath(names).stream()
                .flatMap(name -> history(name).samples().stream())
                .collect(toImmutableSet());
    }

    /** Those on which the result of a statement depends. */
    public Set<TableName> samples(ParsedStatement statement) {
        return switch (statement.intent()) {
            case Intent.Create create -> create.filled() ? samples(statement.read()) : Set.of();
            case Intent.Write write ->
                switch (write.mode()) {
                    case APPEND -> samples(statement.read());
                    case ROW_LEVEL, UPDATE_ALL, OVERWRITE -> samples(statement.named());
                    case TRUNCATE -> Set.of();
                };
            default -> statement.asQuery().map(query -> samples(query.read())).orElse(Set.of());
        };
    }

    public boolean hasOnlyLiveRows(Set<TableName> samples) {
        return samples.stream().allMatch(name -> extent(name).hasOnlyLiveRows());
    }

    /** How far the rows that these names give speak for the source's. */
    public QueryTrial.Basis basis(Set<TableName> names) {
        Set<TableName> samples = samples(names);
        Set<TableName> beneath = Sets.filter(views.beneath(names), tables::containsKey);
        if (!hasOnlyLiveRows(samples)
                || beneath.stream().anyMatch(table -> history(table).has(Event.DIVERGED))) {
            return QueryTrial.Basis.DOUBTFUL_ROWS;
        }
        if (samples.isEmpty()) {
            return QueryTrial.Basis.ALL_ROWS;
        }
        return samples.size() == 1 && samples.equals(beneath)
                ? QueryTrial.Basis.SAMPLE
                : QueryTrial.Basis.JOINED_SAMPLE;
    }

    /** Whether these names still lead to the same queries and the same unwritten tables. */
    public boolean isUnchangedSince(Lineage start, Set<TableName> names) {
        return views.beneath(names).stream()
                .allMatch(name -> Objects.equals(definitions.get(name), start.definitions.get(name))
                        && history(name).origin().equals(start.history(name).origin())
                        && !history(name).has(Event.WRITTEN));
    }

    /** @param what was tried on the samples, as a sentence starts with it */
    public Gap gap(String what, Set<TableName> samples) {
        boolean generated = samples.stream().anyMatch(name -> extent(name).kind() == CopyExtent.Kind.GENERATED);
        return new Gap(
                generated ? Gap.Kind.VALUES_GENERATED : Gap.Kind.WRITE_ON_SAMPLE,
                what + " was tried on " + describe(samples));
    }

    /** As in {@code 1,000 of 40,000 rows of orders}. */
    public String describe(Set<TableName> samples) {
        return samples.stream()
                .map(name -> extent(name).describe() + " of " + name.table())
                .collect(joining(" and "));
    }

    private CopyExtent extent(TableName name) {
        return requireNonNull(extents.get(name));
    }

    public Lineage after(StatementResult result) {
        if (result.consequence() == StatementResult.Consequence.NONE) {
            return this;
        }
        Intent intent = result.intent();
        Map<TableName, TableHistory> next = new HashMap<>(tables);
        if (intent instanceof Intent.OnTable onTable) {
            next.remove(onTable.table());
            if (!(intent instanceof Intent.Drop)) {
                next.put(onTable.target(), follow(history(onTable.table()), result));
            }
        }
        Map<TableName, String> queries = new HashMap<>(definitions);
        queries.keySet()
                .removeAll(
                        intent instanceof Intent.MaintainView || intent instanceof Intent.OnTable
                                ? Set.of()
                                : intent.changed());
        if (intent instanceof Intent.DefineView define) {
            queries.put(define.view(), define.query());
        } else if (intent instanceof Intent.RenameView(TableName view, TableName to, var _)
                && definitions.containsKey(view)) {
            queries.put(to, definitions.get(view));
        }
        return new Lineage(
                extents,
                Map.copyOf(next),
                views.after(intent, result.statement().parsed().read()),
                Map.copyOf(queries),
                materializedAfter(intent));
    }

    private Set<TableName> materializedAfter(Intent intent) {
        Set<TableName> next = new HashSet<>(materialized);
        switch (intent) {
            case Intent.DefineView define when define.materialized() -> next.add(define.view());
            case Intent.RenameView rename
            when materialized.contains(rename.view()) -> {
                next.remove(rename.view());
                next.add(rename.to());
            }
            case Intent.DropView drop -> next.remove(drop.view());
            default -> {}
        }
        return Set.copyOf(next);
    }

    private TableHistory follow(TableHistory table, StatementResult result) {
        FileStatement statement = result.statement();
        return switch (result.intent()) {
            case Intent.Create create ->
                filled(table.emptied(statement, create.location()).with(Event.CREATED, statement), result);
            case Intent.Write write
            when write.mode() == Intent.WriteMode.TRUNCATE ->
                filled(table.emptied(statement, Optional.empty()), result);
            case Intent.Write write
            when write.mode() == Intent.WriteMode.UPDATE_ALL ->
                withFiles(filled(table, result), result).with(Event.UPDATED_ALL, statement);
            case Intent.Compact compact
            when compact.wholeTable() && table.has(Event.UPDATED_ALL) ->
                table.without(Event.UNSEEN_DELETES).with(Event.REWRITTEN, statement);
            case Intent.Write _ -> withFiles(filled(table, result), result);
            case Intent.Rollback _ ->
                filled(table, result).without(Event.REWRITTEN).without(Event.UPDATED_ALL);
            case Intent.Compact compact ->
                withFiles(compact.wholeTable() ? table.without(Event.UNSEEN_DELETES) : table, result);
            case Intent.OnColumn _
            when table.has(Event.LOST_FILE_KIND) -> table.with(Event.CHANGED_WITHOUT_FILE_KIND, statement);
            default -> table;
        };
    }

    /** A table inherits what is doubtful about the rows that it is filled from. */
    private TableHistory filled(TableHistory table, StatementResult result) {
        FileStatement statement = result.statement();
        Set<TableName> samples = samples(statement.parsed());
        List<TableHistory> read = views.beneath(statement.parsed().read()).stream()
                .map(this::history)
                .toList();
        List<FileStatement> writes = Stream.concat(
                        read.stream()
                                .filter(history -> history.origin().isEmpty())
                                .flatMap(history -> history.writes().stream()),
                        Stream.of(statement))
                .toList();
        TableHistory written = table.plus(samples, writes).with(Event.WRITTEN, statement);
        boolean diverged = result.consequence() == StatementResult.Consequence.DIVERGED
                || read.stream().anyMatch(history -> history.has(Event.DIVERGED));
        return diverged ? written.with(Event.DIVERGED, statement) : written;
    }

    /** Notes where a write did to the sample's files what it may not do to the source's. */
    private TableHistory withFiles(TableHistory table, StatementResult result) {
        Observation before = result.before()
                .orElseThrow(() -> new IllegalStateException("A write has a table"))
                .table();
        Observation after = result.after().map(TableState::table).orElse(before);
        TableHistory noted = table;

        if (result.intent() instanceof Intent.Write write
                && (write.mode() == Intent.WriteMode.ROW_LEVEL || write.mode() == Intent.WriteMode.UPDATE_ALL)
                && result.consequence() != StatementResult.Consequence.DROPPED_FILES
                && after.deleteFiles().isEmpty()
                && !samples(result.statement().parsed()).isEmpty()) {
            noted = noted.with(Event.UNSEEN_DELETES, result.statement());
        }
        if (!after.footerCounts()
                .schemas()
                .keySet()
                .containsAll(before.footerCounts().schemas().keySet())) {
            noted = noted.with(Event.LOST_FILE_KIND, result.statement());
        }
        return noted;
    }
}

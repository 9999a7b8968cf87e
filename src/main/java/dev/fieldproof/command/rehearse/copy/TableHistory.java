package dev.fieldproof.command.rehearse.copy;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What has been done to one table so far. It follows the table through renames.
 *
 * @param origin its name in the source; empty if the migration made it
 * @param location its folder in the source, if that is known
 * @param events each with the first statement at which it happened
 * @param samples the relations of which only a sample went into its rows
 * @param writes the statements that made its rows, also by way of tables that the migration made
 */
public record TableHistory(
        Optional<TableName> origin,
        Optional<String> location,
        Map<Event, FileStatement> events,
        Set<TableName> samples,
        List<FileStatement> writes) {
    static final TableHistory NEW = new TableHistory(Optional.empty(), Optional.empty(), Map.of(), Set.of(), List.of());

    public enum Event {
        /** It was created or replaced. */
        CREATED,
        /** All of its rows came in this migration. */
        REFILLED,
        WRITTEN,

        /** Every row was updated. */
        UPDATED_ALL,
        /** None of the source's files is left, since a compaction followed {@link #UPDATED_ALL}. */
        REWRITTEN,
        /** The copy lacks a write that the source would take, so its values mean nothing. */
        DIVERGED,
        /** A write left no delete file on the sample, but may on the source. */
        UNSEEN_DELETES,
        /** A write replaced the sample's only file of some kind. */
        LOST_FILE_KIND,
        /** A column was changed after {@link #LOST_FILE_KIND}. */
        CHANGED_WITHOUT_FILE_KIND
    }

    static TableHistory ofSource(TableName name, Optional<String> location, CopyExtent extent) {
        return new TableHistory(
                Optional.of(name), location, Map.of(), extent.isWhole() ? Set.of() : Set.of(name), List.of());
    }

    public boolean has(Event event) {
        return events.containsKey(event);
    }

    /** Those in the source that are known to hold its files. */
    Stream<String> folders() {
        Stream<String> ofData = Optional.ofNullable(events.get(Event.CREATED)).stream()
                .flatMap(statement -> statement.parsed().intent() instanceof Intent.Create create
                        ? create.dataLocation().stream()
                        : Stream.empty());
        return Stream.concat(location.stream(), ofData);
    }

    TableHistory with(Event event, FileStatement statement) {
        return has(event)
                ? this
                : new TableHistory(
                        origin,
                        location,
                        ImmutableMap.<Event, FileStatement>builder()
                                .putAll(events)
                                .put(event, statement)
                                .buildOrThrow(),
                        samples,
                        writes);
    }

    TableHistory without(Event event) {
        return new TableHistory(
                origin, location, Map.copyOf(Maps.filterKeys(events, other -> other != event)), samples, writes);
    }

    /** The same table with none of its rows. */
    TableHistory emptied(FileStatement statement, Optional<String> newLocation) {
        return new TableHistory(
                        origin,
                        location.or(() -> newLocation),
                        Map.copyOf(Maps.filterKeys(events, Event.CREATED::equals)),
                        Set.of(),
                        writes)
                .with(Event.REFILLED, statement)
                .with(Event.WRITTEN, statement);
    }

    TableHistory plus(Set<TableName> moreSamples, List<FileStatement> moreWrites) {
        return new TableHistory(
                origin,
                location,
                events,
                Sets.union(samples, moreSamples).immutableCopy(),
                Stream.concat(writes.stream(), moreWrites.stream()).distinct().toList());
    }
}

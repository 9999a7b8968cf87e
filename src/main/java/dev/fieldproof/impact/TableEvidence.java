package dev.fieldproof.impact;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The records of {@link RequiredCheck#ofTable}, from a table before and after. Only harm that is new counts. */
public record TableEvidence(List<TableConsumer> consumers) {
    /** @param replacements the ids of the fields that took over the names and the values of others */
    public Map<RequiredCheck, Evidence> ofChange(TableState before, TableState after, Set<Integer> replacements) {
        TableName table = before.table().name();
        Schema was = before.table().schema();
        Schema is = after.table().schema();
        List<Impact> definition = new ArrayList<>(
                replacements.isEmpty()
                        ? SqlImpact.of(table, was, is)
                        : NameMatching.inSql(
                                table, was, NameMatching.renumbered(was, is, Sets.difference(is.ids(), replacements))));
        if (!after.table().name().equals(table)) {
            definition.add(new Impact(
                    table,
                    TableConsumer.SQL,
                    Optional.empty(),
                    Verdict.BREAKS,
                    new Cause.TableRenamed(after.table().name())));
        }
        List<Impact> files = new ArrayList<>();
        for (Impact impact : FileImpact.ofFooters(table, before.table().metadata(), after.table())) {
            // A reader that follows a misleading name mapping agrees with the oracle, and is hurt all the same.
            for (TableConsumer hurt : impact.consumer().equals(TableConsumer.BY_ID)
                    ? TableConsumer.readers(consumers)
                    : List.of(impact.consumer())) {
                files.add(impact.on(hurt));
            }
        }
        return records(before, after, definition, files);
    }

    /** A table against the one that had its name, whose files are gone. */
    public Map<RequiredCheck, Evidence> ofRebuild(Observation before, TableState after) {
        TableName table = before.name();
        Metadata is = after.table().metadata();
        Schema named = NameMatching.renumbered(before.schema(), is.schema(), Set.of());
        List<Impact> files = new ArrayList<>();
        for (TableConsumer consumer : TableConsumer.SCRIPTS) {
            ScriptImpact script = new ScriptImpact(table, consumer);
            files.addAll(script.onNewFile(before.schema(), named));
            after.table()
                    .footerCounts()
                    .schemas()
                    .keySet()
                    .forEach(footer -> files.addAll(script.onOldFile(is.schema(), footer.asWritten(is))));
            if (!before.metadata().location().equals(is.location())) {
                files.add(Impact.of(table, consumer, Optional.empty(), new Difference.Relocated()));
            }
        }
        List<Impact> definition = new ArrayList<>(NameMatching.inSql(table, before.schema(), named));
        DefinitionChange.between(before.metadata(), is).stream()
                .filter(DefinitionChange::isLoss)
                .forEach(loss -> definition.add(
                        Impact.of(table, TableConsumer.SQL, Optional.empty(), new Difference.DefinitionLost(loss))));
        // All that readers get wrong on a new table is new.
        return records(TableState.of(before), after, definition, files);
    }

    public Map<RequiredCheck, Evidence> ofDrop(TableName table) {
        return Maps.toMap(
                RequiredCheck.ofTable(table, consumers),
                check -> Evidence.whole(consumers.stream()
                        .filter(check::concerns)
                        .map(consumer -> Impact.of(table, consumer, Optional.empty(), new Difference.Gone()))
                        .toList()));
    }

    private Map<RequiredCheck, Evidence> records(
            TableState before, TableState after, List<Impact> definition, List<Impact> files) {
        TableName table = before.table().name();
        Map<RequiredCheck, Evidence> records = new HashMap<>();
        records.put(
                new RequiredCheck.Definition(table),
                Evidence.whole(definition).and(upgrade(before.table(), after.table())));
        records.put(
                new RequiredCheck.Files(table),
                Evidence.whole(FileImpact.ofKinds(before.table(), after.table()))
                        .and(new Evidence(files, after.differsFrom(before) ? unread(after.table()) : List.of())));
        for (TableConsumer reader : TableConsumer.readers(consumers)) {
            ReaderEvidence.of(reader, before, after)
                    .ifPresent(found -> records.put(new RequiredCheck.Reads(table, reader), found));
        }
        if (!after.loadFailures().isEmpty()) {
            records.replaceAll((_, found) -> new Evidence(found.impacts(), List.of(Gap.UNLOADABLE)));
        }
        return Map.copyOf(records);
    }

    private static Evidence upgrade(Observation before, Observation after) {
        int version = after.metadata().formatVersion();
        return Evidence.whole(
                version > before.metadata().formatVersion()
                        ? List.of(new Impact(
                                before.name(),
                                TableConsumer.BY_ID,
                                Optional.empty(),
                                Verdict.CAUTION,
                                new Cause.Upgraded(version)))
                        : List.of());
    }

    private static List<Gap> unread(Observation table) {
        return table.dataFiles().stream()
                .filter(file -> file.footer().isEmpty())
                .limit(1)
                .map(file -> new Gap(Gap.Kind.FILES_UNREAD, "not every footer was read: " + file.whyUnread()))
                .toList();
    }
}

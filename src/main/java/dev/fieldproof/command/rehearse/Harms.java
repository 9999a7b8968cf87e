package dev.fieldproof.command.rehearse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Impacts;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.TableConsumer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Gathers what the statements so far do to each consumer. */
final class Harms {
    private final Metadata start;
    private final FooterCounts sourceFiles;
    private final SetMultimap<Integer, String> names = HashMultimap.create();

    Harms(Metadata start, FooterCounts sourceFiles) {
        this.start = start;
        this.sourceFiles = sourceFiles;
        learnNames(start);
    }

    /** The source's files, which stay whatever the migration did to their few copies, and those that it wrote. */
    FooterCounts files(List<LiveFile> written) {
        Map<FooterSchema, FileTotals> shapes = new LinkedHashMap<>(sourceFiles.schemas());
        FooterCounts.of(written).schemas().forEach((shape, tally) -> shapes.merge(shape, tally, FileTotals::plus));
        return new FooterCounts(shapes);
    }

    /** The worst come first. */
    List<Harm> of(Metadata now, FooterCounts files, List<Failure> byId, List<Failure> sql) {
        learnNames(now);
        return Streams.concat(
                        byId.stream().map(failure -> broken(TableConsumer.BY_ID, failure)),
                        sql.stream().map(failure -> broken(TableConsumer.SQL, failure)),
                        Impacts.between(start, now, files).reasons().stream().map(this::derived))
                .sorted(Comparator.comparing(Harm::verdict).reversed().thenComparing(Harm::consumer))
                .toList();
    }

    private Harm derived(Assessment.Reason reason) {
        return new Harm(
                reason.consumer(),
                reason.verdict(),
                Optional.of(reason.column()),
                OptionalInt.of(reason.fieldId()),
                Set.copyOf(names.get(reason.fieldId())),
                reason.message(),
                Optional.empty());
    }

    private Harm broken(TableConsumer consumer, Failure failure) {
        Optional<Field> field = failure.field();
        return new Harm(
                consumer,
                Verdict.BREAKS,
                field.map(blamed -> blamed.path().toString()),
                field.stream().mapToInt(Field::id).findFirst(),
                field.map(blamed -> Set.copyOf(names.get(blamed.id()))).orElse(Set.of()),
                failure.message(),
                failure.query());
    }

    private void learnNames(Metadata table) {
        table.schema()
                .fields()
                .forEach(field -> names.put(field.id(), field.path().toString()));
    }
}

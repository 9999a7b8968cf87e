package dev.fieldproof.rehearse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import dev.fieldproof.scenario.Reader;
import dev.fieldproof.scenario.Verdict;
import dev.fieldproof.table.Census;
import dev.fieldproof.table.Field;
import dev.fieldproof.table.LiveFile;
import dev.fieldproof.table.Metadata;
import dev.fieldproof.table.Shape;
import dev.fieldproof.verify.Assessment;
import dev.fieldproof.verify.Verdicts;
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
    private final Census sourceFiles;
    private final SetMultimap<Integer, String> names = HashMultimap.create();

    Harms(Metadata start, Census sourceFiles) {
        this.start = start;
        this.sourceFiles = sourceFiles;
        learnNames(start);
    }

    /** The source's files, which stay whatever the migration did to their few copies, and those that it wrote. */
    Census files(List<LiveFile> written) {
        Map<Shape, Census.Tally> shapes = new LinkedHashMap<>(sourceFiles.shapes());
        Census.of(written).shapes().forEach((shape, tally) -> shapes.merge(shape, tally, Census.Tally::plus));
        return new Census(shapes);
    }

    /** The worst come first. */
    List<Harm> of(Metadata now, Census files, List<Failure> byId, List<Failure> sql) {
        learnNames(now);
        return Streams.concat(
                        byId.stream().map(failure -> broken(Reader.BY_ID, failure)),
                        sql.stream().map(failure -> broken(Reader.SQL, failure)),
                        Verdicts.between(start, now, files).reasons().stream().map(this::derived))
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

    private Harm broken(Reader consumer, Failure failure) {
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

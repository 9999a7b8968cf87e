package dev.fieldproof.command.explore;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.base.Words;
import dev.fieldproof.engine.trino.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a table arranges its rows in files. Members are named by id. */
record Layout(List<Partition> partitioning, List<Integer> sorting) {
    static final Layout PLAIN = new Layout(List.of(), List.of());

    /** How a partition value comes from a field. */
    enum Transform {
        IDENTITY,
        BUCKET,
        TRUNCATE,
        YEAR,
        MONTH,
        DAY,
        HOUR;

        String of(String source) {
            return switch (this) {
                case IDENTITY -> source;
                case BUCKET, TRUNCATE -> Words.key(this) + "(" + source + ", 2)";
                case YEAR, MONTH, DAY, HOUR -> Words.key(this) + "(" + source + ")";
            };
        }
    }

    record Partition(Transform transform, int source) {}

    /** This layout less the members that {@code row} lacks. */
    Layout within(GeneratedField row) {
        return new Layout(
                partitioning.stream()
                        .filter(field -> row.find(field.source())
                                .filter(place ->
                                        place.member().type().transforms().contains(field.transform()))
                                .isPresent())
                        .toList(),
                sorting.stream().filter(id -> row.find(id).isPresent()).toList());
    }

    /** The table properties that lead from {@code before} to this. */
    List<String> propertiesSince(Layout before, GeneratedField row) {
        List<String> properties = new ArrayList<>();
        if (!partitioning.equals(before.partitioning)) {
            properties.add("partitioning = "
                    + array(partitioning.stream().map(field -> field.transform().of(name(row, field.source())))));
        }
        if (!sorting.equals(before.sorting)) {
            properties.add("sorted_by = " + array(sorting.stream().map(id -> name(row, id))));
        }
        return properties;
    }

    List<Layout> simpler() {
        return Stream.concat(
                        Reductions.lessOne(partitioning).map(fewer -> new Layout(fewer, sorting)),
                        Reductions.lessOne(sorting).map(fewer -> new Layout(partitioning, fewer)))
                .toList();
    }

    private static String name(GeneratedField row, int id) {
        return row.find(id).orElseThrow().inProperty();
    }

    private static String array(Stream<String> items) {
        return items.map(Sql::string).collect(joining(", ", "ARRAY[", "]"));
    }
}

package dev.fieldproof.command.explore;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * A table as the generator expects it to be. It only decides which steps are legal; no check consults it.
 *
 * @param row holds the columns
 * @param inserts those that a rollback can return to, oldest first
 */
record GeneratedTable(int formatVersion, GeneratedField row, Layout layout, List<Integer> inserts) {
    static final String NAME = "t";
    static final int ROW_ID = 0;
    static final int USUAL_VERSION = 2;

    static GeneratedTable of(int formatVersion, GeneratedField... columns) {
        return new GeneratedTable(
                formatVersion, GeneratedField.of(ROW_ID, NAME, SqlType.ROW, columns), Layout.PLAIN, List.of());
    }

    GeneratedTable with(GeneratedField other) {
        return new GeneratedTable(formatVersion, other, layout.within(other), inserts);
    }

    GeneratedTable with(Layout other) {
        return new GeneratedTable(formatVersion, row, other.within(row), inserts);
    }

    GeneratedTable atVersion(int version) {
        return new GeneratedTable(version, row, layout, inserts);
    }

    GeneratedTable after(List<Integer> otherInserts) {
        return new GeneratedTable(formatVersion, row, layout, otherInserts);
    }

    /** Every column and every field inside one. */
    List<FieldLocation> places() {
        return row.flatten()
                .skip(1)
                .flatMap(member -> row.find(member.id()).stream())
                .toList();
    }

    boolean canHold(GeneratedField member) {
        return member.flatten()
                .allMatch(inner -> inner.type().since() <= formatVersion
                        && (formatVersion >= 3 || !inner.clause().startsWith("DEFAULT")));
    }

    String createSql() {
        List<String> properties = new ArrayList<>(List.of("format_version = " + formatVersion));
        properties.addAll(layout.propertiesSince(Layout.PLAIN, row));
        return row.children().stream()
                        .map(GeneratedField::definition)
                        .collect(joining(", ", "CREATE TABLE " + NAME + " (", ")"))
                + " WITH (" + String.join(", ", properties) + ")";
    }
}

package dev.fieldproof.explore;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * A table as the generator expects it to be. It only decides which steps are legal; no check consults it.
 *
 * @param row holds the columns
 * @param inserts those that a rollback can return to, oldest first
 */
record Table(int formatVersion, Member row, Layout layout, List<Integer> inserts) {
    static final String NAME = "t";
    static final int ROW_ID = 0;
    static final int USUAL_VERSION = 2;

    static Table of(int formatVersion, Member... columns) {
        return new Table(formatVersion, Member.of(ROW_ID, NAME, SqlType.ROW, columns), Layout.PLAIN, List.of());
    }

    Table with(Member other) {
        return new Table(formatVersion, other, layout.within(other), inserts);
    }

    Table with(Layout other) {
        return new Table(formatVersion, row, other.within(row), inserts);
    }

    Table atVersion(int version) {
        return new Table(version, row, layout, inserts);
    }

    Table after(List<Integer> otherInserts) {
        return new Table(formatVersion, row, layout, otherInserts);
    }

    /** Every column and every field inside one. */
    List<Place> places() {
        return row.flatten()
                .skip(1)
                .flatMap(member -> row.find(member.id()).stream())
                .toList();
    }

    boolean canHold(Member member) {
        return member.flatten()
                .allMatch(inner -> inner.type().since() <= formatVersion
                        && (formatVersion >= 3 || !inner.clause().startsWith("DEFAULT")));
    }

    String createSql() {
        List<String> properties = new ArrayList<>(List.of("format_version = " + formatVersion));
        properties.addAll(layout.propertiesSince(Layout.PLAIN, row));
        return row.children().stream()
                        .map(Member::definition)
                        .collect(joining(", ", "CREATE TABLE " + NAME + " (", ")"))
                + " WITH (" + String.join(", ", properties) + ")";
    }
}

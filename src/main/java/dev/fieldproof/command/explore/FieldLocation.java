package dev.fieldproof.command.explore;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.engine.trino.Sql;
import java.util.List;
import java.util.stream.Stream;

/** Where a member lies: the table's own row first, and the member last. */
record FieldLocation(List<GeneratedField> lineage) {
    GeneratedField member() {
        return lineage.getLast();
    }

    GeneratedField parent() {
        return lineage.get(lineage.size() - 2);
    }

    GeneratedField column() {
        return lineage.get(1);
    }

    boolean isTable() {
        return lineage.size() == 1;
    }

    boolean isColumn() {
        return lineage.size() == 2;
    }

    boolean isInside(SqlType container) {
        return lineage.stream()
                .skip(1)
                .limit(Math.max(0, lineage.size() - 2))
                .anyMatch(outer -> outer.type() == container);
    }

    /** Whether an expression can name it. */
    boolean isReachable() {
        return !isInside(SqlType.ARRAY) && !isInside(SqlType.MAP);
    }

    String path() {
        return names().map(Sql::readable).collect(joining("."));
    }

    /** Table properties quote a nested path whole. */
    String inProperty() {
        return Sql.readable(names().collect(joining(".")));
    }

    private Stream<String> names() {
        return lineage.stream().skip(1).map(GeneratedField::name);
    }
}

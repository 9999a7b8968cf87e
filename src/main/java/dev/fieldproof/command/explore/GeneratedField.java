package dev.fieldproof.command.explore;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.fieldproof.engine.trino.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column or a field inside one, as the generator imagines it.
 *
 * @param id the generator's own, by which steps name it; it stays the same while a case shrinks
 * @param children a row's fields, an array's element, or a map's key and value
 * @param clause what follows the type in a column's definition, such as {@code NOT NULL}; empty for most
 */
record GeneratedField(int id, String name, SqlType type, List<GeneratedField> children, String clause) {
    static final String NOT_NULL = "NOT NULL";

    GeneratedField {
        children = List.copyOf(children);
    }

    static GeneratedField of(int id, String name, SqlType type, GeneratedField... children) {
        return new GeneratedField(id, name, type, List.of(children), "");
    }

    GeneratedField named(String other) {
        return new GeneratedField(id, other, type, children, clause);
    }

    GeneratedField typed(SqlType other) {
        return new GeneratedField(id, name, other, children, clause);
    }

    GeneratedField with(String otherClause) {
        return new GeneratedField(id, name, type, children, otherClause);
    }

    GeneratedField holding(List<GeneratedField> others) {
        return new GeneratedField(id, name, type, others, clause);
    }

    boolean holds(String childName) {
        return children.stream().anyMatch(child -> child.name.equals(childName));
    }

    /** This member and all that lie inside it, parents first. */
    Stream<GeneratedField> flatten() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(GeneratedField::flatten));
    }

    GeneratedField edit(int target, UnaryOperator<GeneratedField> change) {
        return id == target
                ? change.apply(this)
                : holding(Lists.transform(children, child -> child.edit(target, change)));
    }

    /** Takes a field out of its row. An element, a key, a value and a row's only field stay. */
    GeneratedField without(int target) {
        boolean spare = type == SqlType.ROW && children.size() > 1;
        return holding(children.stream()
                .filter(child -> !spare || child.id != target)
                .map(child -> child.without(target))
                .toList());
    }

    Optional<FieldLocation> find(int target) {
        if (id == target) {
            return Optional.of(new FieldLocation(List.of(this)));
        }
        return children.stream()
                .flatMap(child -> child.find(target).stream())
                .findFirst()
                .map(place -> new FieldLocation(
                        Stream.concat(Stream.of(this), place.lineage().stream()).toList()));
    }

    String definition() {
        return (Sql.readable(name) + " " + typeSql() + " " + clause).strip();
    }

    String typeSql() {
        return type.isNested()
                ? children.stream()
                        .map(type == SqlType.ROW ? GeneratedField::definition : GeneratedField::typeSql)
                        .collect(joining(", ", type.sql() + "(", ")"))
                : type.sql();
    }

    /** The value in a row. It depends on no other member, so the rest of a case can go without changing it. */
    String value(int row) {
        return draw(row) % 7 == 0 && !clause.equals(NOT_NULL) ? "NULL" : present(row);
    }

    /** The same, but never NULL. */
    String present(int row) {
        int draw = draw(row) / 7;
        return switch (type) {
            case ROW -> children.stream().map(child -> child.value(row)).collect(joining(", ", "ROW(", ")"));
            case ARRAY ->
                IntStream.range(0, (draw % 4 + 1) / 2)
                        .mapToObj(i -> children.getFirst().value(row + i))
                        .collect(joining(", ", "ARRAY[", "]"));
            case MAP ->
                draw % 5 == 0
                        ? "MAP()"
                        : "MAP(ARRAY[" + children.getFirst().present(row) + "], ARRAY["
                                + children.getLast().value(row) + "])";
            default -> type.literals().get(draw % type.literals().size());
        };
    }

    private int draw(int row) {
        return Hashing.murmur3_32_fixed(id).hashInt(row).asInt() >>> 1;
    }
}

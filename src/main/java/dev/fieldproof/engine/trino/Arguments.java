package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.joining;

import io.trino.sql.tree.CallArgument;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.StringLiteral;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A procedure's arguments, given by name or by position. */
record Arguments(List<CallArgument> all) {
    /** An argument that is given twice, as under two spellings, counts as not known. */
    Optional<Expression> find(int position, String... names) {
        List<CallArgument> found = IntStream.range(0, all.size())
                .filter(i -> all.get(i)
                        .getName()
                        .map(name -> List.of(names).contains(name(name)))
                        .orElse(i == position))
                .mapToObj(all::get)
                .toList();
        return found.size() == 1 ? Optional.of(found.getFirst().getValue()) : Optional.empty();
    }

    Optional<String> text(int position, String... names) {
        return find(position, names).flatMap(Arguments::constant);
    }

    /** The value of a string literal, or of several joined with {@code ||}. */
    static Optional<String> constant(Expression expression) {
        if (expression instanceof StringLiteral literal) {
            return Optional.of(literal.getValue());
        }
        if (expression instanceof FunctionCall call && call.getName().toString().equals("concat")) {
            List<Optional<String>> parts = call.getChildren().stream()
                    .map(child -> child instanceof CallArgument argument ? argument.getValue() : child)
                    .map(child -> child instanceof Expression part ? constant(part) : Optional.<String>empty())
                    .toList();
            if (parts.stream().allMatch(Optional::isPresent)) {
                return Optional.of(parts.stream().map(Optional::orElseThrow).collect(joining()));
            }
        }
        return Optional.empty();
    }

    static String name(Identifier identifier) {
        return Sql.fold(identifier.getValue());
    }
}

package dev.fieldproof.engine.trino;

import com.google.common.collect.Iterables;
import io.trino.sql.tree.CoalesceExpression;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.MergeCase;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.SampledRelation;
import io.trino.sql.tree.SingleColumn;
import io.trino.sql.tree.UpdateAssignment;
import io.trino.sql.tree.Values;
import java.util.HashSet;
import java.util.Set;

/** Tells a write that picks its rows by chance from one that only fills a column with random values. */
final class RandomRows {
    private static final Set<String> FUNCTIONS = Set.of("rand", "random", "shuffle", "uuid");

    /** The names that the statement's queries give to random values. */
    private final Set<String> columns = new HashSet<>();

    private RandomRows(Node statement) {
        for (SingleColumn column : Iterables.filter(ReferencedTables.nodes(statement), SingleColumn.class)) {
            if (ReferencedTables.nodes(column).stream().anyMatch(RandomRows::isRandom)) {
                column.getAlias().ifPresent(alias -> columns.add(alias.getCanonicalValue()));
            }
        }
    }

    static boolean areChosenBy(Node statement) {
        return new RandomRows(statement).decidesRows(statement);
    }

    private boolean decidesRows(Node node) {
        return switch (node) {
            case Identifier name -> columns.contains(name.getCanonicalValue());
            case SingleColumn _, Values _ -> false;
            case UpdateAssignment set -> keepsSomeValues(set) && decidesRows(set.getValue());
            case MergeCase when ->
                when.getExpression().filter(this::decidesRows).isPresent();
            default -> isRandom(node) || node.getChildren().stream().anyMatch(this::decidesRows);
        };
    }

    private static boolean isRandom(Node node) {
        return node instanceof SampledRelation
                || (node instanceof FunctionCall call
                        && FUNCTIONS.contains(call.getName().getSuffix()));
    }

    /** As in {@code x = IF(rand() < 0.1, NULL, x)}. With {@code coalesce}, the column is only filled where it is NULL. */
    private static boolean keepsSomeValues(UpdateAssignment set) {
        return !(set.getValue() instanceof CoalesceExpression)
                && ReferencedTables.nodes(set.getValue()).stream()
                        .anyMatch(node -> node instanceof Identifier name
                                && name.getCanonicalValue().equals(set.getName().getCanonicalValue()));
    }
}

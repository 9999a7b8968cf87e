package dev.fieldproof.engine.trino;

import com.google.common.collect.Iterables;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.IfExpression;
import io.trino.sql.tree.MergeCase;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.SampledRelation;
import io.trino.sql.tree.SingleColumn;
import io.trino.sql.tree.UpdateAssignment;
import io.trino.sql.tree.Values;
import io.trino.sql.tree.WhenClause;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a write that picks its rows by chance from one that only fills a column with random values. */
final class RandomRows {
    private static final Set<String> FUNCTIONS = Set.of("rand", "random", "shuffle", "uuid");

    /** The names that the statement's queries give to random numbers. */
    private final Set<String> columns = new HashSet<>();

    private RandomRows(Node statement) {
        for (SingleColumn column : Iterables.filter(ReferencedTables.nodes(statement), SingleColumn.class)) {
            if (ReferencedTables.nodes(column).stream().anyMatch(node -> isRandom(node) && !isCall(node, "uuid"))) {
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
            case UpdateAssignment set ->
                keepsSomeValues(set) && conditions(set.getValue()).anyMatch(this::decidesRows);
            case MergeCase when ->
                when.getExpression().filter(this::decidesRows).isPresent();
            default -> isRandom(node) || node.getChildren().stream().anyMatch(this::decidesRows);
        };
    }

    private static boolean isRandom(Node node) {
        return node instanceof SampledRelation || FUNCTIONS.stream().anyMatch(name -> isCall(node, name));
    }

    private static boolean isCall(Node node, String function) {
        return node instanceof FunctionCall call && call.getName().getSuffix().equals(function);
    }

    private static Stream<Node> conditions(Node value) {
        return ReferencedTables.nodes(value).stream().flatMap(node -> switch (node) {
            case IfExpression choice -> Stream.of(choice.getCondition());
            case WhenClause _ -> node.getChildren().stream().limit(1);
            default -> Stream.empty();
        });
    }

    /** As in {@code x = IF(rand() < 0.1, NULL, x)}. */
    private static boolean keepsSomeValues(UpdateAssignment set) {
        return ReferencedTables.nodes(set.getValue()).stream()
                .anyMatch(node -> node instanceof Identifier name
                        && name.getCanonicalValue().equals(set.getName().getCanonicalValue()));
    }
}

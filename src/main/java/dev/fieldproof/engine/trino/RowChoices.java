package dev.fieldproof.engine.trino;

import com.google.common.collect.Iterables;
import dev.fieldproof.engine.RowChoice;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.IfExpression;
import io.trino.sql.tree.MergeCase;
import io.trino.sql.tree.MergeUpdate;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.SampledRelation;
import io.trino.sql.tree.SimpleCaseExpression;
import io.trino.sql.tree.SingleColumn;
import io.trino.sql.tree.UpdateAssignment;
import io.trino.sql.tree.Values;
import io.trino.sql.tree.WhenClause;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a write that picks its rows by chance, or by their files, from one that only fills a column with such values. */
final class RowChoices {
    private static final Set<String> RANDOM_FUNCTIONS = Set.of("rand", "random", "shuffle", "uuid");
    private static final Set<String> FILE_COLUMNS = Set.of("$path", "$file_modified_time");

    private final Predicate<Node> unrepeatable;

    /** The names that the statement's queries give to such values. */
    private final Set<String> columns = new HashSet<>();

    private RowChoices(Node statement, Predicate<Node> unrepeatable) {
        this.unrepeatable = unrepeatable;
        for (SingleColumn column : Iterables.filter(ReferencedTables.nodes(statement), SingleColumn.class)) {
            if (ReferencedTables.nodes(column).stream()
                    .anyMatch(node -> unrepeatable.test(node) && !isCall(node, "uuid"))) {
                column.getAlias().ifPresent(alias -> columns.add(alias.getCanonicalValue()));
            }
        }
    }

    static Optional<RowChoice> unrepeatable(Node statement) {
        if (new RowChoices(statement, RowChoices::isRandom).decidesRows(statement)) {
            return Optional.of(RowChoice.AT_RANDOM);
        }
        return new RowChoices(statement, RowChoices::describesFile).decidesRows(statement)
                ? Optional.of(RowChoice.BY_FILE)
                : Optional.empty();
    }

    private boolean decidesRows(Node node) {
        return switch (node) {
            case Values _ -> false;
            case SingleColumn column ->
                column.getAlias()
                        .filter(alias -> replacesSomeValues(alias, column.getExpression()))
                        .isPresent();
            case UpdateAssignment set -> replacesSomeValues(set.getName(), set.getValue());
            case MergeCase when ->
                when.getExpression().filter(this::decidesRows).isPresent()
                        || (when instanceof MergeUpdate update
                                && update.getAssignments().stream()
                                        .anyMatch(set -> replacesSomeValues(set.getTarget(), set.getValue())));
            default -> isUnrepeatable(node) || node.getChildren().stream().anyMatch(this::decidesRows);
        };
    }

    /** As in {@code x = IF(rand() < 0.1, NULL, x)}. */
    private boolean replacesSomeValues(Identifier column, Node value) {
        Predicate<Node> isOldValue = node ->
                node instanceof Identifier name && name.getCanonicalValue().equals(column.getCanonicalValue());
        return ReferencedTables.nodes(value).stream().anyMatch(isOldValue)
                && conditions(value)
                        .flatMap(condition -> ReferencedTables.nodes(condition).stream())
                        .filter(isOldValue.negate())
                        .anyMatch(this::isUnrepeatable);
    }

    private boolean isUnrepeatable(Node node) {
        return unrepeatable.test(node)
                || (node instanceof Identifier name && columns.contains(name.getCanonicalValue()));
    }

    private static Stream<Node> conditions(Node value) {
        return ReferencedTables.nodes(value).stream().flatMap(node -> switch (node) {
            case IfExpression choice -> Stream.of(choice.getCondition());
            case SimpleCaseExpression _, WhenClause _ ->
                node.getChildren().stream().limit(1);
            default -> Stream.empty();
        });
    }

    private static boolean isRandom(Node node) {
        return node instanceof SampledRelation || RANDOM_FUNCTIONS.stream().anyMatch(name -> isCall(node, name));
    }

    private static boolean describesFile(Node node) {
        return node instanceof Identifier name && FILE_COLUMNS.contains(Sql.fold(name.getValue()));
    }

    private static boolean isCall(Node node, String function) {
        return node instanceof FunctionCall call && call.getName().getSuffix().equals(function);
    }
}

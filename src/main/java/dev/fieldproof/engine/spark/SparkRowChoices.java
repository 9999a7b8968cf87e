package dev.fieldproof.engine.spark;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.engine.RowChoice;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a write that picks its rows by chance, or by their files, from one that only fills a column with such values. */
final class SparkRowChoices {
    private static final Set<String> RANDOM_FUNCTIONS = Set.of("rand", "randn", "random", "shuffle", "uniform");
    private static final Set<String> FILE_NAMES = Set.of("_file", "input_file_name");

    private SparkRowChoices() {}

    static Optional<RowChoice> unrepeatable(SparkNode tree) {
        if (tree.all("Sample").findAny().isPresent() || decidesRows(tree, node -> isCall(node, RANDOM_FUNCTIONS))) {
            return Optional.of(RowChoice.AT_RANDOM);
        }
        return decidesRows(tree, node -> isOneOf(node, FILE_NAMES)) ? Optional.of(RowChoice.BY_FILE) : Optional.empty();
    }

    /** Whether a condition uses such a value, directly or by the name that a query gives to it. */
    private static boolean decidesRows(SparkNode tree, Predicate<SparkNode> unrepeatable) {
        Set<String> aliases = tree.all("NamedExpression")
                .filter(column -> column.rules().size() > 1 && column.all().anyMatch(unrepeatable))
                .map(column -> SparkNames.fold(column.words().getLast().name()))
                .collect(toSet());
        Stream<SparkNode> ofMerge = tree.all("MergeIntoTable|(Not)?Matched(BySource)?Clause")
                .flatMap(clause -> clause.rules().stream())
                .filter(part -> part.kind().matches("Predicated|Logical\\w+"));
        Predicate<SparkNode> isUnrepeatable = unrepeatable.or(node -> isOneOf(node, aliases));
        return Stream.concat(tree.all("WhereClause|HavingClause|JoinCriteria|SortItem"), ofMerge)
                        .flatMap(SparkNode::all)
                        .anyMatch(isUnrepeatable)
                || tree.all("Assignment")
                        .anyMatch(set -> replacesSomeValues(
                                set.rules().getFirst(), set.rules().getLast(), isUnrepeatable))
                || tree.all("NamedExpression")
                        .filter(column -> column.rules().size() > 1)
                        .anyMatch(column -> replacesSomeValues(
                                column.rules().getLast(), column.rules().getFirst(), isUnrepeatable));
    }

    /** As in {@code x = IF(rand() < 0.1, NULL, x)}. */
    private static boolean replacesSomeValues(SparkNode column, SparkNode value, Predicate<SparkNode> isUnrepeatable) {
        Set<String> name = Set.of(SparkNames.fold(column.names().getLast()));
        Predicate<SparkNode> isOldValue = node -> isOneOf(node, name);
        Stream<SparkNode> conditions = Stream.concat(
                value.all("WhenClause|SimpleCase").map(choice -> choice.rules().getFirst()),
                value.all()
                        .filter(node -> isCall(node, Set.of("if")))
                        .flatMap(call -> call.rules().stream().skip(1).limit(1)));
        return value.all().anyMatch(isOldValue)
                && conditions
                        .flatMap(SparkNode::all)
                        .filter(isOldValue.negate())
                        .anyMatch(isUnrepeatable);
    }

    private static boolean isCall(SparkNode node, Set<String> functions) {
        return node.kind().equals("FunctionCall")
                && functions.contains(SparkNames.fold(node.words().getFirst().name()));
    }

    private static boolean isOneOf(SparkNode node, Set<String> names) {
        return node.word()
                .filter(word -> names.contains(SparkNames.fold(word.name())))
                .isPresent();
    }
}

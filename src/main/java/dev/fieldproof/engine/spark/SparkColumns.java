package dev.fieldproof.engine.spark;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ColumnUse.Unnamed;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out a statement's {@link ColumnUse}. */
final class SparkColumns {
    private SparkColumns() {}

    static ColumnUse of(SparkNode tree) {
        List<String> words = Lists.transform(tree.words(), SparkGrammar.Word::name);
        Set<Unnamed> unnamed = EnumSet.noneOf(Unnamed.class);
        // Spark also takes a * in a function's arguments, so any of these may depend on positions.
        if (readsAllColumns(tree)) {
            unnamed.addAll(List.of(Unnamed.ALL_COLUMNS, Unnamed.READS_BY_POSITION));
        }
        // UPDATE SET * and INSERT * go by name.
        if (tree.all("(Not)?MatchedAction").anyMatch(action -> action.has("*"))) {
            unnamed.add(Unnamed.ALL_COLUMNS);
        }
        if (tree.all("Insert(IntoTable|OverwriteTable|IntoReplaceWhere)")
                .anyMatch(insert -> !hasColumnList(insert) && !insert.has("NAME"))) {
            unnamed.add(Unnamed.WRITES_BY_POSITION);
        }
        // A column also takes the place of an alias from the same SELECT, so no subquery is needed.
        return ColumnUse.of(
                words,
                IntStream.range(1, words.size())
                        .filter(i -> !words.get(i - 1).equals("."))
                        .mapToObj(words::get)
                        .collect(toSet()),
                unnamed);
    }

    private static boolean readsAllColumns(SparkNode node) {
        return switch (node.kind()) {
            case "Star", "Table", "OperatorPipeStatement", "FunctionTableSubqueryArgument" -> true;
            case "TableAlias" -> hasColumnList(node);
            default ->
                node.has("NATURAL")
                        || node.has("IDENTIFIER")
                        || (!isCountOfRows(node) && node.rules().stream().anyMatch(SparkColumns::readsAllColumns));
        };
    }

    private static boolean isCountOfRows(SparkNode node) {
        return node.kind().equals("FunctionCall")
                && String.join("", node.names()).equalsIgnoreCase("count(*)");
    }

    private static boolean hasColumnList(SparkNode node) {
        return node.rules().stream().anyMatch(child -> child.kind().equals("IdentifierList"));
    }
}

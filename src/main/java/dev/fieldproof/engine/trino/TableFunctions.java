package dev.fieldproof.engine.trino;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/**
 * A table function can pass SQL to another database, even from a SELECT. They are found among the tokens, because
 * one can stand wherever a query can.
 */
final class TableFunctions {
    private static final Set<String> READ_ONLY = Set.of("sequence", "exclude_columns", "table_changes");
    private static final Set<String> STARTS_A_QUERY = Set.of("select", "values", "with", "table");

    private TableFunctions() {}

    static Stream<String> objections(String sql) {
        List<String> words = Parser.tokens(sql).stream()
                .map(Token::getText)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        List<String> objections = new ArrayList<>();
        for (int i = 0; i + 3 < words.size(); i++) {
            if (!words.get(i).equals("table") || !words.get(i + 1).equals("(")) {
                continue;
            }
            int last = i + 2;
            while (last + 3 < words.size() && words.get(last + 1).equals(".")) {
                last += 2;
            }
            String name = words.get(last);
            if (words.get(last + 1).equals("(")
                    && !READ_ONLY.contains(name)
                    && !STARTS_A_QUERY.contains(words.get(i + 2))) {
                objections.add("it calls the table function " + String.join("", words.subList(i + 2, last + 1))
                        + ", which may write");
            }
        }
        return objections.stream();
    }
}

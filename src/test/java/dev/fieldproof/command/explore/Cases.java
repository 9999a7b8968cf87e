package dev.fieldproof.command.explore;

import dev.fieldproof.check.CrossCheckMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Short ways to write cases in tests. */
final class Cases {
    static final GeneratedField PRICE = GeneratedField.of(1, "price", SqlType.REAL);
    static final GeneratedField ADDRESS = GeneratedField.of(
            2,
            "address",
            SqlType.ROW,
            GeneratedField.of(3, "city", SqlType.VARCHAR),
            GeneratedField.of(4, "zip", SqlType.INTEGER));
    static final GeneratedField TAGS = GeneratedField.of(
            5,
            "tags",
            SqlType.MAP,
            GeneratedField.of(6, "key", SqlType.VARCHAR),
            GeneratedField.of(7, "value", SqlType.ROW, GeneratedField.of(8, "n", SqlType.INTEGER)));

    private Cases() {}

    static Case of(GeneratedTable table, Operation... steps) {
        return new Case(table, List.of(steps), CrossCheckMode.HISTORY);
    }

    static List<Case> first(int count, long seed) {
        return Stream.generate(new Generator(seed)::next).limit(count).toList();
    }

    /** The number of the first statement that holds this text and follows an insert. */
    static Optional<Integer> afterInsert(Case subject, String text) {
        List<String> statements = subject.statements();
        return IntStream.range(0, statements.size())
                .dropWhile(i -> !statements.get(i).startsWith("INSERT"))
                .filter(i -> statements.get(i).contains(text))
                .boxed()
                .findFirst();
    }
}

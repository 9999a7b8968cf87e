package dev.fieldproof.explore;

import dev.fieldproof.scenario.CrossCheckMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Short ways to write cases in tests. */
final class Cases {
    static final Member PRICE = Member.of(1, "price", SqlType.REAL);
    static final Member ADDRESS = Member.of(
            2, "address", SqlType.ROW, Member.of(3, "city", SqlType.VARCHAR), Member.of(4, "zip", SqlType.INTEGER));
    static final Member TAGS = Member.of(
            5,
            "tags",
            SqlType.MAP,
            Member.of(6, "key", SqlType.VARCHAR),
            Member.of(7, "value", SqlType.ROW, Member.of(8, "n", SqlType.INTEGER)));

    private Cases() {}

    static Case of(Table table, Move... moves) {
        return new Case(table, List.of(moves), CrossCheckMode.HISTORY);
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

package dev.fieldproof.check;

import dev.fieldproof.model.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** One expected value. */
public interface Cell {
    boolean matches(Value actual, BigDecimal tolerance);

    /** Text that is likely to equal {@link Value#text} of a match. It only speeds up the search. */
    String hint();

    String show();

    static <A, B> boolean pairwise(List<A> left, List<B> right, BiPredicate<A, B> same) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same.test(left.get(i), right.get(i)));
    }

    static boolean isNear(BigDecimal left, BigDecimal right, BigDecimal tolerance) {
        return left.subtract(right).abs().compareTo(tolerance) <= 0;
    }
}

package dev.fieldproof.command.explore;

import java.util.Comparator;
import java.util.stream.Stream;

/** The endless cases of a seed. They never depend on what Trino answered, so two versions can be given the same ones. */
final class Generator {
    private static final int DRAFTS_FOR_EACH_CASE = 4;

    private final SeededRandom random;
    private final Coverage drawn = new Coverage();

    Generator(long seed) {
        this.random = new SeededRandom(seed);
    }

    Case next() {
        Case best = Stream.generate(() -> CaseBuilder.draw(random))
                .limit(DRAFTS_FOR_EACH_CASE)
                .max(Comparator.comparingDouble(drawn::novelty))
                .orElseThrow();
        drawn.add(best);
        return best;
    }
}

package dev.fieldproof.command.explore;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Random;

/** Random choices. {@link Random} is used because its sequence for a seed is specified, and so is the same on every JDK. */
final class SeededRandom {
    private final Random random;

    SeededRandom(long seed) {
        // Neighbouring seeds would start with nearly the same draw.
        this.random = new Random(Hashing.murmur3_128().hashLong(seed).asLong());
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

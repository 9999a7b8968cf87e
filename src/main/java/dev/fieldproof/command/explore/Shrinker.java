package dev.fieldproof.command.explore;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Takes from a failing case until nothing more can go without the failure going too. */
final class Shrinker {
    private Shrinker() {}

    /**
     * @param failing gives a case as far as the statement that fails, or nothing if it does not fail in the same way
     */
    static Case shrink(Case start, Function<Case, Optional<Case>> failing) {
        Set<Case> tried = new HashSet<>();
        Case smallest = start;
        // Going on from the place of the last success spares asking again at once for what could not go a moment ago.
        int resumeAt = 0;
        while (true) {
            List<Case> candidates = Reductions.of(smallest);
            Optional<Case> smaller = Optional.empty();
            for (int i = 0; i < candidates.size() && smaller.isEmpty(); i++) {
                int index = (resumeAt + i) % candidates.size();
                if (tried.add(candidates.get(index))) {
                    smaller = failing.apply(candidates.get(index));
                    if (smaller.isPresent()) {
                        resumeAt = index;
                    }
                }
            }
            if (smaller.isEmpty()) {
                return smallest;
            }
            smallest = smaller.get();
        }
    }
}

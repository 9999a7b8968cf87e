package dev.fieldproof.impact;

import com.google.common.collect.Ordering;
import dev.fieldproof.model.TableConsumer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a change does to each consumer. A consumer with no impact against it is safe. */
public record Assessment(List<TableConsumer> consumers, List<Impact> impacts) {
    public static final Assessment SAFE = new Assessment(TableConsumer.STANDARD, List.of());

    /** By consumer, and the worst first. */
    public Assessment {
        impacts = impacts.stream()
                .distinct()
                .sorted(Comparator.comparing(Impact::consumer, Ordering.explicit(consumers))
                        .thenComparing(Impact::verdict, Comparator.reverseOrder()))
                .toList();
    }

    public Verdict verdict(TableConsumer consumer) {
        return worst(consumer).map(Impact::verdict).orElse(Verdict.SAFE);
    }

    public Optional<Impact> worst(TableConsumer consumer) {
        return impacts.stream()
                .filter(impact -> impact.consumer().equals(consumer))
                .findFirst();
    }
}

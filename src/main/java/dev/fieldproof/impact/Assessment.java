package dev.fieldproof.impact;

import com.google.common.collect.Ordering;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a change does to each consumer. A consumer with no impact against it is safe: where evidence is missing, that is an impact. */
public record Assessment(List<TableConsumer> consumers, List<Impact> impacts) {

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

    public Assessment with(TableName table, Collection<Gap> gaps) {
        return new Assessment(
                consumers,
                Stream.concat(impacts.stream(), gaps.stream().flatMap(gap -> gap.on(table, consumers)))
                        .toList());
    }

    /** As if all that is missing had been seen, and shown no harm. */
    public Assessment withoutGaps() {
        return new Assessment(
                consumers,
                impacts.stream()
                        .filter(impact -> impact.verdict() != Verdict.UNKNOWN)
                        .toList());
    }

    /** The first reason of each verdict that is unknown. */
    public List<Impact> unknowns() {
        return consumers.stream()
                .flatMap(consumer -> worst(consumer).stream())
                .filter(impact -> impact.verdict() == Verdict.UNKNOWN)
                .toList();
    }
}

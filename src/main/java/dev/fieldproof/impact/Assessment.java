package dev.fieldproof.impact;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.TableConsumer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a change does to each consumer. A consumer with no reason against it is safe. */
public record Assessment(List<Reason> reasons) {
    public static final Assessment SAFE = new Assessment(List.of());

    public record Reason(TableConsumer consumer, String column, int fieldId, Verdict verdict, String message) {
        public static Reason of(TableConsumer consumer, Field field, Verdict verdict, String message) {
            return new Reason(consumer, field.path().toString(), field.id(), verdict, message);
        }
    }

    /** By consumer, and the worst first. */
    public Assessment {
        reasons = reasons.stream()
                .distinct()
                .sorted(Comparator.comparing(Reason::consumer)
                        .thenComparing(Reason::verdict, Comparator.reverseOrder()))
                .toList();
    }

    public Verdict verdict(TableConsumer consumer) {
        return worst(consumer).map(Reason::verdict).orElse(Verdict.SAFE);
    }

    public Optional<Reason> worst(TableConsumer consumer) {
        return reasons.stream().filter(reason -> reason.consumer() == consumer).findFirst();
    }

    public Assessment with(List<Reason> more) {
        return new Assessment(Stream.concat(reasons.stream(), more.stream()).toList());
    }
}

package dev.fieldproof.verify;

import dev.fieldproof.scenario.Reader;
import dev.fieldproof.scenario.Verdict;
import dev.fieldproof.table.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a change does to each consumer. A consumer with no reason against it is safe. */
public record Assessment(List<Reason> reasons) {
    public static final Assessment SAFE = new Assessment(List.of());

    public record Reason(Reader consumer, String column, int fieldId, Verdict verdict, String message) {
        static Reason of(Reader consumer, Field field, Verdict verdict, String message) {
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

    public Verdict verdict(Reader consumer) {
        return worst(consumer).map(Reason::verdict).orElse(Verdict.SAFE);
    }

    Optional<Reason> worst(Reader consumer) {
        return reasons.stream().filter(reason -> reason.consumer() == consumer).findFirst();
    }

    public Assessment with(List<Reason> more) {
        return new Assessment(Stream.concat(reasons.stream(), more.stream()).toList());
    }
}

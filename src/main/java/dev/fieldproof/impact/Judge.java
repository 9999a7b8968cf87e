package dev.fieldproof.impact;

import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the verdicts of every command. A consumer is safe only if each check that concerns it has a record with no gap. */
public final class Judge {
    private Judge() {}

    public static Assessment judge(
            List<TableConsumer> consumers, Collection<RequiredCheck> required, Map<RequiredCheck, Evidence> evidence) {
        List<Impact> impacts = new ArrayList<>();
        for (RequiredCheck check : required) {
            Evidence found = evidence.containsKey(check) ? evidence.get(check) : Evidence.missing(check.whenMissing());
            impacts.addAll(found.impacts());
            Optional<QueryName> query =
                    check instanceof RequiredCheck.Query tried ? Optional.of(tried.name()) : Optional.empty();
            for (Gap gap : found.gaps()) {
                consumers.stream()
                        .filter(check::concerns)
                        .forEach(consumer -> impacts.add(new Impact(
                                check.table(),
                                consumer,
                                Optional.empty(),
                                Verdict.UNKNOWN,
                                new Cause.NoEvidence(gap),
                                query)));
            }
        }
        return new Assessment(consumers, impacts);
    }
}

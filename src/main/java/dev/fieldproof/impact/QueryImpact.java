package dev.fieldproof.impact;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What SQL that was written for one schema does on another. */
final class QueryImpact {
    private final Set<Integer> oldIds;
    private final Set<Integer> newIds;
    private final List<Assessment.Reason> reasons = new ArrayList<>();

    private QueryImpact(Schema before, Schema after) {
        this.oldIds = before.fields().stream().map(Field::id).collect(toSet());
        this.newIds = after.fields().stream().map(Field::id).collect(toSet());
    }

    static List<Assessment.Reason> of(Schema before, Schema after) {
        QueryImpact harm = new QueryImpact(before, after);
        harm.compare(before.columns(), after.columns());
        return harm.reasons;
    }

    private void compare(List<Field> before, List<Field> after) {
        for (Field old : before) {
            after.stream()
                    .filter(field -> field.name().equalsIgnoreCase(old.name()))
                    .findFirst()
                    .ifPresentOrElse(
                            now -> compare(old, now),
                            () -> add(old, Verdict.BREAKS, "SQL that names " + old.path() + " fails"));
        }
        for (Field now : after) {
            if (!oldIds.contains(now.id())) {
                boolean mustBeGiven = now.required() && now.writeDefault().isNull();
                add(
                        now,
                        mustBeGiven ? Verdict.BREAKS : Verdict.CAUTION,
                        mustBeGiven
                                ? "an INSERT that leaves out the required " + now.path() + " fails"
                                : "SELECT * and an INSERT with no column list meet the new " + now.path());
            }
        }
        List<Field> wasOrder =
                before.stream().filter(field -> newIds.contains(field.id())).toList();
        List<Field> isOrder =
                after.stream().filter(field -> oldIds.contains(field.id())).toList();
        Streams.forEachPair(wasOrder.stream(), isOrder.stream(), (was, is) -> {
            if (was.id() != is.id()) {
                add(
                        was,
                        Verdict.CAUTION,
                        "SELECT * and an INSERT with no column list find " + was.path() + " in another place");
            }
        });
    }

    private void compare(Field old, Field now) {
        if (now.id() != old.id()) {
            if (oldIds.contains(now.id())) {
                add(
                        old,
                        Verdict.WRONG_DATA,
                        "SQL that names " + old.path() + " gets field " + now.id() + " in place of field " + old.id());
            } else {
                add(old, Verdict.BREAKS, old.path() + " is a new field, without the values that the old one had");
            }
        } else if (now.type().equals(old.type())) {
            compare(old.children(), now.children());
        } else {
            add(
                    old,
                    old.type().isNarrowerThan(now.type()) ? Verdict.CAUTION : Verdict.BREAKS,
                    old.path() + " is " + now.type() + " now, not " + old.type());
        }
    }

    private void add(Field field, Verdict verdict, String message) {
        reasons.add(Assessment.Reason.of(TableConsumer.SQL, field, verdict, message));
    }
}

package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.impact.QueryTrial.Allowance;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What may have changed the result of a view, a query or a job's statement. A change of the rows has a verdict of its own, so it
 * excuses another result. It must not excuse what a new definition, name, position or type does to the result.
 *
 * <p>The methods take the ledgers of the source's tables, so that they work with the copy's counts and with the source's alike.
 *
 * @param whole all statements so far
 * @param parts the same statements, divided wherever the result could be compared
 */
record ResultCauses(QuerySubject subject, Stretch whole, List<Part> parts) {
    /**
     * Consecutive statements.
     *
     * @param from a number of statements that have run; so is {@code to}
     * @param use of the query and the views beneath it, at both ends
     * @param read the source's tables whose rows go into the result
     * @param ofDefinitions the influences that the definitions of the tables and views show
     */
    record Stretch(int from, int to, ColumnUse use, Set<TableName> read, Set<Influence> ofDefinitions) {
        Set<Influence> influences(Function<TableName, ValueLedger.Effect> effects) {
            Set<Influence> found = new HashSet<>(ofDefinitions);
            read.forEach(table -> found.addAll(Influence.ofRows(use, effects.apply(table))));
            return found;
        }

        Set<Influence> ownInfluences(Map<TableName, ValueLedger> ledgers) {
            return influences(table -> requireNonNull(ledgers.get(table)).effect(from, to));
        }
    }

    /**
     * @param sameOnCopy whether the copy gave the same result at its end as before it. For a part that leaves the input as it is,
     *     that is before the whole run of such parts
     */
    record Part(Stretch stretch, boolean sameOnCopy) {}

    /** Two points at which a result must be the same, or else have no more than this allowance. */
    record Comparison(int from, int to, boolean sameOnCopy, Allowance otherwise) {}

    /** Whether nothing that it uses has changed, so that it gives the same result on any rows. */
    boolean isUnaffected(Map<TableName, ValueLedger> ledgers) {
        return Set.of(Influence.UNREAD_VALUES, Influence.WILDCARD).containsAll(influences(ledgers));
    }

    /** Whether the same result on a sample leaves the other rows open, even if no statement wrote to them. */
    boolean needsAllRows() {
        return !Set.of(Influence.WIDENING, Influence.WILDCARD).containsAll(whole.ofDefinitions());
    }

    /** @param givesSameRows is asked only where the answer matters, because it may scan the source */
    Allowance allowance(Map<TableName, ValueLedger> ledgers, Predicate<Comparison> givesSameRows) {
        if (subject.role() == QuerySubject.Role.MUST_BE_UNCHANGED) {
            return Allowance.MUST_BE_UNCHANGED;
        }
        boolean sameMeaning = Collections.disjoint(whole.ofDefinitions(), Influence.BESIDE_ROWS);
        if (!subject.getsOtherInput(influences(ledgers))) {
            // On the same rows in the same columns, a query can differ only by the order in which it meets them.
            boolean onlyOrder = sameMeaning
                    && subject.role() != QuerySubject.Role.IN_JOB
                    && subject.query().travels().isEmpty();
            return onlyOrder ? Allowance.OTHER_ROWS : Allowance.NONE;
        }
        Allowance strictest = Allowance.OTHER_ROWS;
        for (Comparison comparison : sameMeaning ? List.<Comparison>of() : comparisons(ledgers)) {
            if (strictest != Allowance.NONE && !givesSameRows.test(comparison)) {
                strictest = comparison.otherwise();
            }
        }
        return strictest;
    }

    /** One for each run of parts that leave the input as it is, and one for each write that comes with another cause. */
    private List<Comparison> comparisons(Map<TableName, ValueLedger> ledgers) {
        List<Comparison> comparisons = new ArrayList<>();
        boolean inRun = false;
        for (Part part : parts) {
            Stretch stretch = part.stretch();
            Set<Influence> influences = stretch.ownInfluences(ledgers);
            boolean sameInput = !subject.getsOtherInput(influences);
            if (sameInput) {
                int from = inRun ? comparisons.removeLast().from() : stretch.from();
                comparisons.add(new Comparison(from, stretch.to(), part.sameOnCopy(), Allowance.NONE));
            } else if (hasTwoCauses(influences)) {
                comparisons.add(new Comparison(stretch.from(), stretch.to(), part.sameOnCopy(), Allowance.UNCLEAR));
            }
            inRun = sameInput;
        }
        return comparisons;
    }

    /** A new type often comes with a declared change of its values. Nobody declares added rows or filled NULLs. */
    private static boolean hasTwoCauses(Set<Influence> influences) {
        return influences.contains(Influence.DEFINITION)
                || influences.contains(Influence.MEANING)
                || (influences.contains(Influence.TYPE) && !influences.contains(Influence.DECLARABLE_ROWS));
    }

    private Set<Influence> influences(Map<TableName, ValueLedger> ledgers) {
        return whole.influences(table -> requireNonNull(ledgers.get(table)).effect());
    }
}

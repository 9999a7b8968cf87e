package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.impact.QueryTrial.Allowance;
import dev.fieldproof.model.TableName;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What may have changed the result of a view, a query or a job's statement. A change of the rows has a verdict of its own, so it
 * excuses another result. It must not excuse what a new definition, name, position or type does to the result.
 *
 * <p>The methods take the ledgers of the source's tables, so that the copy's counts and the source's give their answers alike.
 *
 * @param whole all statements so far
 * @param suspects the stretches that do more to the query than change its rows
 */
record ResultCauses(QuerySubject subject, Stretch whole, List<Stretch> suspects) {
    /**
     * Consecutive statements, before and after which the result could be compared.
     *
     * @param from a number of statements that have run; so is {@code to}
     * @param use of the query and the views beneath it, at both ends
     * @param read the source's tables whose rows go into the result
     * @param used those, and the ones that a job only appends to
     * @param sameOnCopy whether the copy gave the same rows at both ends
     */
    record Stretch(
            int from,
            int to,
            ColumnUse use,
            Set<TableName> read,
            Set<TableName> used,
            boolean redefined,
            boolean sameOnCopy) {
        Set<Influence> influences(Map<TableName, ValueLedger> ledgers) {
            Set<Influence> found = redefined ? EnumSet.of(Influence.DEFINITION) : EnumSet.noneOf(Influence.class);
            for (TableName table : used) {
                ValueLedger.Effect effect = requireNonNull(ledgers.get(table)).effect(from, to);
                found.addAll(Influence.ofColumns(use, effect.shape()));
                if (read.contains(table)) {
                    found.addAll(Influence.ofRows(use, effect));
                }
            }
            return found;
        }
    }

    /** Whether nothing that it uses has changed, so that it gives the same result on any rows. */
    boolean isUnaffected(Map<TableName, ValueLedger> ledgers) {
        Set<Influence> influences = whole.influences(ledgers);
        return !influences.contains(Influence.ROWS) && !mayDifferOnOtherRows(influences);
    }

    /** Whether the same result on a sample leaves the other rows open, although no statement wrote to them. */
    boolean needsAllRows(Map<TableName, ValueLedger> ledgers) {
        return mayDifferOnOtherRows(Sets.difference(whole.influences(ledgers), Set.of(Influence.WIDENING)));
    }

    private boolean mayDifferOnOtherRows(Set<Influence> influences) {
        return !Collections.disjoint(influences, Influence.BESIDE_ROWS)
                || (influences.contains(Influence.NOT_NULL) && subject.role() == QuerySubject.Role.IN_JOB);
    }

    /** @param givesSameRows is asked only where the answer matters, because it may scan the source */
    Allowance allowance(Map<TableName, ValueLedger> ledgers, Predicate<Stretch> givesSameRows) {
        if (subject.role() == QuerySubject.Role.MUST_BE_UNCHANGED) {
            return Allowance.MUST_BE_UNCHANGED;
        }
        Set<Influence> influences = whole.influences(ledgers);
        if (!hasOtherInput(influences) || Collections.disjoint(influences, Influence.BESIDE_ROWS)) {
            return allowance(influences);
        }
        Allowance strictest = Allowance.OTHER_ROWS;
        for (Stretch stretch : suspects) {
            Allowance own = allowance(stretch.influences(ledgers));
            if (own != Allowance.OTHER_ROWS && strictest != Allowance.NONE && !givesSameRows.test(stretch)) {
                strictest = own;
            }
        }
        return strictest;
    }

    /** For statements whose effects on the result cannot be seen one by one. */
    private Allowance allowance(Set<Influence> influences) {
        if (!hasOtherInput(influences)) {
            // On the same rows in the same columns, a query can differ only by the order in which it meets them.
            boolean onlyOrder = Collections.disjoint(influences, Influence.BESIDE_ROWS)
                    && subject.role() != QuerySubject.Role.IN_JOB
                    && subject.query().travels().isEmpty();
            return onlyOrder ? Allowance.OTHER_ROWS : Allowance.NONE;
        }
        // A new type often comes with a declared change of its values. Nobody declares added rows or filled NULLs.
        boolean unclear = influences.contains(Influence.DEFINITION)
                || influences.contains(Influence.MEANING)
                || (influences.contains(Influence.TYPE) && !influences.contains(Influence.DECLARABLE_ROWS));
        return unclear ? Allowance.UNCLEAR : Allowance.OTHER_ROWS;
    }

    private boolean hasOtherInput(Set<Influence> influences) {
        return influences.contains(Influence.ROWS)
                || (influences.contains(Influence.UNREAD_VALUES) && subject.givesWholeTable());
    }
}

package dev.fieldproof.command.rehearse.report;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.verdict.Advice;
import dev.fieldproof.command.rehearse.verdict.Gate;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One cause that keeps a rehearsal from passing, with everyone whom it hurts.
 *
 * @param place the file and the line
 * @param headline the rest of a sentence that starts with the place
 * @param reasons the main one first. Empty for a statement that did not run
 */
record Failure(String place, String headline, List<Reason> reasons, List<Advice> fixes) {
    /** A statement that did not run comes first, then harm in the migration's order, and then missing evidence. */
    static List<Failure> all(Rehearsal rehearsal, Gate gate) {
        List<Failure> failures = new ArrayList<>();
        for (int i = 0; i < rehearsal.steps().size(); i++) {
            Attempt attempt = rehearsal.steps().get(i).attempt();
            if (attempt.ends() && attempt.error().isPresent()) {
                failures.add(ofError(rehearsal, i));
            }
        }
        boolean stopped = !failures.isEmpty();
        List<FileStatement> order = Lists.transform(rehearsal.steps(), Rehearsal.Step::statement);
        List<Reason> blocking = rehearsal.reasons().stream()
                .filter(reason -> gate.blocks(reason) && !(stopped && reason.repeatsAnError()))
                .sorted(Comparator.comparingInt(reason -> order.indexOf(reason.statement())))
                .toList();
        List<Reason> harm =
                blocking.stream().filter(reason -> reason.verdict().isHarm()).toList();
        Multimaps.index(harm, reason -> origin(reason, harm))
                .asMap()
                .values()
                .forEach(same -> failures.add(ofHarm(same, rehearsal)));
        Multimaps.index(Iterables.filter(blocking, reason -> !reason.verdict().isHarm()), Reason::message)
                .asMap()
                .values()
                .forEach(same -> failures.add(ofMissingEvidence(List.copyOf(same))));
        return failures;
    }

    /** The views and queries, and then the other consumers. */
    List<String> affected() {
        return reasons.stream()
                .sorted(Comparator.comparing(reason -> reason.query().isEmpty()))
                .map(Wording::victim)
                .distinct()
                .toList();
    }

    /** One line for each harm. The headline says all there is to say of missing evidence. */
    List<String> details() {
        return reasons.stream()
                .filter(reason -> reason.gap().isEmpty())
                .map(Wording::detail)
                .distinct()
                .toList();
    }

    private static Failure ofError(Rehearsal rehearsal, int index) {
        Rehearsal.Step step = rehearsal.steps().get(index);
        String error = step.attempt().error().orElseThrow();
        if (step.attempt().status() == Attempt.Status.REFUSED) {
            String earlier = index == 0 ? "" : ", and leave " + Words.count(index, "earlier statement") + " applied";
            return withoutReasons(
                    step,
                    " fails: " + error,
                    step.attempt().fix().map(fix -> fix + " The statement").orElse("Fix the statement. It")
                            + " would fail in the same way on the source" + earlier + ".");
        }
        return withoutReasons(
                step,
                ": " + error,
                rehearsal.trino().isEmpty()
                        ? "Restore what has run already, and make the change in a new migration."
                        : "Nothing shows what this statement does, and it may lose data. Check it by hand, put it in a migration of its own, and rehearse the rest.");
    }

    private static Failure withoutReasons(Rehearsal.Step step, String headline, String fix) {
        return new Failure(step.statement().place(), headline, List.of(), List.of(Advice.inWords(fix)));
    }

    /** A changed result of a view or a query goes with the write that changed its table's rows. */
    private static FileStatement origin(Reason reason, List<Reason> harm) {
        return harm.stream()
                .filter(other -> isChangedResult(reason)
                        && changesRows(other)
                        && other.table().equals(reason.table()))
                .findFirst()
                .orElse(reason)
                .statement();
    }

    private static Failure ofHarm(Collection<Reason> same, Rehearsal rehearsal) {
        Set<Reason> reasons =
                same.stream().sorted(Comparator.comparingInt(Failure::rank)).collect(toCollection(LinkedHashSet::new));
        Reason main = reasons.iterator().next();
        rehearsal.reasons().stream()
                .filter(reason -> changesRows(main)
                        && isChangedResult(reason)
                        && reason.table().equals(main.table()))
                .forEach(reasons::add);
        List<Advice> fixes = reasons.stream()
                .flatMap(reason -> Stream.ofNullable(rehearsal.advice().get(reason)))
                .distinct()
                .toList();
        String place = switch (main.impact().cause()) {
            case Cause.Written written ->
                written.write().orElse(main.statement().place());
            case Cause.NotAsDeclared wrong -> wrong.write();
            default -> main.statement().place();
        };
        return new Failure(place, Wording.headline(main, rehearsal), List.copyOf(reasons), fixes);
    }

    private static Failure ofMissingEvidence(List<Reason> same) {
        Reason first = same.getFirst();
        return new Failure(
                first.statement().place(),
                " could not be checked in full, as --strict requires: " + first.message() + ".",
                same,
                first.gap().map(gap -> Advice.inWords(Words.sentence(gap.remedy()))).stream()
                        .toList());
    }

    /** The lowest explains the others best. */
    private static int rank(Reason reason) {
        if (changesRows(reason) || reason.impact().cause() instanceof Cause.Unloadable) {
            return 0;
        }
        if (reason.consumer().equals(TableConsumer.SQL)) {
            return reason.query().isEmpty() ? 1 : 2;
        }
        return 3;
    }

    private static boolean changesRows(Reason reason) {
        Cause cause = reason.impact().cause();
        return cause instanceof Cause.Written || cause instanceof Cause.NotAsDeclared;
    }

    private static boolean isChangedResult(Reason reason) {
        return reason.query().isPresent() && reason.impact().cause() instanceof Cause.Differs;
    }
}

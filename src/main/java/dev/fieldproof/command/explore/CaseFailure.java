package dev.fieldproof.command.explore;

import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Something that went wrong in a case.
 *
 * @param statement the one after which it showed, of which {@code CREATE TABLE} is number 0
 * @param headline a few words, such as {@code filter fails}
 * @param evidence what a bug report should quote
 */
record CaseFailure(int statement, Symptom symptom, String headline, String evidence) {

    /** How a failure shows, less all that is particular to one case. */
    sealed interface Symptom {
        /** One defect gives one error, whichever query meets it. */
        record Fails(String error) implements Symptom {}

        /** @param how such as {@code wrong NULL} */
        record Misleads(String how) implements Symptom {}

        /** @param check the kind of an automatic check other than the cross-check */
        record Breaks(String check) implements Symptom {}
    }

    /** A wrong scan makes filters and time travel wrong too, so only the plainest wrong answer is kept. Errors all are. */
    static List<CaseFailure> of(int statement, List<Mismatch> mismatches) {
        Stream<CaseFailure> errors = mismatches.stream()
                .flatMap(mismatch -> mismatch.symptom().stream()
                        .map(error -> new CaseFailure(
                                statement, new Symptom.Fails(error), query(mismatch) + " fails", mismatch.details())));
        List<Mismatch> wrong = mismatches.stream()
                .filter(mismatch -> mismatch.error().isEmpty())
                .toList();
        int plainest = wrong.stream().mapToInt(CaseFailure::intricacy).min().orElse(0);
        Stream<CaseFailure> answers = wrong.stream()
                .filter(mismatch -> intricacy(mismatch) == plainest)
                .map(mismatch -> new CaseFailure(
                        statement, new Symptom.Misleads(how(mismatch)), how(mismatch), mismatch.details()));
        return Stream.concat(errors, answers).toList();
    }

    /**
     * Empty for a clean refusal. Trino labels Iceberg's objections to a change as internal or external errors, so any
     * error will do there, and an automatic check sees to it that the table is as it was. A write has no such excuse.
     */
    static Optional<CaseFailure> of(int statement, boolean writes, Outcome.Refused refused) {
        boolean clean = !writes || !Set.of("INTERNAL_ERROR", "EXTERNAL").contains(refused.type());
        Symptom symptom = new Symptom.Fails(Mismatch.symptom(refused));
        return clean
                ? Optional.empty()
                : Optional.of(new CaseFailure(statement, symptom, "write fails", "Trino: " + refused.describe()));
    }

    CaseFailure map(UnaryOperator<String> text) {
        return new CaseFailure(statement, symptom, headline, text.apply(evidence));
    }

    private static int intricacy(Mismatch mismatch) {
        return (mismatch.travels() ? 2 : 0) + (mismatch.filters() ? 1 : 0);
    }

    private static String query(Mismatch mismatch) {
        return mismatch.travels() ? "time travel" : mismatch.filters() ? "filter" : "scan";
    }

    private static String how(Mismatch mismatch) {
        if (mismatch.filters()) {
            return query(mismatch) + " finds wrong rows";
        }
        return mismatch.inventsNull() ? "wrong NULL" : query(mismatch) + " gives wrong values";
    }
}

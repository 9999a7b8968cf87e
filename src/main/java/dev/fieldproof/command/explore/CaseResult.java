package dev.fieldproof.command.explore;

import java.util.List;
import java.util.Optional;

/**
 * What came of running a case.
 *
 * @param statements how many Trino accepted
 * @param refusal the name of the error with which Trino cleanly refused the next
 * @param skipped why automatic checks could not be made
 */
record CaseResult(int statements, List<CaseFailure> failures, Optional<String> refusal, List<String> skipped) {
    Optional<CaseFailure> showing(Symptom symptom) {
        return failures.stream()
                .filter(failure -> failure.symptom().equals(symptom))
                .findFirst();
    }
}

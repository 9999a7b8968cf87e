package dev.fieldproof.explore;

import java.util.List;
import java.util.Optional;

/**
 * What came of running a case.
 *
 * @param statements how many Trino accepted
 * @param refusal the name of the error with which Trino cleanly refused the next
 * @param skipped why automatic checks could not be made
 */
record Trial(int statements, List<Failure> failures, Optional<String> refusal, List<String> skipped) {
    Optional<Failure> showing(Symptom symptom) {
        return failures.stream()
                .filter(failure -> failure.symptom().equals(symptom))
                .findFirst();
    }
}

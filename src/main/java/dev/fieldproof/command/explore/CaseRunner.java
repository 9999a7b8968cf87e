package dev.fieldproof.command.explore;

import java.util.List;
import java.util.Optional;

/** Puts cases to an engine. */
interface CaseRunner {

    /**
     * What came of running a case.
     *
     * @param statements how many Trino accepted
     * @param refusal the name of the error with which Trino cleanly refused the next
     * @param skipped why automatic checks could not be made
     */
    record Result(int statements, List<CaseFailure> failures, Optional<String> refusal, List<String> skipped) {
        Optional<CaseFailure> showing(CaseFailure.Symptom symptom) {
            return failures.stream()
                    .filter(failure -> failure.symptom().equals(symptom))
                    .findFirst();
        }
    }

    Result run(Case subject);

    /** The same, but failures before the last statement may be missed if that is quicker. */
    default Result runToEnd(Case subject) {
        return run(subject);
    }
}

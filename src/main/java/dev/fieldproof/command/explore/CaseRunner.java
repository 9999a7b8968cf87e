package dev.fieldproof.command.explore;

/** Puts cases to an engine. */
interface CaseRunner {
    CaseResult run(Case subject);

    /** The same, but failures before the last statement may be missed if that is quicker. */
    default CaseResult runToEnd(Case subject) {
        return run(subject);
    }
}

package dev.fieldproof.explore;

/** Puts cases to an engine. */
interface Trials {
    Trial run(Case subject);

    /** The same, but failures before the last statement may be missed if that is quicker. */
    default Trial runToEnd(Case subject) {
        return run(subject);
    }
}

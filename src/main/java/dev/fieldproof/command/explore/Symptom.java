package dev.fieldproof.command.explore;

/** How a failure shows, less all that is particular to one case. */
sealed interface Symptom {
    /** One defect gives one error, whichever query meets it. */
    record Fails(String error) implements Symptom {}

    /** @param how such as {@code wrong NULL} */
    record Misleads(String how) implements Symptom {}

    /** @param check the kind of an automatic check other than the cross-check */
    record Breaks(String check) implements Symptom {}
}

package dev.fieldproof.impact;

/** What a change does to a consumer, best first. */
public enum Verdict {
    SAFE,
    CAUTION,
    BREAKS,
    WRONG_DATA;

    public boolean isWorseThan(Verdict other) {
        return compareTo(other) > 0;
    }
}

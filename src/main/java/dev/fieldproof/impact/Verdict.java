package dev.fieldproof.impact;

/** What a change does to a consumer, best first. */
public enum Verdict {
    SAFE,
    CAUTION,
    /** Fieldproof could not look. */
    UNKNOWN,
    BREAKS,
    WRONG_DATA;

    public boolean isHarm() {
        return isWorseThan(UNKNOWN);
    }

    public boolean isWorseThan(Verdict other) {
        return compareTo(other) > 0;
    }
}

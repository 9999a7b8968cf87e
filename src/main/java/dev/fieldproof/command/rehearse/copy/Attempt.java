package dev.fieldproof.command.rehearse.copy;

import dev.fieldproof.model.Disclosure;
import java.util.Optional;

/**
 * How the try of one statement ended.
 *
 * @param error why it was not applied
 * @param ends whether no later statement can be tried, which fails the rehearsal
 * @param tried on how many rows, for a write
 * @param fix what to do about a refusal, if the error does not make that plain
 */
public record Attempt(
        Status status, Optional<String> error, boolean ends, Optional<String> tried, Optional<String> fix) {
    public Attempt(Status status, Optional<String> error, boolean ends, Optional<String> tried) {
        this(status, error, ends, tried, Optional.empty());
    }

    static final Attempt APPLIED = new Attempt(Status.APPLIED, Optional.empty(), false, Optional.empty());

    public enum Status {
        APPLIED,
        /** By the engine, as it would be on the source. */
        REFUSED,
        /** Fieldproof cannot try it, which says nothing against it. */
        NOT_REHEARSED
    }

    public static Attempt refused(String error) {
        return new Attempt(Status.REFUSED, Optional.of(error), true, Optional.empty());
    }

    public static Attempt refusedOnValue(String error, Disclosure disclosure) {
        return refused(error)
                .withFix("The values of a row cause this error. Handle them in the statement, or correct the row first."
                        + (disclosure == Disclosure.HIDDEN
                                ? " To see the whole error, rehearse with --show-values."
                                : ""));
    }

    public static Attempt notRehearsed(String why) {
        return new Attempt(
                Status.NOT_REHEARSED, Optional.of("Cannot rehearse this statement: " + why), true, Optional.empty());
    }

    /** The rehearsal goes on without the statement. */
    static Attempt skipped(String why) {
        return new Attempt(Status.NOT_REHEARSED, notRehearsed(why).error(), false, Optional.empty());
    }

    Attempt withFix(String how) {
        return new Attempt(status, error, ends, tried, Optional.of(how));
    }

    Attempt tried(String how) {
        return new Attempt(status, error, ends, Optional.of(how), fix);
    }

    /** As in {@code refused: TYPE_MISMATCH: ...}. */
    public Optional<String> describe() {
        return error.map(text -> (status == Status.REFUSED ? "refused: " : "not rehearsed: ") + text);
    }
}

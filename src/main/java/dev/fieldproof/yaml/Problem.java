package dev.fieldproof.yaml;

import java.util.List;

/**
 * Something wrong at a place in a user's file.
 *
 * @param label a few words to print at the place, or none
 * @param notes what to do about it, and whatever else helps
 */
public record Problem(Position at, String message, String label, List<String> notes) {
    public Problem {
        notes = List.copyOf(notes);
    }

    public static Problem of(Position at, String message, String... notes) {
        return new Problem(at, message, "", List.of(notes));
    }

    public InvalidInputException toException() {
        return new InvalidInputException(List.of(this));
    }
}

package dev.fieldproof.command.run;

/** @param keep whether schemas are left for a person to look at */
public record RunOptions(boolean keep, boolean crossCheck, boolean allowOutsideWrites) {
    public static final RunOptions DEFAULT = new RunOptions(false, true, false);
}

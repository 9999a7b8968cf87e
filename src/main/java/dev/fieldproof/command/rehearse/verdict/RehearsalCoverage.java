package dev.fieldproof.command.rehearse.verdict;

import java.util.List;

/**
 * What a rehearsal has evidence for, besides the copied rows. A check with a gap is not counted.
 *
 * @param refs tags and branches
 * @param sourceScanned whether the source itself confirmed the values of every changed table
 * @param notChecked what was left out, each with the flag that adds it
 */
public record RehearsalCoverage(
        long views, long queries, long jobs, long refs, boolean sourceScanned, List<String> notChecked) {
    public static final RehearsalCoverage NONE = new RehearsalCoverage(0, 0, 0, 0, false, List.of());

    public RehearsalCoverage {
        notChecked = List.copyOf(notChecked);
    }
}

package dev.fieldproof.impact;

import java.util.List;
import java.util.stream.Stream;

/**
 * The record of one {@link RequiredCheck}.
 *
 * @param impacts what the check saw. Harm that was seen counts, however little was checked
 * @param gaps the parts of the source that the check did not cover
 */
public record Evidence(List<Impact> impacts, List<Gap> gaps) {
    /** A check that covered the whole source, and saw nothing. */
    public static final Evidence NO_HARM = whole(List.of());

    public Evidence {
        impacts = List.copyOf(impacts);
        gaps = List.copyOf(gaps);
    }

    /** A check that covered the whole source. */
    public static Evidence whole(List<Impact> impacts) {
        return new Evidence(impacts, List.of());
    }

    public static Evidence of(Impact impact) {
        return whole(List.of(impact));
    }

    /** A check that saw no harm, and covered all but these gaps. */
    public static Evidence except(List<Gap> gaps) {
        return new Evidence(List.of(), gaps);
    }

    public static Evidence missing(Gap gap) {
        return except(List.of(gap));
    }

    public static Evidence missing(Gap.Kind kind, String detail) {
        return missing(new Gap(kind, detail));
    }

    public Evidence and(Evidence other) {
        return new Evidence(
                Stream.concat(impacts.stream(), other.impacts.stream()).toList(),
                Stream.concat(gaps.stream(), other.gaps.stream()).toList());
    }
}

package dev.fieldproof.check;

import dev.fieldproof.model.Change;
import dev.fieldproof.model.NameMapping;
import java.util.List;
import java.util.Optional;

/** What a reader does differently from the spec. The oracle knows none of it. */
public interface Quirks {
    Quirks NONE = new Quirks() {};

    /** The table's name mapping as this reader applies it. */
    default NameMapping nameMapping(NameMapping declared) {
        return declared;
    }

    /**
     * Advice for a known defect. It never decides whether a check fails.
     *
     * @param changes those after which the mismatch was seen
     */
    default Optional<String> workaround(Mismatch mismatch, List<Change> changes) {
        return Optional.empty();
    }
}

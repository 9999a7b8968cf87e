package dev.fieldproof.command.rehearse.values;

import dev.fieldproof.impact.Gap;
import dev.fieldproof.model.RowChanges;
import java.util.List;
import java.util.Optional;

/**
 * What a span did to a table's rows.
 *
 * @param changes with a gap, those of a sample of the source's own rows; empty if the copy has none
 */
public record Count(Optional<RowChanges> changes, List<Gap> gaps, List<String> examples) {
    public static Count exact(RowChanges changes) {
        return new Count(Optional.of(changes), List.of(), List.of());
    }

    public static Count unknown(Gap gap) {
        return new Count(Optional.empty(), List.of(gap), List.of());
    }

    public boolean isExact() {
        return gaps.isEmpty();
    }

    public boolean losesData() {
        return changes.filter(RowChanges::losesData).isPresent();
    }

    public Count with(Gap gap) {
        return new Count(changes, List.of(gap), examples);
    }
}

package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Census;
import dev.fieldproof.table.FieldPath;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

interface Rule {
    /** Users name it in scenarios and after {@code --ignore}, so it never changes. */
    String id();

    Severity severity();

    Stream<Finding> check(Evidence evidence);

    default Finding onTable(Census.Tally extent, String message) {
        return new Finding(id(), severity(), Optional.empty(), OptionalInt.empty(), extent, message);
    }

    default Finding onColumn(int fieldId, Optional<FieldPath> path, Census.Tally extent, String message) {
        return new Finding(id(), severity(), path.map(FieldPath::toString), OptionalInt.of(fieldId), extent, message);
    }
}

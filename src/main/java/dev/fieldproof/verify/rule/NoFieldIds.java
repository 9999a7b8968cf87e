package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Census;
import java.util.stream.Stream;

/** Files lack field ids, in whole or in part. */
final class NoFieldIds implements Rule {
    @Override
    public String id() {
        return "no-field-ids";
    }

    @Override
    public Severity severity() {
        return Severity.WARNING;
    }

    @Override
    public Stream<Finding> check(Evidence evidence) {
        return evidence.shapes().stream()
                .filter(shape -> !shape.shape().hasAllIds())
                .map(ShapeInTable::extent)
                .reduce(Census.Tally::plus)
                .map(extent -> onTable(extent, "files lack field ids, so reading them depends on the name mapping"))
                .stream();
    }
}

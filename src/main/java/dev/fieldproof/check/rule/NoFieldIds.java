package dev.fieldproof.check.rule;

import dev.fieldproof.model.FileTotals;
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
    public Stream<Finding> check(RuleInput input) {
        return input.groups().stream()
                .filter(group -> !group.footer().hasAllIds())
                .map(FileGroup::extent)
                .reduce(FileTotals::plus)
                .map(extent -> onTable(extent, "files lack field ids, so reading them depends on the name mapping"))
                .stream();
    }
}

package dev.fieldproof.check.rule;

import java.util.stream.Stream;

/** Delete files are live, so the data files hold rows that the table does not. */
final class DeletesPending implements Rule {
    @Override
    public String id() {
        return "deletes-pending";
    }

    @Override
    public Severity severity() {
        return Severity.INFO;
    }

    @Override
    public Stream<Finding> check(RuleInput input) {
        return Stream.of(input.summary().deleteFiles())
                .filter(deletes -> deletes.files() > 0)
                .map(deletes ->
                        onTable(deletes, "delete files are live, so whoever opens the data files sees deleted rows"));
    }
}

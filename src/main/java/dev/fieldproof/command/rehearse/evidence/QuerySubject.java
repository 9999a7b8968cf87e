package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.Directives;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A view, or a statement of {@code --query}.
 *
 * @param query with the source's names
 */
record QuerySubject(RequiredCheck.Query check, ParsedStatement query, Role role) {
    enum Role {
        READS,
        MUST_BE_UNCHANGED,
        MUST_BE_EMPTY,
        /** A test that is deployed already. The rows that it gives without the change are not the change's doing. */
        MUST_NOT_GROW,
        /** It neither gives rows nor changes a table, as with {@code SHOW COLUMNS}. */
        ONLY_VALIDATED,
        /** One of a job's statements, which run in order. */
        IN_JOB,
        /** A view that the migration made, which has no consumer yet. */
        NEW_VIEW
    }

    static Role role(FileStatement query, RehearsalPlan plan) {
        if (plan.dbt().isPresent() && plan.dbt().get().isDeployedTest(query)) {
            return Role.MUST_NOT_GROW;
        }
        if (query.directives().assertion().isPresent()) {
            return query.directives().assertion().get().value() == Directives.Assertion.EMPTY
                    ? Role.MUST_BE_EMPTY
                    : Role.MUST_BE_UNCHANGED;
        }
        return query.parsed().intent() instanceof Intent.Query ? Role.READS : Role.ONLY_VALIDATED;
    }

    Set<TableName> named() {
        return query.named();
    }

    /** The names whose rows go into its result. */
    Set<TableName> inputs() {
        return query.intent() instanceof Intent.Write && !givesWholeTable() ? query.read() : named();
    }

    /** Whether its result is all rows of the table that it writes to, with whatever the migration did to them. */
    boolean givesWholeTable() {
        return query.intent() instanceof Intent.Write write && write.mode() != Intent.WriteMode.APPEND;
    }

    /** Whether a change of the rows can show in its result. */
    boolean getsOtherInput(Set<Influence> influences) {
        return influences.contains(Influence.ROWS)
                || (influences.contains(Influence.UNREAD_VALUES) && givesWholeTable());
    }

    /** The query that stands for a view is not the user's, so it counts for nothing. */
    ColumnUse columnUse() {
        return check.name() instanceof QueryName.View ? ColumnUse.NONE : query.columnUse();
    }

    /** @param before how many rows it gives without the change, if that excuses as many */
    Evidence ofEmptiness(long rows, long before) {
        return Evidence.whole(
                rows == 0
                        ? List.of()
                        : List.of(new Impact(
                                check.table(),
                                TableConsumer.SQL,
                                Optional.empty(),
                                rows > before ? Verdict.BREAKS : Verdict.CAUTION,
                                new Cause.NotEmpty(check.title(), rows, before),
                                Optional.of(check.name()))));
    }
}

package dev.fieldproof.command.rehearse.evidence;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.Directives;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

    /** All that lies beneath it, before the migration or now. */
    Set<TableName> beneath(Lineage start, Lineage now) {
        return Sets.union(start.views().beneath(named()), now.views().beneath(named()));
    }

    /** Whether a view beneath it has another query. One that took a table's name is judged as that table. */
    boolean isRedefined(Lineage start, Lineage now) {
        return beneath(start, now).stream()
                .anyMatch(name -> !start.tables().containsKey(name)
                        && !Objects.equals(
                                start.definitions().get(name), now.definitions().get(name)));
    }

    /**
     * @param effects on the source's tables beneath it
     * @param ofDefinitions tells how far the writes explain the result, if a view beneath it has another query too
     */
    QueryTrial.Allowance allowance(
            Lineage start,
            Lineage now,
            Collection<ValueLedger.Effect> effects,
            Supplier<QueryTrial.Allowance> ofDefinitions) {
        if (role == Role.MUST_BE_UNCHANGED) {
            return QueryTrial.Allowance.MUST_BE_UNCHANGED;
        }
        QueryText text = text(start, now);
        // A change of the rows has a verdict of its own, declared or not.
        boolean explained = effects.stream().anyMatch(text::readsChangedRows);
        if (isRedefined(start, now)) {
            return explained ? ofDefinitions.get() : QueryTrial.Allowance.NONE;
        }
        if (explained) {
            // Nobody has declared added rows or filled NULLs, so they must not excuse what a new type does.
            boolean unclear = effects.stream().noneMatch(ValueLedger.Effect::losesData)
                    && effects.stream()
                            .anyMatch(effect -> text.meets(effect.shape().withoutWidenings()));
            return unclear ? QueryTrial.Allowance.UNCLEAR : QueryTrial.Allowance.OTHER_ROWS;
        }
        // On the same rows in the same columns, a query can differ only by the order in which it meets them.
        return query.travels().isEmpty() && effects.stream().noneMatch(effect -> text.meets(effect.shape()))
                ? QueryTrial.Allowance.OTHER_ROWS
                : QueryTrial.Allowance.NONE;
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

    /** Whether nothing that it reads has changed, so that it gives the same rows. */
    boolean readsNoneOf(Collection<ValueLedger.Effect> effects, Lineage start, Lineage now) {
        QueryText text = text(start, now);
        return !isRedefined(start, now)
                && effects.stream().noneMatch(effect -> text.readsChangedRows(effect) || text.meets(effect.shape()));
    }

    /** With the old and the new definitions of the views beneath it. */
    QueryText text(Lineage start, Lineage now) {
        List<String> parts = beneath(start, now).stream()
                .flatMap(name -> Stream.of(start, now)
                        .flatMap(lineage ->
                                Stream.ofNullable(lineage.definitions().get(name))))
                .distinct()
                .collect(toCollection(ArrayList::new));
        // The query that stands for a view is not the user's.
        if (!(check.name() instanceof QueryName.View)) {
            parts.add(query.sql());
        }
        return new QueryText(parts);
    }
}

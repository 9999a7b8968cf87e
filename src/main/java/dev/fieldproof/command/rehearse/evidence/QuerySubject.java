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
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A view, or a statement of {@code --query}.
 *
 * @param query with the source's names
 */
record QuerySubject(RequiredCheck.Query check, ParsedStatement query, Role role) {
    /** Ways to read columns without naming them: all of them, a metadata table's, or by the positions of an alias. */
    private static final Pattern UNNAMED_COLUMNS =
            Pattern.compile("[*$]|\\btable\\b|(from|join|,)\\s+[^\\s(]+\\s+(as\\s+)?[^\\s(]+\\s*\\(");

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

    /** @param effects on the source's tables beneath it */
    QueryTrial.Allowance allowance(Lineage start, Lineage now, Collection<ValueLedger.Effect> effects) {
        if (role == Role.MUST_BE_UNCHANGED) {
            return QueryTrial.Allowance.MUST_BE_UNCHANGED;
        }
        // A loss has a verdict of its own, declared or not.
        if (effects.stream().anyMatch(ValueLedger.Effect::losesData)) {
            return QueryTrial.Allowance.OTHER_ROWS;
        }
        // On the same rows in the same types, the same query can differ only by the order in which it meets them.
        boolean onlyRetyped = effects.stream().anyMatch(ValueLedger.Effect::retyped)
                && effects.stream().noneMatch(ValueLedger.Effect::rowsDiffer);
        // An old snapshot's rows never change.
        boolean travels = !query.travels().isEmpty() && effects.stream().noneMatch(ValueLedger.Effect::rowsDiffer);
        return isRedefined(start, now) || onlyRetyped || travels
                ? QueryTrial.Allowance.NONE
                : QueryTrial.Allowance.OTHER_ROWS;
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

    /** Whether the tables' rows differ at most in columns that its text, and that of the views beneath it, does not mention. */
    boolean readsNoneOf(Collection<ValueLedger.Effect> effects, Lineage start, Lineage now) {
        List<String> texts = beneath(start, now).stream()
                .flatMap(name -> Stream.ofNullable(now.definitions().get(name)))
                .collect(toCollection(ArrayList::new));
        // The query that stands for a view is not the user's.
        if (!(check.name() instanceof QueryName.View)) {
            texts.add(query.sql());
        }
        String text = String.join(" ", texts)
                .toLowerCase(Locale.ROOT)
                .replace("\"\"", "\"")
                .replace("(*)", "");
        return !isRedefined(start, now)
                && !UNNAMED_COLUMNS.matcher(text).find()
                && effects.stream()
                        .allMatch(effect -> effect.columns()
                                .filter(columns -> columns.stream()
                                        .noneMatch(column ->
                                                mentions(text, column.names().getFirst())))
                                .isPresent());
    }

    static boolean mentions(String text, String name) {
        return Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                .matcher(text)
                .find();
    }
}

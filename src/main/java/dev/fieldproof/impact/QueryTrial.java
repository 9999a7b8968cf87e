package dev.fieldproof.impact;

import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A view or a query, before a change and now.
 *
 * @param title how a sentence about it starts
 * @param reads all tables and views beneath it
 * @param blame the change after which it last got worse
 */
public record QueryTrial(
        String title, Set<TableName> reads, QueryResult before, QueryResult now, Optional<Blame> blame) {
    /** Follows the words for a difference that is {@link Allowance#UNCLEAR}. */
    public static final String TWO_CAUSES =
            "and the cause may be a write, or a new definition of a view, or a column's new type, name or position";

    public record Blame(TableName table, Optional<Field> field) {}

    /** How far the rows that the query ran on speak for those of the source. */
    public enum Basis {
        ALL_ROWS,
        /** Some of the rows of one table. */
        SAMPLE,
        /** A join with a sample, which loses the partners of rows. */
        JOINED_SAMPLE,
        /** Generated rows, or rows that the source may have deleted. */
        DOUBTFUL_ROWS
    }

    /** The same query after one more change. */
    public QueryTrial then(QueryResult result, Set<TableName> beneath, Blame change) {
        QueryResult latest = before instanceof QueryResult.Rows old && result instanceof QueryResult.Rows rows
                ? old.compareWith(rows.digest())
                : result;
        return new QueryTrial(
                title,
                beneath,
                before,
                latest,
                blame.isEmpty() || severity(latest).isWorseThan(severity(now)) ? Optional.of(change) : blame);
    }

    public QueryTrial with(QueryResult result) {
        return new QueryTrial(title, reads, before, result, blame);
    }

    /** For a trial that is kept while later statements run. */
    public QueryTrial withoutLatestDigest() {
        return now instanceof QueryResult.Compared compared
                ? with(new QueryResult.Compared(compared.columns(), compared.rows()))
                : this;
    }

    /** The same trial with another result before the change. */
    public QueryTrial from(QueryResult first) {
        return new QueryTrial(title, reads, first, now, blame);
    }

    /** A failure outranks other values, so that it is blamed on its own statement. */
    private static Verdict severity(QueryResult result) {
        return switch (result) {
            case QueryResult.Fails _, QueryResult.Gone _ -> Verdict.WRONG_DATA;
            case QueryResult.Compared compared ->
                Stream.concat(
                                compared.columns().stream(),
                                compared.rows().stream().flatMap(rows -> Difference.of(rows).stream()))
                        .map(Difference::verdict)
                        .map(verdict -> verdict.isHarm() ? Verdict.BREAKS : verdict)
                        .max(Comparator.naturalOrder())
                        .orElse(Verdict.SAFE);
            case QueryResult.Rows _, QueryResult.Works _, QueryResult.NotTried _ -> Verdict.SAFE;
        };
    }

    /** How the query's rows may differ from those before. */
    public enum Allowance {
        /** As a table's may with no declaration. */
        NONE,
        /** In any way but a NULL where a value was, because a change of its tables explains it. */
        OTHER_ROWS,
        /** A change of its tables may explain it, and so may a change of a column or of a definition, which would be harm. */
        UNCLEAR,
        /** In no way. */
        MUST_BE_UNCHANGED
    }

    /**
     * @param blamed what its impacts are reported against
     */
    public Evidence evidence(RequiredCheck.Query check, Blame blamed, Basis basis, Allowance allowance) {
        if (before instanceof QueryResult.Fails(Outcome.Refused error, var _)) {
            return unknown(
                    Gap.Kind.QUERY_FAILS_ALREADY,
                    "could not be tried, because it fails before the migration: " + Disclosure.HIDDEN.describe(error));
        }
        Evidence seen = switch (now) {
            case QueryResult.Gone _ ->
                impact(check, blamed, Verdict.BREAKS, new Cause.Differs(title, new Difference.Gone(), false));
            case QueryResult.Fails(Outcome.Refused error, boolean onValue)
            when onValue && basis == Basis.DOUBTFUL_ROWS ->
                unknown(
                        Gap.Kind.VALUES_NOT_COMPARED,
                        "fails on a row that the source may not have: " + Disclosure.HIDDEN.describe(error));
            case QueryResult.Fails fails ->
                impact(check, blamed, Verdict.BREAKS, new Cause.QueryFails(title, fails.error()));
            case QueryResult.NotTried(Gap gap) -> Evidence.missing(gap);
            case QueryResult.Compared compared -> ofRows(check, blamed, basis, allowance, compared);
            case QueryResult.Rows _, QueryResult.Works _ -> Evidence.NO_HARM;
        };
        return before instanceof QueryResult.NotTried(Gap gap) ? seen.and(Evidence.missing(gap)) : seen;
    }

    private Evidence ofRows(
            RequiredCheck.Query check, Blame blamed, Basis basis, Allowance allowance, QueryResult.Compared compared) {
        Evidence seen = Evidence.NO_HARM;
        for (Difference difference : compared.columns()) {
            seen = seen.and(impact(check, blamed, difference.verdict(), new Cause.Differs(title, difference, false)));
        }
        if (allowance == Allowance.MUST_BE_UNCHANGED
                && before instanceof QueryResult.Rows first
                && !first.repeatable()) {
            seen = seen.and(unknown(Gap.Kind.VALUES_NOT_COMPARED, "gives different rows each time that it runs"));
        }
        if (compared.rows().isEmpty()) {
            return seen;
        }
        for (Difference difference : Difference.of(compared.rows().get())) {
            Verdict verdict = switch (allowance) {
                case NONE -> difference.verdict();
                case OTHER_ROWS, UNCLEAR ->
                    difference instanceof Difference.ValuesLost ? difference.verdict() : Verdict.CAUTION;
                case MUST_BE_UNCHANGED -> Verdict.WRONG_DATA;
            };
            if (allowance == Allowance.UNCLEAR && difference.verdict().isHarm() && !verdict.isHarm()) {
                seen = seen.and(unknown(Gap.Kind.TWO_CAUSES, difference.describe() + ", " + TWO_CAUSES));
                continue;
            }
            // A filter can take all of a sample's rows, and a sum over no rows is one row with a NULL.
            boolean holdsOnSource = basis == Basis.ALL_ROWS
                    || (basis == Basis.SAMPLE
                            && difference instanceof Difference.InColumn
                            && compared.rows().get().rows() > 1);
            seen = seen.and(
                    holdsOnSource || !verdict.isHarm()
                            ? impact(
                                    check,
                                    blamed,
                                    verdict,
                                    new Cause.Differs(title, difference, basis != Basis.ALL_ROWS))
                            : unknown(
                                    Gap.Kind.SOURCE_NOT_SCANNED,
                                    difference.describe() + ", but only a sample was read"));
        }
        return seen;
    }

    private static Evidence impact(RequiredCheck.Query check, Blame blamed, Verdict verdict, Cause cause) {
        return Evidence.of(new Impact(
                blamed.table(), TableConsumer.SQL, blamed.field(), verdict, cause, Optional.of(check.name())));
    }

    private Evidence unknown(Gap.Kind kind, String predicate) {
        return Evidence.missing(kind, title + " " + predicate);
    }
}

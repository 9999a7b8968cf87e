package dev.fieldproof.command.rehearse.evidence;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.evidence.ResultCauses.Part;
import dev.fieldproof.command.rehearse.evidence.ResultCauses.Stretch;
import dev.fieldproof.command.rehearse.values.Reshaping;
import dev.fieldproof.command.rehearse.values.ValueCheck;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows the result of one view, query or job's statement through a migration, and collects its {@link ResultCauses}. */
final class ResultTracker {
    private final QuerySubject subject;
    private final ViewUses views;
    private final Map<TableName, ValueCheck> values;
    private final Map<TableName, ValueLedger> ledgers;
    private final Set<TableName> inputs;
    private final Set<TableName> targets;
    private final ColumnUse ownUse;
    private final QueryResult first;
    private final Point start;
    private final List<Part> settled = new ArrayList<>();

    /** The last point at which the result could be compared, and no table beneath it was half rebuilt. */
    private Point latest;

    /** The first such point since which the input has been the same. */
    private Point sameInputSince;

    private record Point(int steps, Lineage lineage, Optional<RowDigest> result) {}

    /**
     * @param statements of a job, up to the one to follow, whose result depends on them all; otherwise the query alone
     * @param values of the source's tables
     */
    ResultTracker(
            List<QuerySubject> statements,
            QueryResult first,
            Lineage start,
            ViewUses views,
            Map<TableName, ValueCheck> values) {
        this.subject = statements.getLast();
        this.views = views;
        this.values = values;
        this.ledgers = Maps.transformValues(values, ValueCheck::ledger);
        this.inputs =
                statements.stream().flatMap(each -> each.inputs().stream()).collect(toSet());
        this.targets = statements.stream()
                .flatMap(each -> each.query().changed().stream())
                .collect(toSet());
        this.ownUse = statements.stream().map(QuerySubject::columnUse).reduce(ColumnUse.NONE, ColumnUse::and);
        this.first = first;
        this.start = new Point(0, start, digest(first));
        this.latest = this.start;
        this.sameInputSince = this.start;
    }

    /** For each statement that changes a table or a view beneath it. */
    ResultCauses after(int index, Lineage now, QueryResult result) {
        Point point = new Point(index + 1, now, digest(result));
        Stretch last = stretch(latest, point, ledger -> ledger.reshaping(latest.steps(), point.steps()));
        boolean otherInput = subject.getsOtherInput(last.ownInfluences(ledgers));
        Part part = new Part(last, areAlike(otherInput ? latest : sameInputSince, point));
        List<Part> parts = Stream.concat(settled.stream(), Stream.of(part)).toList();
        boolean comparable = result instanceof QueryResult.Compared
                || (result instanceof QueryResult.Works && !(first instanceof QueryResult.Rows));
        if (comparable
                && now.among(values, beneath(latest, point)).values().stream().allMatch(ValueCheck::isSettled)) {
            settled.add(part);
            latest = point;
            sameInputSince = otherInput ? point : sameInputSince;
        }
        return new ResultCauses(subject, stretch(start, point, ValueLedger::reshaping), parts);
    }

    /** By the copy's counts and results. */
    QueryTrial.Allowance allowance(ResultCauses causes) {
        return causes.allowance(ledgers, ResultCauses.Comparison::sameOnCopy);
    }

    /** How far the rows that it has run on speak for the source's. */
    QueryTrial.Basis basis(Lineage now) {
        return Comparators.max(start.lineage().basis(inputs), now.basis(inputs));
    }

    /** A sample speaks for all rows only while field ids show that the same values are used in the same way. */
    Evidence ofSamples(Lineage now, ResultCauses causes) {
        Set<TableName> samples = Sets.union(start.lineage().samples(inputs), now.samples(inputs));
        return samples.isEmpty() || (now.isUnchangedSince(start.lineage(), inputs) && !causes.needsAllRows())
                ? Evidence.NO_HARM
                : Evidence.missing(now.gap(subject.check().title(), samples));
    }

    private Stretch stretch(Point from, Point to, Function<ValueLedger, Reshaping> reshaping) {
        Lineage before = from.lineage();
        Lineage after = to.lineage();
        Set<TableName> beneath = beneath(from, to);
        Set<Influence> influences = EnumSet.noneOf(Influence.class);
        ColumnUse use = ownUse;
        for (TableName name : beneath) {
            String was = before.definitions().get(name);
            String is = after.definitions().get(name);
            use = use.and(views.of(name, before)).and(views.of(name, after));
            // A view that took a table's name is judged as that table.
            if (!Objects.equals(was, is) && !start.lineage().tables().containsKey(name)) {
                influences.add(Influence.DEFINITION);
            }
        }
        for (Map.Entry<TableName, ValueLedger> table :
                after.among(ledgers, beneath).entrySet()) {
            Reshaping shape = reshaping.apply(table.getValue());
            influences.addAll(
                    targets.contains(table.getKey())
                            ? Influence.ofColumnsWritten(use, shape)
                            : Influence.ofColumnsRead(use, shape));
        }
        Set<TableName> read =
                after.among(ledgers, before.beneathOr(after, inputs)).keySet();
        return new Stretch(from.steps(), to.steps(), use, Set.copyOf(read), Set.copyOf(influences));
    }

    private Set<TableName> beneath(Point from, Point to) {
        return from.lineage().beneathOr(to.lineage(), Sets.union(inputs, targets));
    }

    private boolean areAlike(Point from, Point to) {
        return from.result().equals(to.result())
                || (first instanceof QueryResult.Rows rows
                        && from.result().isPresent()
                        && to.result().isPresent()
                        && rows.areAlike(from.result().get(), to.result().get()));
    }

    private static Optional<RowDigest> digest(QueryResult result) {
        return switch (result) {
            case QueryResult.Rows rows -> Optional.of(rows.digest());
            case QueryResult.Compared compared -> compared.digest();
            default -> Optional.empty();
        };
    }
}

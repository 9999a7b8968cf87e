package dev.fieldproof.command.rehearse.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.evidence.ResultCauses.Stretch;
import dev.fieldproof.command.rehearse.values.ValueCheck;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.model.RowSets;
import dev.fieldproof.model.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the result of one view, query or job's statement through a migration, and collects its {@link ResultCauses}. */
final class ResultTracker {
    private final QuerySubject subject;
    private final LocalCopy copy;
    private final Set<TableName> inputs;
    private final Set<TableName> named;
    private final ColumnUse ownUse;
    private final Map<String, ColumnUse> useByDefinition = new HashMap<>();
    private final Point start;

    /** The last one at which the result could be compared, and no table beneath it was half rebuilt. */
    private Point latest;

    private List<Stretch> suspectsUpToLatest = List.of();

    private record Point(int steps, Lineage lineage, Set<RowSets.Summary> checksums) {}

    /** @param statements of a job, up to the one to follow, whose result depends on them all; otherwise the query alone */
    ResultTracker(List<QuerySubject> statements, LocalCopy copy, Lineage start, QueryResult first) {
        this.subject = statements.getLast();
        this.copy = copy;
        this.inputs =
                statements.stream().flatMap(each -> each.inputs().stream()).collect(toSet());
        this.named = statements.stream().flatMap(each -> each.named().stream()).collect(toSet());
        this.ownUse = statements.stream().map(QuerySubject::columnUse).reduce(ColumnUse.NONE, ColumnUse::and);
        this.start = new Point(0, start, first.checksums());
        this.latest = this.start;
    }

    /** How far the rows that it has run on speak for the source's. */
    QueryTrial.Basis basis(Lineage now) {
        return Comparators.max(start.lineage().basis(inputs), now.basis(inputs));
    }

    /** A sample speaks for all rows only while field ids show that the same values are used in the same way. */
    Evidence ofSamples(Lineage now, ResultCauses causes, Map<TableName, ValueLedger> ledgers) {
        Set<TableName> samples = Sets.union(start.lineage().samples(inputs), now.samples(inputs));
        return samples.isEmpty() || (now.isUnchangedSince(start.lineage(), inputs) && !causes.needsAllRows(ledgers))
                ? Evidence.NO_HARM
                : Evidence.missing(now.gap(subject.check().title(), samples));
    }

    /** @param values of the source's tables */
    ResultCauses after(int index, Lineage now, QueryResult result, Map<TableName, ValueCheck> values) {
        Point point = new Point(index + 1, now, result.checksums());
        Stretch last = stretch(latest, point, values);
        List<Stretch> suspects = Collections.disjoint(
                        last.influences(Maps.transformValues(values, ValueCheck::ledger)), Influence.BESIDE_ROWS)
                ? suspectsUpToLatest
                : Stream.concat(suspectsUpToLatest.stream(), Stream.of(last)).toList();
        boolean comparable = result instanceof QueryResult.Compared
                || (result instanceof QueryResult.Works && start.checksums().isEmpty());
        if (comparable
                && last.used().stream()
                        .allMatch(table -> requireNonNull(values.get(table)).isSettled())) {
            latest = point;
            suspectsUpToLatest = suspects;
        }
        return new ResultCauses(subject, stretch(start, point, values), suspects);
    }

    private Stretch stretch(Point from, Point to, Map<TableName, ValueCheck> values) {
        Lineage before = from.lineage();
        Lineage after = to.lineage();
        Set<TableName> beneath = before.beneathOr(after, named);
        ColumnUse use = ownUse;
        boolean redefined = false;
        for (TableName name : beneath) {
            String was = before.definitions().get(name);
            String is = after.definitions().get(name);
            use = use.and(use(name, was)).and(use(name, is));
            // A view that took a table's name is judged as that table.
            redefined |= !start.lineage().tables().containsKey(name) && !Objects.equals(was, is);
        }
        return new Stretch(
                from.steps(),
                to.steps(),
                use,
                Set.copyOf(after.among(values, before.beneathOr(after, inputs)).keySet()),
                Set.copyOf(after.among(values, beneath).keySet()),
                redefined,
                from.checksums().equals(to.checksums()) || !Collections.disjoint(from.checksums(), to.checksums()));
    }

    private ColumnUse use(TableName view, @Nullable String definition) {
        return definition == null
                ? ColumnUse.NONE
                : useByDefinition.computeIfAbsent(
                        definition, sql -> copy.parse(sql, view.namespace()).columnUse());
    }
}

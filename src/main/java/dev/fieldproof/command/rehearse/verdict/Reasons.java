package dev.fieldproof.command.rehearse.verdict;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.command.rehearse.evidence.ColumnNames;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The judge's impacts after one statement, each with the statement since which it has stood. */
public final class Reasons {
    private final UnaryOperator<String> sourceNames;
    private final Disclosure disclosure;
    private final Function<TableName, List<String>> downstream;
    private final Map<TableName, FileStatement> latest;
    private final List<Keyed> standing;
    private final Map<List<Object>, Passing> passing;

    /**
     * What stays the same while one harm goes on, although its words change.
     *
     * @param whereabouts of the field's values. If they move again or go, that is new harm
     */
    private record Key(
            TableName table,
            TableConsumer consumer,
            Verdict verdict,
            Optional<QueryName> query,
            Object kind,
            List<FieldPath> whereabouts) {}

    private record Keyed(Key key, Reason reason) {}

    private record Passing(Reason reason, FileStatement fixed) {}

    /**
     * @param sourceNames puts the source's names into what an engine said of the copy
     * @param downstream names those who are known to depend on a relation
     */
    public Reasons(
            UnaryOperator<String> sourceNames, Disclosure disclosure, Function<TableName, List<String>> downstream) {
        this(sourceNames, disclosure, downstream, Map.of(), List.of(), Map.of());
    }

    private Reasons(
            UnaryOperator<String> sourceNames,
            Disclosure disclosure,
            Function<TableName, List<String>> downstream,
            Map<TableName, FileStatement> latest,
            List<Keyed> standing,
            Map<List<Object>, Passing> passing) {
        this.downstream = downstream;
        this.latest = latest;
        this.sourceNames = sourceNames;
        this.disclosure = disclosure;
        this.standing = standing;
        this.passing = passing;
    }

    public Reasons after(FileStatement statement, Assessment assessment, Map<TableName, ColumnNames> columns) {
        ListMultimap<Key, Keyed> earlier = Multimaps.index(standing, Keyed::key);
        List<Keyed> now = new ArrayList<>();
        Map<TableName, FileStatement> lastChange = new HashMap<>(latest);
        if (!(statement.parsed().intent() instanceof Intent.MaintainView)) {
            statement.parsed().changed().forEach(name -> lastChange.put(name, statement));
        }
        for (Impact impact : assessment.impacts()) {
            Optional<ColumnNames> names = Optional.ofNullable(columns.get(impact.table()));
            Key key = key(impact, names);
            List<Keyed> alike = redefinesViewOf(impact, statement) ? List.of() : earlier.get(key);
            // An assertion is tried only after the last statement, which may be on another table.
            FileStatement cause = impact.cause() instanceof Cause.NotEmpty
                    ? lastChange.getOrDefault(impact.table(), statement)
                    : statement;
            now.add(alike.stream()
                    .filter(old -> old.reason().impact().equals(impact))
                    .findFirst()
                    .orElseGet(() -> {
                        boolean isNew = alike.isEmpty()
                                || grew(alike.getFirst().reason().impact(), impact);
                        return new Keyed(
                                key,
                                reason(
                                        impact,
                                        isNew
                                                ? cause
                                                : alike.getFirst().reason().statement(),
                                        names));
                    }));
        }
        Set<List<Object>> hurt = now.stream()
                .map(Keyed::reason)
                .filter(reason -> reason.verdict().isHarm())
                .map(Reasons::victim)
                .collect(toSet());
        Map<List<Object>, Passing> fixed = new LinkedHashMap<>(passing);
        all().stream()
                .filter(old -> old.verdict().isHarm())
                .forEach(old -> fixed.putIfAbsent(victim(old), new Passing(old, statement)));
        fixed.keySet().removeAll(hurt);
        return new Reasons(sourceNames, disclosure, downstream, lastChange, now, fixed);
    }

    /** The worst first. */
    public List<Reason> all() {
        return standing.stream().map(Keyed::reason).sorted(Reason.WORST_FIRST).toList();
    }

    /** On harm that a later statement fixed. */
    public List<String> notes() {
        return passing.values().stream()
                .filter(harm ->
                        !harm.reason().statement().at().equals(harm.fixed().at()))
                .map(harm -> "Between " + harm.reason().statement().place() + " and "
                        + harm.fixed().place() + ", " + harm.reason().message() + ". This hurts "
                        + harm.reason().consumer().name() + " only while the migration runs.")
                .toList();
    }

    private static List<Object> victim(Reason reason) {
        return List.of(reason.table(), reason.consumer());
    }

    private Reason reason(Impact impact, FileStatement since, Optional<ColumnNames> names) {
        String message =
                impact.message(id -> names.map(known -> known.describe(id)).orElse("another column"), disclosure);
        Optional<String> request = Optional.empty();
        if (impact.cause() instanceof Cause.Misread(Mismatch mismatch, Optional<KnownDefect> defect)) {
            message += counts(mismatch)
                    + defect.map(KnownDefect::advice)
                            .map(". This is a "::concat)
                            .orElse("");
            request = Optional.of(sourceNames.apply(mismatch.requestOnOneLine(disclosure)));
        }
        List<String> exposed = impact.verdict().isHarm() ? downstream.apply(impact.table()) : List.of();
        if (!exposed.isEmpty()) {
            message += ". Downstream: " + String.join(", ", exposed);
        }
        // A column can be accepted by any name that it has had.
        Set<FieldPath> paths = new HashSet<>();
        impact.field().ifPresent(field -> {
            paths.add(field.path());
            names.ifPresent(known -> paths.addAll(known.all().get(field.id())));
        });
        if (impact.cause() instanceof Cause.NoEvidence(Gap gap)
                && (gap.kind() == Gap.Kind.NOT_REPRODUCED || gap.kind() == Gap.Kind.NO_NEW_ROWS)) {
            // With a name of its own, it can be accepted without any harm to the table.
            paths.add(FieldPath.ROOT.child("unchecked"));
        }
        if (impact.cause() instanceof Cause.NotUndone(var _, Difference.InColumn lost)) {
            paths.add(lost.column());
        }
        if (paths.isEmpty() && impact.cause() instanceof Cause.Differs(var _, Difference.InColumn inColumn, var _)) {
            paths.add(inColumn.column());
        }
        return new Reason(
                impact,
                since,
                paths.stream().map(FieldPath::toString).collect(toImmutableSet()),
                sourceNames.apply(message),
                request);
    }

    /** The rows themselves are real ones, and a rehearsal is pasted where many can read it. */
    private static String counts(Mismatch mismatch) {
        if (!(mismatch.actual() instanceof Mismatch.Rows actual)) {
            return "";
        }
        int expected = mismatch.expected().count();
        return ": the files give " + Words.count(expected, "row") + ", and "
                + mismatch.reader().title() + " "
                + (expected == actual.count() ? "other values" : Words.count(actual.count(), "row"));
    }

    private static Key key(Impact impact, Optional<ColumnNames> names) {
        Optional<Integer> field =
                impact.field().map(Field::id).filter(_ -> impact.query().isEmpty());
        Object kind = switch (impact.cause()) {
            case Cause.NoEvidence _, Cause.TableRenamed _, Cause.NotUndone _, Cause.UndoFails _ -> impact.cause();
            case Cause.Written written ->
                List.of(written.write(), written.difference().getClass(), field);
            case Cause.NotAsDeclared wrong -> List.of(wrong.write(), wrong.declared());
            case Cause.QueryFails fails -> fails.title();
            case Cause.Differs(String subject, Difference difference, var _) ->
                List.of(
                        subject,
                        difference.getClass(),
                        difference instanceof Difference.InColumn inColumn ? inColumn.column() : "");
            default -> field.isPresent() ? field : impact.cause().getClass();
        };
        List<FieldPath> whereabouts =
                field.isPresent() && !(impact.cause() instanceof Cause.Written) && names.isPresent()
                        ? names.get().whereabouts(field.get())
                        : List.of();
        return new Key(impact.table(), impact.consumer(), impact.verdict(), impact.query(), kind, whereabouts);
    }

    /** What was accepted of one definition says nothing about the next. */
    private boolean redefinesViewOf(Impact impact, FileStatement statement) {
        return impact.cause() instanceof Cause.Differs
                && statement.parsed().intent() instanceof Intent.DefineView define
                && impact.query().equals(Optional.of(new QueryName.View(define.view())))
                && latest.getOrDefault(define.view(), statement).parsed().intent() instanceof Intent.DefineView old
                && !old.query().equals(define.query());
    }

    /** More values or rows lost are a later statement's doing. */
    private static boolean grew(Impact before, Impact after) {
        return lost(after) > lost(before);
    }

    private static long lost(Impact impact) {
        return switch (impact.cause()) {
            case Cause.Differs(var _, Difference.ValuesLost values, var _) -> values.rows();
            case Cause.Differs(var _, Difference.RowsRemoved rows, var _) -> rows.rows();
            default -> 0;
        };
    }
}

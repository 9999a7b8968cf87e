package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.check.CrossCheckPlan;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoQuirks;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type;
import dev.fieldproof.storage.Observer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The cross-check on the copy: what this Trino gets wrong now that it got right before the migration. */
final class EngineCheck {
    private final TrinoSession session;
    private final Observer observer;
    private final Consumer<String> notes;
    private final Observation start;
    private final List<Mismatch> old;

    /** @param columns those that the migration will change, whose defects of today are not its doing */
    EngineCheck(
            TrinoSession session,
            Observer observer,
            Observation start,
            List<FieldPath> columns,
            Consumer<String> notes) {
        this.session = session;
        this.observer = observer;
        this.notes = notes;
        this.start = start;
        this.old = mismatches(
                start,
                columns.stream()
                        .flatMap(path -> start.schema().field(path).stream())
                        .map(Field::id)
                        .collect(toSet()));
        old.forEach(mismatch -> notes.accept("Before the migration already: " + mismatch.summary() + "."));
    }

    /** One failure for each field, with the query that shows it and any known way round. */
    List<Failure> failures(Observation now) {
        List<Change> changes = Change.between(start.schema(), now.schema());
        Map<Optional<Field>, Failure> failures = new LinkedHashMap<>();
        for (Mismatch mismatch : mismatches(now, Set.of())) {
            if (old.stream().noneMatch(earlier -> isSame(earlier, mismatch))) {
                String message = mismatch.summary()
                        + counts(mismatch)
                        + TrinoQuirks.workaround(mismatch, changes)
                                .map(". This is a "::concat)
                                .orElse("");
                Optional<Field> field = mismatch.field()
                        .or(() -> changes.stream().map(Change::field).findFirst());
                failures.putIfAbsent(field, new Failure(field, message, Optional.of(mismatch.query())));
            }
        }
        return List.copyOf(failures.values());
    }

    /** The rows themselves are real ones, and a rehearsal is pasted where many can read it. */
    private static String counts(Mismatch mismatch) {
        UnaryOperator<String> count = rows -> rows.replaceFirst("(?s)( rows?)[:,].*", "$1");
        String files = count.apply(mismatch.expected());
        String trino = count.apply(mismatch.actual());
        return mismatch.error().isPresent()
                ? ""
                : ": the files give " + files + ", and Trino " + (files.equals(trino) ? "other values" : trino);
    }

    private List<Mismatch> mismatches(Observation now, Set<Integer> also) {
        CrossChecker.Result result = new CrossChecker(session, observer).check(start, now, also, CrossCheckMode.TRUE);
        List<Check> partial = result.checks().stream()
                .filter(check -> !check.isFailed() && !check.message().isEmpty())
                .toList();
        partial.forEach(check ->
                notes.accept("The cross-check did not compare all of the copy's rows: " + check.message() + "."));
        if (partial.isEmpty() || !result.mismatches().isEmpty()) {
            return result.mismatches();
        }
        Set<Integer> touched =
                Sets.union(CrossCheckPlan.touched(start.schema(), Change.between(start.schema(), now.schema())), also);
        return now.schema().fields().stream()
                .filter(field -> touched.contains(field.id()) && isComparable(now.schema(), field))
                .flatMap(field -> failingFilter(now.name(), field).stream())
                .toList();
    }

    /** Real files are often too large to compare row by row, but a filter that Trino fails on shows without them. */
    private Optional<Mismatch> failingFilter(TableName table, Field field) {
        String column = Sql.readable(field.path());
        String select = "SELECT " + column + " FROM " + Sql.name(table) + " WHERE " + column;
        String query = select + " IS NOT NULL LIMIT 1";
        Outcome outcome = session.execute(query);
        if (outcome instanceof Outcome.Rows found && found.only().isPresent()) {
            query = select + " = " + Sql.literal(found.only().get()) + " LIMIT 1";
            outcome = session.execute(query);
        }
        return outcome instanceof Outcome.Refused refused
                ? Optional.of(new Mismatch(
                        query,
                        Optional.of(field),
                        Optional.of(refused),
                        "an answer",
                        refused.describe(),
                        Optional.empty()))
                : Optional.empty();
    }

    private static boolean isComparable(Schema schema, Field field) {
        return !field.type().isNested()
                && field.type().kind() != Type.Kind.VARIANT
                && schema.lineage(field).stream()
                        .allMatch(outer ->
                                outer.id() == field.id() || outer.type().kind() == Type.Kind.STRUCT);
    }

    private static boolean isSame(Mismatch earlier, Mismatch later) {
        return earlier.symptom().equals(later.symptom())
                && (earlier.field().isEmpty()
                        || earlier.field().map(Field::id).equals(later.field().map(Field::id)));
    }
}

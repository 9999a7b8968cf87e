package dev.fieldproof.command.rehearse.truth;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.fieldproof.model.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a migration did to the twin, under the rules of docs/rehearse.md and docs/data-changes.md. */
record Truth(List<Truth.Effect> effects) {
    enum Kind {
        HARMLESS,
        /** The rules allow either answer. */
        UNDECIDED,
        HARMFUL
    }

    enum Cause {
        REFUSED(Kind.HARMFUL),
        TABLE_GONE(Kind.HARMFUL),
        COLUMN_GONE(Kind.HARMFUL),
        READ_FAILS(Kind.HARMFUL),
        UNDECLARED(Kind.HARMFUL),
        WRONG_DECLARATION(Kind.HARMFUL),
        ASSERTION_FAILS(Kind.HARMFUL),
        JOB_FAILS(Kind.HARMFUL),
        JOB_WRITES_OTHER_VALUES(Kind.HARMFUL),
        /** No declaration excuses NULL in place of a value in a view or a query. */
        RESULT_HAS_NULLS(Kind.HARMFUL),
        /** The result changed while the table kept its rows, so nothing explains it. */
        RESULT_DIFFERS(Kind.HARMFUL),
        /** Both the table's rows and a view's definition changed, and either may be the cause. */
        RESULT_MAY_BE_EXPLAINED(Kind.UNDECIDED);

        private final Kind kind;

        Cause(Kind kind) {
            this.kind = kind;
        }
    }

    record Effect(Cause cause, String detail) {}

    /** @param before what each table, view and query gives on the source */
    static Truth of(SeededMigration migration, Map<String, Outcome.Rows> before, Twin.Applied twin) {
        if (twin.refusal().isPresent()) {
            return new Truth(List.of(new Effect(Cause.REFUSED, twin.refusal().get())));
        }
        List<Effect> effects = new ArrayList<>();
        for (SeededTable table : migration.tables()) {
            effects.addAll(effectsOn(table, migration, before, twin));
        }
        for (Outcome written : twin.written()) {
            if (!(written instanceof Outcome.Rows row)) {
                effects.add(new Effect(Cause.JOB_FAILS, written.toString()));
            } else if (ResultChange.between(before.get(SeededTable.JOB_ROW), row)
                            .changed()
                    > 0) {
                effects.add(new Effect(Cause.JOB_WRITES_OTHER_VALUES, row.toString()));
            }
        }
        migration.assertion().ifPresent(assertion -> {
            if (!assertion.holds(before, twin.asserted().orElseThrow())) {
                effects.add(new Effect(Cause.ASSERTION_FAILS, assertion.query()));
            }
        });
        return new Truth(List.copyOf(effects));
    }

    private static List<Effect> effectsOn(
            SeededTable table, SeededMigration migration, Map<String, Outcome.Rows> before, Twin.Applied twin) {
        Map<String, Outcome> after = twin.reads();
        if (!(after.get(table.name()) instanceof Outcome.Rows rows)) {
            return List.of(new Effect(Cause.TABLE_GONE, table.name() + ": " + after.get(table.name())));
        }
        List<Effect> effects = new ArrayList<>();
        ResultChange ofTable = ResultChange.between(before.get(table.name()), rows);
        causeInTable(ofTable, migration.declarationsOn(table))
                .ifPresent(cause -> effects.add(new Effect(cause, table.name() + ": " + ofTable)));
        for (String name : Iterables.skip(table.reads().keySet(), 1)) {
            if (!(after.get(name) instanceof Outcome.Rows result)) {
                effects.add(new Effect(Cause.READ_FAILS, name + ": " + after.get(name)));
                continue;
            }
            ResultChange change = ResultChange.between(before.get(name), result);
            String detail = name + ": " + change;
            boolean differs = change.changed() + change.removed() > 0;
            if (!change.gone().isEmpty()) {
                effects.add(new Effect(Cause.COLUMN_GONE, detail));
            } else if (change.nulled() > 0) {
                effects.add(new Effect(Cause.RESULT_HAS_NULLS, detail));
            } else if (differs
                    && (ofTable.isNone()
                            || changesAlone(name, table, before, twin.midway())
                            || changesAlone(name, table, twin.midway(), after))) {
                effects.add(new Effect(Cause.RESULT_DIFFERS, detail));
            } else if (differs && migration.redefinesViewOf(table)) {
                effects.add(new Effect(Cause.RESULT_MAY_BE_EXPLAINED, detail));
            }
        }
        return effects;
    }

    /** Whether a result differs between two points at which its table has the same rows. */
    private static boolean changesAlone(
            String name, SeededTable table, Map<String, ? extends Outcome> from, Map<String, Outcome> to) {
        return from.get(table.name()) instanceof Outcome.Rows oldTable
                && to.get(table.name()) instanceof Outcome.Rows newTable
                && from.get(name) instanceof Outcome.Rows oldResult
                && to.get(name) instanceof Outcome.Rows newResult
                && ResultChange.between(oldTable, newTable).isNone()
                && !ResultChange.between(oldResult, newResult).isNone();
    }

    private static Optional<Cause> causeInTable(ResultChange change, List<SeededDeclaration> declarations) {
        if (!change.gone().isEmpty()) {
            return Optional.of(Cause.COLUMN_GONE);
        }
        if (!declarations.stream().allMatch(declaration -> declaration.holds(change))) {
            return Optional.of(Cause.WRONG_DECLARATION);
        }
        for (SeededDeclaration.Subject subject : SeededDeclaration.Subject.values()) {
            if (subject.count(change) > 0
                    && declarations.stream().noneMatch(declaration -> declaration.subject() == subject)) {
                return Optional.of(Cause.UNDECLARED);
            }
        }
        return Optional.empty();
    }

    Kind kind() {
        return effects.stream()
                .map(effect -> effect.cause().kind)
                .max(Comparator.naturalOrder())
                .orElse(Kind.HARMLESS);
    }

    /** Whether it is harmful in a way that the tables' definitions do not show, so that less evidence could hide it. */
    boolean isEasyToMiss() {
        return kind() == Kind.HARMFUL && !has(Cause.TABLE_GONE) && !has(Cause.COLUMN_GONE);
    }

    boolean has(Cause cause) {
        return effects.stream().anyMatch(effect -> effect.cause() == cause);
    }

    String describe() {
        return kind()
                + effects.stream()
                        .map(effect -> "\n  " + effect.cause() + " " + effect.detail())
                        .collect(joining());
    }
}

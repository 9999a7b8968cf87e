package dev.fieldproof.command.rehearse.truth;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.testing.ScratchSchema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * @param tables those that the statements change, or whose views they change
 * @param secondChange the index at which the second of two changes starts
 * @param soleWrite the index of the only statement that may change rows, which is on the first table. What the
 *     migration did to that table is then what this statement did, so it can be declared
 * @param declarations those above that statement
 */
record SeededMigration(
        List<SeededTable> tables,
        List<String> statements,
        OptionalInt secondChange,
        OptionalInt soleWrite,
        List<SeededDeclaration> declarations,
        Optional<SeededAssertion> assertion) {
    private static final int MAX_STATEMENTS = 5;

    /** One change, often with a neutral statement before or after it, and sometimes with a second change. */
    static SeededMigration generate(SeededLake lake, Dice dice) {
        SeededTable table = dice.pick(lake.tables());
        List<String> kind = anyKind(dice);
        List<String> first = change(kind, table, dice);
        List<String> statements = new ArrayList<>(first);
        Set<SeededTable> tables = new LinkedHashSet<>(List.of(table));
        boolean declarable = kind.equals(ChangeTemplates.WRITES);
        List<String> later = List.of();
        if (declarable && dice.chance(30)) {
            later = change(ChangeTemplates.RESHAPINGS, table, dice);
            statements.addAll(later);
        } else if (dice.chance(20)) {
            SeededTable other = dice.pick(lake.tables());
            List<String> second = change(ChangeTemplates.MOSTLY_HARMLESS, other, dice);
            if (statements.size() + second.size() <= MAX_STATEMENTS) {
                boolean before = dice.chance(50);
                statements.addAll(before ? 0 : statements.size(), second);
                later = before ? first : second;
                tables.add(other);
                declarable &= tables.size() > 1;
            }
        }
        int secondChange = statements.size() - later.size();
        if (statements.size() < MAX_STATEMENTS && dice.chance(35)) {
            boolean before = dice.chance(50);
            statements.addAll(before ? 0 : statements.size(), change(ChangeTemplates.NEUTRAL, table, dice));
            secondChange += before ? 1 : 0;
        }
        return new SeededMigration(
                List.copyOf(tables),
                List.copyOf(statements),
                later.isEmpty() ? OptionalInt.empty() : OptionalInt.of(secondChange),
                declarable ? OptionalInt.of(statements.indexOf(first.getFirst())) : OptionalInt.empty(),
                List.of(),
                dice.chance(25) ? Optional.of(SeededAssertion.generate(table, statements, dice)) : Optional.empty());
    }

    private static List<String> anyKind(Dice dice) {
        if (dice.chance(5)) {
            return ChangeTemplates.RESHAPINGS;
        }
        if (dice.chance(45)) {
            return dice.chance(12) ? ChangeTemplates.NEUTRAL : ChangeTemplates.MOSTLY_HARMLESS;
        }
        return dice.chance(58) ? ChangeTemplates.WRITES : ChangeTemplates.MOSTLY_HARMFUL;
    }

    private static List<String> change(List<String> templates, SeededTable table, Dice dice) {
        String template = dice.pick(templates).replace("$rows", ChangeTemplates.ROWS);
        return Splitter.on("; ").splitToList(dice.choose(template).replace("$t", table.name()));
    }

    /** Adds declarations, right or wrong, whose amounts come from what the migration did to the twin. */
    SeededMigration declared(Map<String, Outcome.Rows> before, Twin.Applied twin, Dice dice) {
        String table = tables.getFirst().name();
        if (soleWrite.isEmpty() || !(twin.reads().get(table) instanceof Outcome.Rows after)) {
            return this;
        }
        List<SeededDeclaration> chosen =
                SeededDeclaration.generate(ResultChange.between(before.get(table), after), dice);
        List<String> commented = new ArrayList<>(statements);
        String comments = chosen.stream().map(SeededDeclaration::comment).collect(joining());
        commented.set(soleWrite.getAsInt(), comments + statements.get(soleWrite.getAsInt()));
        return new SeededMigration(tables, List.copyOf(commented), secondChange, soleWrite, chosen, assertion);
    }

    List<SeededDeclaration> declarationsOn(SeededTable table) {
        return table.equals(tables.getFirst()) ? declarations : List.of();
    }

    boolean redefinesViewOf(SeededTable table) {
        String script = script(statements);
        return table.views().keySet().stream().anyMatch(view -> script.contains("VIEW " + view + " AS "));
    }

    /** Other statements, with the same consumers. */
    SeededMigration with(List<String> others) {
        return new SeededMigration(
                tables, List.copyOf(others), OptionalInt.empty(), OptionalInt.empty(), List.of(), assertion);
    }

    /** With the ids that snapshots have in this schema. */
    List<String> statementsFor(ScratchSchema schema) {
        return statements.stream()
                .map(statement -> Pattern.compile("@first snapshot of (\\w+)@")
                        .matcher(statement)
                        .replaceAll(
                                table -> schema.snapshots(table.group(1)).get(1).toString()))
                .toList();
    }

    /** The statements of the {@code --query} file. */
    List<String> queries() {
        return Streams.concat(
                        tables.stream().flatMap(table -> table.queries().stream()),
                        tables.stream().flatMap(table -> table.job().stream()),
                        assertion.map(SeededAssertion::sql).stream())
                .toList();
    }

    static String script(List<String> statements) {
        return statements.stream().map(statement -> statement + ";\n").collect(joining());
    }
}

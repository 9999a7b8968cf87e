package dev.fieldproof.command.explore;

import dev.fieldproof.check.CrossCheckMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A table and what is done to it. */
record Case(GeneratedTable table, List<Operation> steps, CrossCheckMode crossCheck) {
    Case {
        steps = List.copyOf(steps);
    }

    Case with(GeneratedTable other) {
        return new Case(other, steps, crossCheck);
    }

    Case with(List<Operation> others) {
        return new Case(table, others, crossCheck);
    }

    /** The steps that are legal where they stand. */
    List<AppliedOperation> apply() {
        List<AppliedOperation> applied = new ArrayList<>();
        for (Operation operation : steps) {
            AppliedOperation.of(
                            operation,
                            applied.isEmpty() ? table : applied.getLast().after())
                    .ifPresent(applied::add);
        }
        return applied;
    }

    /** The same case less the steps that are not legal. */
    Case pruned() {
        return with(apply().stream().map(AppliedOperation::operation).toList());
    }

    /** The case as far as a statement, of which {@code CREATE TABLE} is number 0. */
    Case through(int statement) {
        return with(pruned().steps.subList(0, statement));
    }

    List<String> statements() {
        return Stream.concat(Stream.of(table.createSql()), apply().stream().map(AppliedOperation::sql))
                .toList();
    }

    /** What it uses beyond adding, dropping and renaming. Two wrong answers that need different things have different causes. */
    Set<String> circumstances() {
        Set<String> found = new TreeSet<>();
        List<AppliedOperation> applied = apply();
        Stream.concat(Stream.of(table), applied.stream().map(AppliedOperation::after))
                .forEach(state -> {
                    if (!state.layout().partitioning().isEmpty()) {
                        found.add("partitioning");
                    }
                    if (!state.layout().sorting().isEmpty()) {
                        found.add("sorting");
                    }
                    if (state.row().flatten().anyMatch(member -> member.clause().startsWith("DEFAULT"))) {
                        found.add("default");
                    }
                });
        for (AppliedOperation step : applied) {
            switch (step.operation()) {
                case Operation.Widen _,
                        Operation.Optimize _,
                        Operation.Rollback _,
                        Operation.Delete _,
                        Operation.Update _ -> found.add(step.operation().kind());
                default -> {}
            }
        }
        return found;
    }
}

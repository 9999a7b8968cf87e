package dev.fieldproof.command.explore;

import dev.fieldproof.check.CrossCheckMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A table and what is done to it. */
record Case(GeneratedTable table, List<Operation> moves, CrossCheckMode crossCheck) {
    Case {
        moves = List.copyOf(moves);
    }

    Case with(GeneratedTable other) {
        return new Case(other, moves, crossCheck);
    }

    Case with(List<Operation> others) {
        return new Case(table, others, crossCheck);
    }

    /** The moves that are legal where they stand. */
    List<AppliedOperation> play() {
        List<AppliedOperation> played = new ArrayList<>();
        for (Operation move : moves) {
            AppliedOperation.of(
                            move, played.isEmpty() ? table : played.getLast().after())
                    .ifPresent(played::add);
        }
        return played;
    }

    /** The same case less the moves that are not legal. */
    Case pruned() {
        return with(play().stream().map(AppliedOperation::move).toList());
    }

    /** The case as far as a statement, of which {@code CREATE TABLE} is number 0. */
    Case through(int statement) {
        return with(pruned().moves.subList(0, statement));
    }

    List<String> statements() {
        return Stream.concat(Stream.of(table.createSql()), play().stream().map(AppliedOperation::sql))
                .toList();
    }

    /** What it uses beyond adding, dropping and renaming. Two wrong answers that need different things have different causes. */
    Set<String> circumstances() {
        Set<String> found = new TreeSet<>();
        List<AppliedOperation> played = play();
        Stream.concat(Stream.of(table), played.stream().map(AppliedOperation::after))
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
        for (AppliedOperation step : played) {
            switch (step.move()) {
                case Operation.Widen _,
                        Operation.Optimize _,
                        Operation.Rollback _,
                        Operation.Delete _,
                        Operation.Update _ -> found.add(step.move().kind());
                default -> {}
            }
        }
        return found;
    }
}

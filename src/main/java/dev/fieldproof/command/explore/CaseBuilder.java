package dev.fieldproof.command.explore;

import dev.fieldproof.check.CrossCheckMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Draws one case: a table with rows, and a few changes of which most fall on one column. */
final class CaseBuilder {
    /** What people do to a table. Those that few members allow weigh more, since an idea that is not legal is drawn again. */
    private enum Idea {
        WIDEN(14),
        ADD(2),
        DROP(1),
        RENAME(2),
        DROP_AND_ADD_AGAIN(2),
        REPLACE_FIELD(9),
        SWAP_NAMES(1),
        REORDER(1),
        RELAX(1),
        SET_DEFAULT(1),
        INSERT(3),
        DELETE(1),
        UPDATE(1),
        ARRANGE(2),
        UPGRADE(1),
        OPTIMIZE(1),
        ROLLBACK(1);

        private final int weight;

        Idea(int weight) {
            this.weight = weight;
        }
    }

    private static final List<Idea> IDEAS = Stream.of(Idea.values())
            .flatMap(idea -> Collections.nCopies(idea.weight, idea).stream())
            .toList();

    private final SeededRandom random;
    private final TableGenerator parts;
    private final List<Operation> steps = new ArrayList<>();
    private GeneratedTable table;
    private int focus;

    private CaseBuilder(SeededRandom random) {
        this.random = random;
        this.parts = new TableGenerator(random);
        this.table = parts.table();
        this.focus = random.pick(table.row().children()).id();
    }

    static Case draw(SeededRandom random) {
        return new CaseBuilder(random).complete();
    }

    private Case complete() {
        if (random.chance(35)) {
            table = table.with(parts.layout(nearFocus()));
        }
        GeneratedTable start = table;
        attempt(List.of(parts.insert()));
        int length = random.between(3, 5);
        while (steps.size() < length) {
            attempt(stepsFor(random.pick(IDEAS), random.pick(nearFocus())));
        }
        return new Case(start, steps, CrossCheckMode.HISTORY);
    }

    private List<FieldLocation> nearFocus() {
        List<FieldLocation> inside = table.places().stream()
                .filter(place -> place.column().id() == focus)
                .toList();
        return inside.isEmpty() || random.chance(20) ? table.places() : inside;
    }

    /** Takes all the steps, or none if one is not legal. */
    private void attempt(List<Operation> wanted) {
        List<AppliedOperation> applied = new Case(table, wanted, CrossCheckMode.HISTORY).apply();
        if (!applied.isEmpty() && applied.size() == wanted.size()) {
            steps.addAll(wanted);
            table = applied.getLast().after();
            if (table.row().find(focus).isEmpty()) {
                focus = table.row().children().stream()
                        .mapToInt(GeneratedField::id)
                        .max()
                        .orElseThrow();
            }
        }
    }

    private List<Operation> stepsFor(Idea idea, FieldLocation place) {
        GeneratedField member = place.member();
        GeneratedField parent = place.parent();
        int id = member.id();
        return switch (idea) {
            case WIDEN -> {
                List<SqlType> wider = member.type().wider(table.formatVersion());
                yield wider.isEmpty() ? List.of() : List.of(new Operation.Widen(id, random.pick(wider)));
            }
            case ADD ->
                member.type() == SqlType.ROW ? List.of(addTo(member)) : beside(parent, () -> List.of(addTo(parent)));
            case DROP -> List.of(new Operation.Drop(id));
            case RENAME -> List.of(new Operation.Rename(id, parts.name(parent)));
            case DROP_AND_ADD_AGAIN ->
                beside(
                        parent,
                        () -> List.of(
                                new Operation.Drop(id),
                                add(parent, random.chance(50) ? parts.copy(member) : fresh(parent, member.name()))));
            case REPLACE_FIELD ->
                member.type() == SqlType.ROW
                        ? List.of(
                                addTo(member),
                                new Operation.Drop(
                                        random.pick(member.children()).id()))
                        : place.isColumn()
                                ? List.of()
                                : beside(parent, () -> List.of(addTo(parent), new Operation.Drop(id)));
            case SWAP_NAMES -> {
                GeneratedField other = random.pick(parent.children());
                yield other.id() == id
                        ? List.of()
                        : List.of(
                                new Operation.Rename(id, parts.name(parent)),
                                new Operation.Rename(other.id(), member.name()),
                                new Operation.Rename(id, other.name()));
            }
            case REORDER -> List.of(new Operation.Reorder(id));
            case RELAX -> List.of(new Operation.Relax(id));
            case SET_DEFAULT -> List.of(new Operation.SetDefault(id, parts.row()));
            case INSERT -> List.of(parts.insert());
            case DELETE -> List.of(new Operation.Delete(id, insertedRow()));
            case UPDATE -> List.of(new Operation.Update(id, insertedRow()));
            case ARRANGE ->
                List.of(new Operation.Arrange(random.chance(25) ? Layout.PLAIN : parts.layout(nearFocus())));
            case UPGRADE -> List.of(new Operation.Upgrade());
            case OPTIMIZE -> List.of(new Operation.Optimize());
            case ROLLBACK ->
                steps.stream().filter(Operation::writes).count() > 1
                        ? List.of(new Operation.Rollback(table.inserts().getFirst()))
                        : List.of();
        };
    }

    /** Only a row can gain and lose fields. */
    private static List<Operation> beside(GeneratedField parent, Supplier<List<Operation>> steps) {
        return parent.type() == SqlType.ROW ? steps.get() : List.of();
    }

    private Operation addTo(GeneratedField parent) {
        return add(parent, fresh(parent, parts.name(parent)));
    }

    private Operation add(GeneratedField parent, GeneratedField member) {
        List<Operation.Position> early = List.of(Operation.Position.FIRST, Operation.Position.SECOND);
        return new Operation.Add(parent.id(), member, random.chance(70) ? Operation.Position.LAST : random.pick(early));
    }

    private GeneratedField fresh(GeneratedField parent, String name) {
        return parent.id() == GeneratedTable.ROW_ID
                ? parts.column(name, table.formatVersion())
                : parts.field(name, table.formatVersion());
    }

    private int insertedRow() {
        return random.pick(steps.stream()
                .flatMap(operation ->
                        operation instanceof Operation.Insert insert ? insert.rows().stream() : Stream.empty())
                .toList());
    }
}

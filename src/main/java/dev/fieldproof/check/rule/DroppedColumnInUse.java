package dev.fieldproof.check.rule;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.Metadata;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A partition spec, a sort order or a live equality delete names a dropped column. */
final class DroppedColumnInUse implements Rule {
    @Override
    public String id() {
        return "dropped-column-in-use";
    }

    @Override
    public Severity severity() {
        return Severity.WARNING;
    }

    @Override
    public Stream<Finding> check(RuleInput input) {
        Metadata table = input.table();
        Map<Integer, FileTotals> deletes = input.summary().equalityDeletes();
        Map<Integer, Set<String>> users = new TreeMap<>();
        BiConsumer<Integer, String> use = (id, user) ->
                users.computeIfAbsent(id, _ -> new LinkedHashSet<>()).add(user);
        table.specs()
                .forEach(spec ->
                        spec.fields().forEach(field -> use.accept(field.sourceId(), "partition spec " + spec.id())));
        table.sortOrders()
                .forEach(order ->
                        order.fields().forEach(field -> use.accept(field.sourceId(), "sort order " + order.id())));
        deletes.keySet().forEach(id -> use.accept(id, "live equality deletes"));
        return users.entrySet().stream()
                .filter(used -> table.schema().field(used.getKey()).isEmpty())
                .map(used -> onColumn(
                        used.getKey(),
                        table.lastKnown(used.getKey()).map(Field::path),
                        deletes.getOrDefault(used.getKey(), FileTotals.NONE),
                        "it was dropped, but is still named by " + String.join(" and ", used.getValue())
                                + ", on which engines fail"));
    }
}

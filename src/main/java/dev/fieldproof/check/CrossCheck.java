package dev.fieldproof.check;

import dev.fieldproof.model.TableConsumer;
import java.util.List;
import java.util.Set;

/**
 * How a table's readers fared when they were last asked.
 * @param changedFields the ids of all fields whose changes have been checked so far
 * @param limits what was not compared, and why
 */
public record CrossCheck(
        List<TableConsumer> readers, Set<Integer> changedFields, List<Mismatch> mismatches, List<String> limits) {
    public static final CrossCheck NONE = new CrossCheck(List.of(), Set.of(), List.of(), List.of());
}

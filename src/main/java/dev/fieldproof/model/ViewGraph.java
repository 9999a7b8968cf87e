package dev.fieldproof.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.graph.Traverser;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What each view reads. */
public record ViewGraph(Map<TableName, Set<TableName>> reads) {
    public static final ViewGraph EMPTY = new ViewGraph(Map.of());

    public boolean contains(TableName name) {
        return reads.containsKey(name);
    }

    /** These names, and all that the views among them read, directly or through other views. */
    public Set<TableName> beneath(Set<TableName> names) {
        return ImmutableSet.copyOf(Traverser.<TableName>forGraph(
                        name -> Iterables.transform(reads.getOrDefault(name, Set.of()), TableName::owner))
                .breadthFirst(Iterables.transform(names, TableName::owner)));
    }

    public ViewGraph with(TableName view, Set<TableName> read) {
        Map<TableName, Set<TableName>> next = new HashMap<>(reads);
        next.put(view, read);
        return new ViewGraph(Map.copyOf(next));
    }

    /** @param read the relations that the statement reads */
    public ViewGraph after(Intent intent, Set<TableName> read) {
        return switch (intent) {
            case Intent.DefineView define
            when !(define.ifAbsent() && contains(define.view())) -> with(define.view(), read);
            case Intent.RenameView(TableName view, TableName to, var _)
            when contains(view) -> with(to, requireNonNull(reads.get(view))).without(view);
            case Intent.DropView(TableName view, var _) -> without(view);
            default -> this;
        };
    }

    private ViewGraph without(TableName view) {
        return new ViewGraph(Map.copyOf(Maps.filterKeys(reads, name -> !name.equals(view))));
    }
}

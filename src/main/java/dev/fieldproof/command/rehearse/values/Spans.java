package dev.fieldproof.command.rehearse.values;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.TableHistory;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Divides a migration into the {@link Span}s of one of the source's tables. It needs only the statements and the schemas. */
final class Spans {
    private final TableName name;
    private final List<FileStatement> statements;
    private final Set<FileStatement> judged = new HashSet<>();
    private final List<Intent> open = new ArrayList<>();
    private Checkpoint latest;
    private TableHistory history;

    /**
     * What has the table's name after a statement, or else the table itself under another name.
     *
     * @param table empty for a view
     */
    record Now(TableName name, Optional<TableState> table, Supplier<List<Column>> columns) {}

    Spans(Checkpoint start, Lineage lineage, List<FileStatement> statements) {
        this.name = start.name();
        this.statements = statements;
        this.latest = start;
        this.history = lineage.history(name);
    }

    Checkpoint latest() {
        return latest;
    }

    /** Whether some statements wait for a later one, with which they are judged as one. */
    boolean isOpen() {
        return !open.isEmpty();
    }

    /**
     * For each statement that touches the table. Empty while later statements are still to bring something back.
     *
     * @param done what the statement did
     */
    Optional<Span> after(int index, Intent done, Optional<Now> now, Lineage lineage) {
        open.add(done);
        List<Intent> later = statements.subList(index + 1, statements.size()).stream()
                .map(statement -> statement.parsed().intent())
                .filter(intent -> intent.changed().contains(name))
                .toList();
        // A baseline is not the state that the statements start from, so it can only be compared with their end.
        boolean fromBaseline = latest.baseline().isPresent();
        if ((fromBaseline && !later.isEmpty())
                || (!lineage.exists(name) && later.stream().anyMatch(this::givesTheName))) {
            return Optional.empty();
        }
        if (now.isEmpty()) {
            return Optional.of(close(latest, Span.Kind.DROP, history.writes(), lineage));
        }
        boolean rebuilt = now.get().table().isEmpty()
                || latest.table().isEmpty()
                || !now.get().table().get().uuid().equals(latest.table().get().uuid())
                || open.stream().anyMatch(intent -> intent instanceof Intent.Create);
        Map<FieldPath, Accessor> present = Accessor.byPath(now.get().columns().get());
        boolean emptied = rebuilt || open.stream().anyMatch(intent -> is(intent, Intent.WriteMode.TRUNCATE));
        if ((emptied && later.stream().anyMatch(intent -> is(intent, Intent.WriteMode.APPEND)))
                || awaitsColumn(present, later)) {
            return Optional.empty();
        }

        TableHistory table = lineage.history(now.get().name());
        Map<FieldPath, FieldPath> paths = new HashMap<>(rebuilt ? pathsByName(present) : pathsById(present, table));
        // Once a table has been rebuilt, its ids mean nothing to consumers, who go by the source's names.
        if (rebuilt || table.has(TableHistory.Event.CREATED) || !table.origin().equals(Optional.of(name))) {
            Sets.intersection(latest.paths().keySet(), present.keySet()).forEach(label -> paths.put(label, label));
        }
        Map<FieldPath, Accessor> columns = Maps.toMap(
                Sets.filter(latest.columns().keySet(), paths::containsKey),
                label -> requireNonNull(present.get(paths.get(label))));
        Checkpoint next = new Checkpoint(
                index + 1,
                now.get().name(),
                now.get().table(),
                columns,
                Map.copyOf(paths),
                lineage.samples(Set.of(now.get().name())),
                Optional.empty());
        List<FileStatement> writes = lineage.views().beneath(Set.of(next.name())).stream()
                .map(lineage::history)
                .flatMap(beneath -> beneath.writes().stream())
                .toList();
        return Optional.of(close(next, rebuilt || fromBaseline ? Span.Kind.REPLACEMENT : kind(next), writes, lineage));
    }

    private Span close(Checkpoint next, Span.Kind kind, List<FileStatement> writes, Lineage lineage) {
        Span span = new Span(
                latest,
                next,
                kind,
                writes.stream()
                        .filter(judged::add)
                        .sorted(Comparator.comparingInt(statements::indexOf))
                        .toList());
        latest = next;
        history = lineage.history(next.name());
        open.clear();
        return span;
    }

    private Span.Kind kind(Checkpoint next) {
        List<Intent> writes =
                open.stream().filter(Intent.WritesFiles.class::isInstance).toList();
        if (latest.pairedWith(next).stream()
                .anyMatch(pair -> !pair.before()
                        .column()
                        .id()
                        .equals(pair.after().column().id()))) {
            return Span.Kind.REPLACEMENT;
        }
        if (open.stream().anyMatch(Intent.Rollback.class::isInstance)) {
            return Span.Kind.REPLACEMENT;
        }
        if (writes.stream().allMatch(Intent.Compact.class::isInstance)) {
            return writes.isEmpty() ? Span.Kind.NO_WRITE : Span.Kind.COMPACTION;
        }
        return open.size() == 1 ? Span.Kind.ONE_WRITE : Span.Kind.REPLACEMENT;
    }

    /** A column whose name is gone is looked for under the name that the span's statements have given it. */
    private Map<FieldPath, FieldPath> pathsByName(Map<FieldPath, Accessor> present) {
        return Maps.filterValues(
                Maps.transformValues(latest.paths(), path -> present.containsKey(path) ? path : renamed(path)),
                present::containsKey);
    }

    private FieldPath renamed(FieldPath path) {
        List<String> names = new ArrayList<>(path.names());
        for (Intent intent : open) {
            if (intent instanceof Intent.RenameColumn rename
                    && Collections.indexOfSubList(
                                    names, lowerCase(rename.column()).names())
                            == 0) {
                names.set(rename.column().names().size() - 1, rename.to().toLowerCase(Locale.ROOT));
            }
        }
        return new FieldPath(names);
    }

    /** A column keeps standing for itself through a rename, unless another takes its name and has values to show. */
    private Map<FieldPath, FieldPath> pathsById(Map<FieldPath, Accessor> present, TableHistory table) {
        Map<OptionalInt, FieldPath> byId = new HashMap<>();
        present.forEach((path, leaf) -> byId.put(leaf.column().id(), path));
        Set<OptionalInt> known = latest.columns().values().stream()
                .map(leaf -> leaf.column().id())
                .collect(toSet());
        Map<FieldPath, FieldPath> paths = new HashMap<>();
        latest.columns().forEach((label, leaf) -> {
            FieldPath path = requireNonNull(latest.paths().get(label));
            FieldPath own = byId.get(leaf.column().id());
            Accessor holder = present.get(path);
            boolean takenOver = holder != null
                    && (known.contains(holder.column().id()) ? own == null : table.has(TableHistory.Event.WRITTEN));
            if (takenOver || own != null) {
                paths.put(label, takenOver ? path : requireNonNull(own));
            }
        });
        return Map.copyOf(paths);
    }

    /** Whether a later statement may give one of the names to another column, or fills the column that has taken it. */
    private boolean awaitsColumn(Map<FieldPath, Accessor> present, List<Intent> later) {
        boolean untouched = present.size() == latest.columns().size()
                && latest.columns().entrySet().stream()
                        .allMatch(column -> column.getValue()
                                .equals(present.get(latest.paths().get(column.getKey()))));
        boolean sameNames = present.keySet().equals(latest.present().keySet()) && !reusesAName(open);
        if (untouched || sameNames) {
            return false;
        }
        boolean rebuiltLater = later.stream().anyMatch(this::givesTheName);
        boolean filledLater = rebuiltLater || later.stream().anyMatch(Intent.Write.class::isInstance);
        return reusesAName(later)
                || (reusesAName(open) && filledLater)
                || (rebuiltLater && !present.keySet().containsAll(latest.paths().values()));
    }

    /** Whether one of these statements gives a column a name that one of the source's columns has. */
    private boolean reusesAName(List<Intent> intents) {
        return intents.stream()
                .flatMap(intent -> intent.parts().stream())
                .flatMap(Spans::newName)
                .anyMatch(latest.paths()::containsValue);
    }

    private static Stream<FieldPath> newName(Intent intent) {
        Stream<FieldPath> given = switch (intent) {
            case Intent.AddColumn add -> Stream.of(add.column());
            case Intent.RenameColumn rename ->
                Stream.of(rename.column().parent().child(rename.to()));
            default -> Stream.empty();
        };
        return given.map(Spans::lowerCase);
    }

    private static FieldPath lowerCase(FieldPath path) {
        return new FieldPath(Lists.transform(path.names(), part -> part.toLowerCase(Locale.ROOT)));
    }

    private boolean givesTheName(Intent intent) {
        return intent instanceof Intent.Create
                || intent instanceof Intent.DefineView
                || (intent instanceof Intent.Rename rename && rename.to().equals(name))
                || (intent instanceof Intent.RenameView view && view.to().equals(name));
    }

    private static boolean is(Intent intent, Intent.WriteMode mode) {
        return intent instanceof Intent.Write write && write.mode() == mode;
    }
}

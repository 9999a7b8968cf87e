package dev.fieldproof.command.rehearse.plan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.ViewGraph;
import dev.fieldproof.workspace.ConsumerQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out what a pass requires, from the migration and the source's names alone. Nothing here depends on how the rehearsal goes. */
public final class RequiredChecks {
    private final Set<TableName> tables;
    private final ViewGraph views;
    private final Migration migration;
    private final List<TableConsumer> consumers;
    private final List<RequiredCheck> ofAnyChange = new ArrayList<>();
    private final Set<TableName> changed;
    private final Set<TableName> unread;
    private final Set<TableName> cast;
    private final Map<TableName, RequiredCheck.Query> ofViews = new LinkedHashMap<>();

    /** @param tables the source's */
    public RequiredChecks(
            Migration migration, Set<TableName> tables, SourceSession.Views source, List<TableConsumer> consumers) {
        this.migration = migration;
        this.tables = tables;
        this.consumers = consumers;
        this.views = new ViewGraph(Map.copyOf(Maps.transformValues(source.queries(), ParsedStatement::read)));
        this.changed = ImmutableSet.copyOf(
                Sets.filter(migration.changed(), name -> tables.contains(name) || views.contains(name)));
        for (TableName view : source.queries().keySet()) {
            Sets.intersection(views.beneath(Set.of(view)), changed).stream()
                    .findFirst()
                    .ifPresent(table -> ofViews.put(view, ofView(view, table)));
        }
        this.cast = source.casts().keySet();
        ofAnyChange.add(viewList());
        this.unread = source.untried().stream()
                .flatMap(untried -> untried.view().stream())
                .collect(ImmutableSet.toImmutableSet());
        unread.forEach(view -> ofAnyChange.add(ofUnreadView(view)));
        ofAnyChange.addAll(Maps.filterKeys(
                        queries(), query -> query.directives().assertion().isEmpty())
                .values());
    }

    /** The source's tables and views that the migration changes. */
    public Set<TableName> changed() {
        return changed;
    }

    /** Those that a pass requires once this statement is part of the migration. */
    public Set<RequiredCheck> of(int index) {
        ParsedStatement statement = migration.statements().get(index).parsed();
        Set<RequiredCheck> checks = new LinkedHashSet<>();
        checks.add(
                switch (statement.intent()) {
                    case Intent.Permissions _ -> new RequiredCheck.Permissions(subject(index), index + 1);
                    case Intent.Unreproducible(TableName relation, String reason) ->
                        new RequiredCheck.Reproduced(relation, reason);
                    default -> applied(index);
                });
        if (!migration.undo().isEmpty()) {
            checks.add(undone(index));
        }
        for (TableName name : Sets.intersection(statement.changed(), changed)) {
            if (tables.contains(name)) {
                checks.addAll(RequiredCheck.ofTable(name, consumers));
                checks.add(new RequiredCheck.Values(name));
                checks.add(new RequiredCheck.History(name));
                checks.add(new RequiredCheck.LateCommit(name));
            }
            checks.addAll(
                    Maps.filterKeys(ofViews, view -> views.beneath(Set.of(view)).contains(name))
                            .values());
            checks.addAll(ofAnyChange);
        }
        Sets.intersection(statement.changed(), unread).forEach(view -> checks.add(ofUnreadView(view)));
        if (!statement.named().isEmpty() && !(statement.intent() instanceof Intent.Annotate)) {
            cast.forEach(view -> checks.add(ofCastView(view)));
        }
        ofNewView(statement.intent()).ifPresent(checks::add);
        if (statement.intent() instanceof Intent.WritesFiles
                || statement.asQuery().isPresent()) {
            checks.add(onAllRows(index));
        }
        if (!migration.statements().get(index).directives().declarations().isEmpty()) {
            checks.add(declared(index));
        }
        if (index + 1 == migration.statements().size()) {
            checks.addAll(Maps.filterKeys(
                            queries(), query -> query.directives().assertion().isPresent())
                    .values());
        }
        return checks;
    }

    /** For a rehearsal that ends early: whether the last statement on each table was applied. */
    public Set<RequiredCheck> ofStatementsAfter(int index) {
        Map<TableName, RequiredCheck> last = new LinkedHashMap<>();
        for (int later = index + 1; later < migration.statements().size(); later++) {
            last.put(subject(later), applied(later));
        }
        last.remove(subject(index));
        return ImmutableSet.copyOf(last.values());
    }

    public RequiredCheck.Applied applied(int index) {
        return new RequiredCheck.Applied(subject(index), index + 1);
    }

    public RequiredCheck.OnAllRows onAllRows(int index) {
        return new RequiredCheck.OnAllRows(subject(index), index + 1);
    }

    public RequiredCheck.Undone undone(int index) {
        return new RequiredCheck.Undone(subject(index), index + 1);
    }

    public RequiredCheck.Declared declared(int index) {
        return new RequiredCheck.Declared(subject(index), index + 1);
    }

    public RequiredCheck.ViewList viewList() {
        return new RequiredCheck.ViewList(firstChanged());
    }

    /** The source's views that the migration changes, or that read what it changes. */
    public Map<TableName, RequiredCheck.Query> views() {
        return Collections.unmodifiableMap(ofViews);
    }

    /** For a view whose query is not known, so that it may read anything. */
    public RequiredCheck.Query ofUnreadView(TableName view) {
        return ofView(view, firstChanged());
    }

    /** For a view whose columns have other types on the source than on the copy. */
    public RequiredCheck.Query ofCastView(TableName view) {
        return new RequiredCheck.Query(firstChanged(), "The types of the view " + view, new QueryName.View(view));
    }

    /** A view that the migration makes must still work in the end. */
    public Optional<RequiredCheck.Query> ofNewView(Intent intent) {
        return intent instanceof Intent.DefineView define
                        && !changed.contains(define.view())
                        && !unread.contains(define.view())
                ? Optional.of(ofView(define.view(), define.view()))
                : Optional.empty();
    }

    /** The statements of {@code --query}. */
    public Map<FileStatement, RequiredCheck.Query> queries() {
        Set<TableName> allChanged = migration.changed();
        return Maps.toMap(
                Iterables.filter(migration.queries(), query -> !(query.parsed().intent() instanceof Intent.Use)),
                query -> {
                    String file = query.at().file().path().toString();
                    Set<TableName> beneath = views.beneath(query.parsed().named());
                    return new RequiredCheck.Query(
                            Iterables.getFirst(Sets.intersection(beneath, allChanged), firstChanged()),
                            "Statement " + query.number() + " of " + file + " (line "
                                    + query.at().line() + ")",
                            new QueryName.Sql(file));
                });
    }

    private static RequiredCheck.Query ofView(TableName view, TableName table) {
        return new RequiredCheck.Query(table, ConsumerQueries.title(view), new QueryName.View(view));
    }

    /** The relation against which a statement is reported. One of the source's comes first. */
    private TableName subject(int index) {
        ParsedStatement statement = migration.statements().get(index).parsed();
        if (statement.intent() instanceof Intent.OfTool step) {
            return step.relation();
        }
        return Iterables.getFirst(
                Iterables.concat(
                        Sets.intersection(statement.changed(), changed),
                        changed.isEmpty() ? statement.named() : Set.of()),
                firstChanged());
    }

    private TableName firstChanged() {
        return Iterables.getFirst(
                Iterables.concat(changed, migration.changed()),
                migration.statements().getFirst().parsed().namespace().relation("*"));
    }
}

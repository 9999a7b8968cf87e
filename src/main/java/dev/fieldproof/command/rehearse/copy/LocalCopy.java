package dev.fieldproof.command.rehearse.copy;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.workspace.ThrowawayState;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The source's schemas on the local stack: each has a workspace in which relations keep their names. Every statement
 * passes the guard after its names are moved, because the source may be on this very stack.
 */
public final class LocalCopy implements AutoCloseable {
    private final Workspaces workspaces;
    private final Dialect dialect;
    private final Map<Namespace, Workspace> bySourceSchema = new LinkedHashMap<>();
    private final Map<TableName, Namespace> homes = new HashMap<>();

    private final Map<String, String> sourceNames = new LinkedHashMap<>();
    private final Workspace home;

    /** A statement is not known to stay inside the copy. */
    public static final class OutsideException extends Exception {
        public OutsideException(String reason) {
            super(reason);
        }
    }

    public LocalCopy(Workspaces workspaces, Namespace first) {
        this.workspaces = workspaces;
        this.dialect = workspaces.engine().dialect();
        this.home = workspace(first);
    }

    /** The workspace whose observer sees all of the copy's tables. */
    public Workspace home() {
        return home;
    }

    public ObjectStore store() {
        return workspaces.store();
    }

    public Dialect dialect() {
        return dialect;
    }

    Workspace workspace(Namespace source) {
        return bySourceSchema.computeIfAbsent(source, _ -> {
            Workspace workspace = Workspace.openForCopy(workspaces);
            Namespace local = workspace.namespace();
            String name = dialect.readable(source.catalog()) + "." + dialect.readable(source.schema());
            sourceNames.put(workspace.location(), "<copy>");
            sourceNames.put(dialect.identifier(local.catalog()) + "." + dialect.identifier(local.schema()), name);
            sourceNames.put(local.catalog() + "." + local.schema(), name);
            sourceNames.put(local.schema(), source.schema());
            return workspace;
        });
    }

    /** Gives a relation's name in the copy, to which statements that name it are led from now on. */
    public TableName place(TableName source) {
        return homes.computeIfAbsent(source, _ -> workspace(source.namespace()).namespace())
                .relation(source.table());
    }

    /**
     * A statement that was written for the source, as it is sent to the copy.
     *
     * @param wrapper puts SQL around it, with names that are the copy's already
     */
    public ParsedStatement localize(ParsedStatement statement, UnaryOperator<String> wrapper) throws OutsideException {
        try {
            Namespace namespace =
                    bySourceSchema.getOrDefault(statement.namespace(), home).namespace();
            ParsedStatement local = statement.reparsed(wrapper.apply(statement.moved(homes)), namespace);
            List<Optional<String>> objections = bySourceSchema.values().stream()
                    .map(workspace -> local.objection(workspace.scope()))
                    .toList();
            if (objections.stream().allMatch(Optional::isPresent) && !movesInside(local)) {
                throw new OutsideException(objections.getFirst().orElseThrow());
            }
            return local;
        } catch (SyntaxException e) {
            throw new OutsideException(e.reason());
        }
    }

    /** As {@link #localize}, for any statement of a user's. One that changes nothing that the copy has becomes an empty query. */
    public ParsedStatement localizeForCopy(ParsedStatement statement) throws OutsideException {
        String sql = statement.forCopy(home.namespace().catalog()).orElse("SELECT 1");
        try {
            return localize(
                    sql.equals(statement.sql()) ? statement : statement.reparsed(sql, statement.namespace()),
                    text -> text);
        } catch (SyntaxException e) {
            throw new OutsideException(e.reason());
        }
    }

    /** Lets statements change these of the source's names, until it is closed. */
    public ThrowawayState throwaway(Set<TableName> changed, Lineage lineage) {
        Map<TableName, String> views = new HashMap<>();
        Maps.filterKeys(lineage.definitions(), changed::contains)
                .forEach((view, query) -> views.put(place(view), createView(view, query)));
        return new ThrowawayState(home, changed.stream().map(this::place).collect(toSet()), views);
    }

    /** @param query with every table named in full, by the source's names */
    private String createView(TableName view, String query) {
        return dialect.createView(place(view), parse(query, view.namespace()).moved(homes));
    }

    /** A rename may lead from one of the copy's schemas to another. */
    private boolean movesInside(ParsedStatement statement) {
        return (statement.intent() instanceof Intent.Rename || statement.intent() instanceof Intent.RenameView)
                && statement.changed().stream()
                        .allMatch(name -> bySourceSchema.values().stream()
                                .anyMatch(workspace -> workspace.scope().holds(name)));
    }

    /** For SQL that Fieldproof wrote. */
    public ParsedStatement parse(String sql, Namespace namespace) {
        try {
            return dialect.analyzer(namespace).analyze(sql);
        } catch (SyntaxException e) {
            throw new IllegalStateException("Cannot parse " + sql, e);
        }
    }

    /** With the source's name. */
    public ParsedStatement selectAll(TableName source) {
        return parse(dialect.selectAll(source), source.namespace());
    }

    /** With the copy's name. */
    public ParsedStatement selectAll(TableName source, String ref) {
        return parse(dialect.selectAll(place(source), ref), home.namespace());
    }

    /** The source's name for a relation of the copy. */
    public TableName sourceName(TableName local) {
        return bySourceSchema.entrySet().stream()
                .filter(schema -> schema.getValue().namespace().equals(local.namespace()))
                .map(schema -> schema.getKey().relation(local.table()))
                .findFirst()
                .orElse(local);
    }

    /** Puts the source's names back into what was said of the copy. */
    public String inSourceNames(String text) {
        String translated = text;
        for (Map.Entry<String, String> name : sourceNames.entrySet()) {
            translated = translated.replace(name.getKey(), name.getValue());
        }
        return translated;
    }

    @Override
    public void close() {
        bySourceSchema.values().forEach(Workspace::destroy);
    }
}

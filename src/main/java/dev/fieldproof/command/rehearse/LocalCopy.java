package dev.fieldproof.command.rehearse;

import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.Workspace;
import dev.fieldproof.workspace.Workspaces;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The source's schemas on the local stack: each has a workspace in which relations keep their names. Every statement
 * passes the guard after its names are moved, because the source may be on this very stack.
 */
final class LocalCopy implements AutoCloseable {
    private final Workspaces workspaces;
    private final Dialect dialect;
    private final Map<Namespace, Workspace> bySourceSchema = new LinkedHashMap<>();
    private final Map<TableName, Namespace> homes = new HashMap<>();

    /** Puts the source's names back into what was said of the copy. */
    record SourceNames(Map<String, String> byLocalName) {
        String in(String text) {
            String translated = text;
            for (Map.Entry<String, String> name : byLocalName.entrySet()) {
                translated = translated.replace(name.getKey(), name.getValue());
            }
            return translated;
        }
    }

    /** A statement is not known to stay inside the copy. */
    static final class OutsideException extends Exception {
        OutsideException(String reason) {
            super("OUTSIDE_THE_COPY: " + reason.replace("the scenario's own", "the copy's"));
        }
    }

    LocalCopy(Workspaces workspaces) {
        this.workspaces = workspaces;
        this.dialect = workspaces.engine().dialect();
    }

    Workspace workspace(Namespace source) {
        return bySourceSchema.computeIfAbsent(source, _ -> Workspace.open(workspaces));
    }

    /** Gives a relation's name in the copy, to which statements that name it are led from now on. */
    TableName place(TableName source) {
        return homes.computeIfAbsent(source, _ -> workspace(source.namespace()).namespace())
                .relation(source.table());
    }

    /**
     * A statement that was written for the source, as it is sent to the copy.
     *
     * @param wrapper puts SQL around it, with names that are the copy's already
     */
    ParsedStatement localize(ParsedStatement statement, UnaryOperator<String> wrapper) throws OutsideException {
        statement.read().stream()
                .filter(name -> homes.containsKey(name.owner()))
                .forEach(this::place);
        try {
            ParsedStatement local = dialect.analyzer(
                            workspace(statement.namespace()).namespace())
                    .analyze(wrapper.apply(statement.moved(homes)));
            List<Optional<String>> objections = bySourceSchema.values().stream()
                    .map(workspace -> local.objection(workspace.scope()))
                    .toList();
            if (objections.stream().allMatch(Optional::isPresent)) {
                throw new OutsideException(objections.getFirst().orElseThrow());
            }
            return local;
        } catch (SyntaxException e) {
            throw new OutsideException(e.reason());
        }
    }

    SourceNames sourceNames() {
        Map<String, String> names = new LinkedHashMap<>();
        bySourceSchema.forEach((source, workspace) -> {
            Namespace home = workspace.namespace();
            String name = dialect.readable(source.catalog()) + "." + dialect.readable(source.schema());
            names.put(workspace.location(), "<copy>");
            names.put(dialect.identifier(home.catalog()) + "." + dialect.identifier(home.schema()), name);
            names.put(home.catalog() + "." + home.schema(), name);
            names.put(home.schema(), source.schema());
        });
        return new SourceNames(names);
    }

    @Override
    public void close() {
        bySourceSchema.values().forEach(Workspace::destroy);
    }
}

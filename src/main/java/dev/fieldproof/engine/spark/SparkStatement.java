package dev.fieldproof.engine.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.RowChoice;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.WriteScope;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Travel;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * @param tree with any {@code EXPLAIN} taken off
 * @param temporaryViews the session's, by their names in lower case, each with the tables that it reads
 */
record SparkStatement(
        String sql,
        SparkNode tree,
        boolean explained,
        Namespace namespace,
        Map<String, Set<TableName>> temporaryViews,
        SparkGrammar grammar)
        implements ParsedStatement {
    @Override
    public Intent intent() {
        return explained ? new Intent.Inspect() : whenRun();
    }

    Intent whenRun() {
        return new SparkIntents(names(), grammar).of(tree);
    }

    /** The name of the table, view or schema that it acts on. */
    List<String> target() {
        return SparkIntents.target(tree).names();
    }

    SparkNames names() {
        return new SparkNames(namespace);
    }

    @Override
    public Set<TableName> read() {
        Set<SparkNode> written = whenRun() instanceof Intent.OnTable ? Set.of(SparkIntents.target(tree)) : Set.of();
        Stream<TableName> throughViews = tree.all("IdentifierReference")
                .filter(node -> isTemporary(node.names()))
                .flatMap(node -> requireNonNull(
                        temporaryViews.get(SparkNames.fold(node.names().getFirst())))
                        .stream());
        return Stream.concat(
                        tableNodes().filter(node -> !written.contains(node)).map(node -> names().table(node.names())),
                        throughViews)
                .collect(toCollection(LinkedHashSet::new));
    }

    @Override
    public ColumnUse columnUse() {
        return SparkColumns.of(tree);
    }

    @Override
    public Optional<RowChoice> unrepeatableChoice() {
        return SparkRowChoices.unrepeatable(tree);
    }

    @Override
    public List<Travel> travels() {
        return new SparkTravels(this).all();
    }

    @Override
    public ParsedStatement reparsed(String text, Namespace other) throws SyntaxException {
        return new SparkAnalyzer(grammar, other, temporaryViews).analyze(text);
    }

    /** Every name is written out in lower case, since the copy's catalog tells cases apart and many sources do not. */
    @Override
    public String moved(Map<TableName, Namespace> homes) {
        Map<SparkNode, String> edits = new TreeMap<>(
                Comparator.comparingInt(node -> -node.words().getFirst().start()));
        Function<List<String>, Optional<String>> there = parts -> {
            TableName table = names().table(parts);
            return Optional.ofNullable(homes.get(table))
                    .map(home -> SparkSql.name(Stream.concat(
                                    Stream.of(home.catalog(), home.schema(), table.table()),
                                    names().selector(parts).stream())
                            .toList()));
        };
        tableNodes().forEach(node -> there.apply(node.names()).ifPresent(name -> edits.put(node, name)));
        if (whenRun() instanceof Intent.Rename(var _, TableName to) && homes.containsKey(to)) {
            Namespace home = requireNonNull(homes.get(to));
            edits.put(tree.rules().getLast(), SparkSql.name(List.of(home.schema(), to.table())));
        }
        if (tree.kind().equals("Call")) {
            SparkCall call = new SparkCall(tree, grammar);
            call.table().flatMap(there).ifPresent(name -> {
                edits.put(call.tableArgument().orElseThrow(), SparkSql.string(name));
                List<String> procedure = call.name()
                        .subList(
                                Math.max(0, call.name().size() - 2), call.name().size());
                edits.put(tree.first("IdentifierReference"), SparkSql.name(procedure));
            });
        }
        StringBuilder moved = new StringBuilder(sql);
        edits.forEach((node, text) -> moved.replace(
                node.words().getFirst().start(), node.words().getLast().end(), text));
        return moved.toString();
    }

    @Override
    public Optional<String> objection(WriteScope scope) {
        return new SparkGuard(scope, this).objection();
    }

    /** The name of the view, if it makes one that ends with the session. */
    Optional<String> temporaryView() {
        boolean temporary =
                tree.kind().equals("CreateView") && (tree.has("TEMP") || tree.has("TEMPORARY")) && !tree.has("GLOBAL");
        return temporary ? Optional.of(SparkNames.fold(target().getLast())) : Optional.empty();
    }

    boolean isTemporary(List<String> name) {
        return name.size() == 1 && temporaryViews.containsKey(SparkNames.fold(name.getFirst()));
    }

    /** Whether one of the statement's own {@code WITH} clauses gives this name. */
    boolean isWithName(List<String> name) {
        return name.size() == 1
                && tree.all("NamedQuery")
                        .anyMatch(query -> query.names().getFirst().equalsIgnoreCase(name.getFirst()));
    }

    /** A {@code WITH} gives a name from the end of its definition to the end of the query that it belongs to. */
    private boolean meansWithQuery(SparkNode reference) {
        int at = reference.words().getFirst().start();
        List<String> name = reference.names();
        if (!isWithName(name)) {
            return false;
        }
        return tree.all()
                .anyMatch(owner -> owner.rules().stream()
                        .filter(with -> with.kind().equals("Ctes")
                                && at < owner.words().getLast().end())
                        .anyMatch(with -> with.rules().stream()
                                .filter(query -> query.names().getFirst().equalsIgnoreCase(name.getFirst()))
                                .anyMatch(query -> with.has("RECURSIVE")
                                        ? at > query.words().getFirst().start()
                                        : at >= query.words().getLast().end())));
    }

    Stream<SparkNode> tableNodes() {
        if (tree.kind().matches("Call|Use|\\w+Namespace")) {
            return Stream.empty();
        }
        return tree.all("IdentifierReference")
                .filter(node -> !isTemporary(node.names()) && !meansWithQuery(node))
                .filter(node -> temporaryView().isEmpty() || !node.equals(SparkIntents.target(tree)));
    }
}

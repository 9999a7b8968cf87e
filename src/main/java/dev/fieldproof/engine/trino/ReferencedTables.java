package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.fieldproof.base.TextOffsets;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.LikeClause;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.With;
import io.trino.sql.tree.WithQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.antlr.v4.runtime.Token;

/** The tables and views that a statement names, and the same statement with them moved to other schemas. */
final class ReferencedTables {

    private ReferencedTables() {}

    /** What the statement reads, less the names that its own {@code WITH} gives. */
    static Set<TableName> read(Node statement, Namespace namespace) {
        Set<TableName> tables = new LinkedHashSet<>();
        List<Node> nodes = nodes(statement);
        tables(statement, Set.of())
                .forEach(table -> tables.add(namespace.table(table.getName().getParts())));
        Iterables.filter(nodes, LikeClause.class)
                .forEach(like -> tables.add(namespace.table(like.getTableName().getParts())));
        return tables;
    }

    static List<Node> nodes(Node statement) {
        return ImmutableList.copyOf(Traverser.<Node>forTree(Node::getChildren).depthFirstPreOrder(statement));
    }

    /**
     * A {@code WITH} gives a name from the end of its definition to the end of its query. So in
     * {@code WITH t AS (SELECT * FROM t)}, the inner name is still the table's.
     *
     * @param given the names that hide a table at this node
     */
    private static List<Table> tables(Node node, Set<List<String>> given) {
        List<Table> tables = new ArrayList<>();
        if (node instanceof Table table && !given.contains(table.getName().getParts())) {
            tables.add(table);
        }
        Set<List<String>> visible = given;
        if (node instanceof Query query && query.getWith().isPresent()) {
            With with = query.getWith().get();
            for (WithQuery named : with.getQueries()) {
                Set<List<String>> after = Sets.union(
                                visible, Set.of(List.of(Sql.fold(named.getName().getValue()))))
                        .immutableCopy();
                tables.addAll(tables(named, with.isRecursive() ? after : visible));
                visible = after;
            }
        }
        for (Node child : node.getChildren()) {
            if (!(child instanceof With)) {
                tables.addAll(tables(child, visible));
            }
        }
        return tables;
    }

    /** The query with each table named in full or, if it is one of these, replaced by that name. Time travel needs the table itself. */
    static String inlined(String sql, Node tree, Namespace namespace, Map<TableName, String> replacements) {
        List<Node> nodes = nodes(tree);
        Set<Optional<NodeLocation>> aliased = Streams.stream(Iterables.filter(nodes, AliasedRelation.class))
                .filter(alias -> alias.getRelation() instanceof Table)
                .map(alias -> alias.getRelation().getLocation())
                .collect(toSet());
        SortedMap<Integer, Table> lastFirst = new TreeMap<>(Comparator.reverseOrder());
        tables(tree, Set.of())
                .forEach(table -> lastFirst.put(
                        offset(sql, table.getName().getOriginalParts().getFirst()), table));
        StringBuilder inlined = new StringBuilder(sql);
        lastFirst.forEach((start, table) -> {
            int last = offset(sql, table.getName().getOriginalParts().getLast());
            int end = last
                    + Parser.tokens(sql.substring(last)).getFirst().getText().length();
            TableName name = namespace.table(table.getName().getParts());
            String other = table.getQueryPeriod().isPresent() ? null : replacements.get(name);
            boolean needsAlias = !aliased.contains(table.getLocation())
                    && !Ascii.toUpperCase(sql.substring(0, start).stripTrailing())
                            .endsWith("TABLE");
            inlined.replace(
                    start,
                    end,
                    other == null ? Sql.name(name) : other + (needsAlias ? " AS " + Sql.identifier(name.table()) : ""));
        });
        return inlined.toString();
    }

    static int offset(String sql, Node node) {
        NodeLocation at = node.getLocation().orElseThrow();
        return TextOffsets.of(sql, at.getLineNumber(), at.getColumnNumber());
    }

    /**
     * Replaces the catalog and schema wherever they qualify one of these tables, in a column's name too. A name
     * without them is left to the session's schema.
     */
    static String moved(String sql, Namespace namespace, Map<TableName, Namespace> homes) {
        List<Token> tokens = Parser.tokens(sql);
        StringBuilder moved = new StringBuilder();
        int copied = 0;
        for (int first = 0; first < tokens.size(); first++) {
            List<String> parts = dottedName(tokens, first);
            for (int length = Math.min(3, parts.size()); length >= 2; length--) {
                Namespace home =
                        homes.get(namespace.table(parts.subList(0, length)).map(Sql::fold));
                if (home != null) {
                    moved.append(sql, copied, start(sql, tokens.get(first)))
                            .append(Sql.identifier(home.catalog()) + "." + Sql.identifier(home.schema()) + ".");
                    copied = start(sql, tokens.get(first + 2 * (length - 1)));
                    break;
                }
            }
            first += 2 * (parts.size() - 1);
        }
        return moved + sql.substring(copied);
    }

    private static int start(String sql, Token token) {
        return sql.offsetByCodePoints(0, token.getStartIndex());
    }

    private static List<String> dottedName(List<Token> tokens, int first) {
        List<String> parts = new ArrayList<>(List.of(Parser.unquoted(tokens.get(first))));
        for (int dot = first + 1;
                dot + 1 < tokens.size() && tokens.get(dot).getText().equals(".");
                dot += 2) {
            parts.add(Parser.unquoted(tokens.get(dot + 1)));
        }
        return parts;
    }
}

package dev.fieldproof.engine.trino;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.ColumnUse.Unnamed;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.AllColumns;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.ExistsPredicate;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.LongLiteral;
import io.trino.sql.tree.MergeInsert;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.OrderBy;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.tree.SetOperation;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.SubqueryExpression;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.TableFunctionTableArgument;
import io.trino.sql.tree.TableSubquery;
import io.trino.sql.tree.Unnest;
import io.trino.sql.tree.Values;
import io.trino.sql.tree.WithQuery;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out a statement's {@link ColumnUse}. */
final class UsedColumns {
    private UsedColumns() {}

    static ColumnUse of(Statement statement) {
        List<Node> nodes = ReferencedTables.nodes(statement);
        Set<Unnamed> unnamed = EnumSet.noneOf(Unnamed.class);
        if (nodes.stream().anyMatch(UsedColumns::readsAllColumns)) {
            unnamed.add(Unnamed.ALL_COLUMNS);
        }
        if (readsByPosition(statement)) {
            unnamed.add(Unnamed.READS_BY_POSITION);
        }
        if (nodes.stream().anyMatch(UsedColumns::writesByPosition)) {
            unnamed.add(Unnamed.WRITES_BY_POSITION);
        }
        // The names come from the tokens, because some are no nodes of the tree, such as those of JOIN ... USING.
        return ColumnUse.of(
                Parser.tokens(SqlFormatter.formatSql(statement)).stream()
                        .map(Parser::unquoted)
                        .toList(),
                capturable(nodes),
                unnamed);
    }

    private static boolean readsAllColumns(Node node) {
        return switch (node) {
            case AllColumns _, TableFunctionTableArgument _ -> true;
            case Query query -> query.getQueryBody() instanceof Table;
            case SetOperation operation -> operation.getRelations().stream().anyMatch(Table.class::isInstance);
            case AliasedRelation alias -> alias.getColumnNames() != null && passesOnAll(alias.getRelation());
            // A metadata table or a hidden column describes the files, which a change to any column can replace.
            case Table table -> table.getName().getSuffix().contains("$");
            case Identifier name -> name.getValue().startsWith("$");
            default -> false;
        };
    }

    private static boolean writesByPosition(Node node) {
        return (node instanceof Insert insert && insert.getColumns().isEmpty())
                || (node instanceof MergeInsert merge && merge.getColumns().isEmpty());
    }

    /** Whether the order or the number of a table's columns matters to this node, or to one below it. */
    private static boolean readsByPosition(Node node) {
        boolean own = switch (node) {
            case Insert insert -> passesOnAll(insert.getQuery());
            case CreateTableAsSelect create -> create.getColumnAliases().isPresent() && passesOnAll(create.getQuery());
            case SetOperation operation -> passesOnAll(operation);
            case SubqueryExpression subquery -> passesOnAll(subquery.getQuery());
            case AliasedRelation alias -> alias.getColumnNames() != null && passesOnAll(alias.getRelation());
            case WithQuery named -> named.getColumnNames().isPresent() && passesOnAll(named.getQuery());
            case AllColumns all -> !all.getAliases().isEmpty();
            case Query query -> sortsByPosition(query.getOrderBy()) && passesOnAll(query);
            case QuerySpecification select ->
                (select.getSelect().isDistinct()
                                || select.getGroupBy().isPresent()
                                || sortsByPosition(select.getOrderBy()))
                        && passesOnAll(select);
            default -> false;
        };
        // EXISTS does not look at its subquery's columns.
        Node parent = node instanceof ExistsPredicate exists ? exists.getSubquery() : node;
        return own || parent.getChildren().stream().anyMatch(UsedColumns::readsByPosition);
    }

    /** Whether a query or a relation may have a table's columns, whichever those are. */
    private static boolean passesOnAll(Node node) {
        return switch (node) {
            case Query query -> passesOnAll(query.getQueryBody());
            case QuerySpecification select ->
                select.getSelect().getSelectItems().stream().anyMatch(AllColumns.class::isInstance);
            case SetOperation _, TableSubquery _, Lateral _ ->
                node.getChildren().stream().anyMatch(UsedColumns::passesOnAll);
            case Values _, Unnest _ -> false;
            default -> true;
        };
    }

    private static boolean sortsByPosition(Optional<OrderBy> order) {
        return order.stream()
                .flatMap(by -> by.getSortItems().stream())
                .anyMatch(item -> item.getSortKey() instanceof LongLiteral);
    }

    /** In a subquery, a name means the outer query's column unless the inner table has one too. Elsewhere, that is an error. */
    private static Set<String> capturable(List<Node> nodes) {
        Multiset<String> relations = HashMultiset.create();
        for (Node node : nodes) {
            if (node instanceof AliasedRelation alias) {
                relations.add(Sql.fold(alias.getAlias().getValue()));
            } else if (node instanceof Table table) {
                relations.add(table.getName().getSuffix());
            }
        }
        return nodes.stream()
                .filter(node -> node instanceof SubqueryExpression || node instanceof Lateral)
                .flatMap(subquery -> ambiguousNames(subquery, relations))
                .collect(toSet());
    }

    /** A qualifier settles which table a name belongs to, unless several tables go by that qualifier. */
    private static Stream<String> ambiguousNames(Node node, Multiset<String> relations) {
        if (node instanceof Identifier name) {
            return Stream.of(name.getValue());
        }
        if (node instanceof DereferenceExpression qualified
                && qualified.getBase() instanceof Identifier qualifier
                && relations.count(Sql.fold(qualifier.getValue())) < 2) {
            return Stream.of(qualifier.getValue());
        }
        return node.getChildren().stream().flatMap(child -> ambiguousNames(child, relations));
    }
}

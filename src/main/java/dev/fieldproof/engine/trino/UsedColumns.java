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
import io.trino.sql.tree.GroupBy;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.LongLiteral;
import io.trino.sql.tree.MergeInsert;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.Select;
import io.trino.sql.tree.SetOperation;
import io.trino.sql.tree.SortItem;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.SubqueryExpression;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.TableFunctionTableArgument;
import io.trino.sql.tree.TableSubquery;
import io.trino.sql.tree.Unnest;
import io.trino.sql.tree.WithQuery;
import java.util.EnumSet;
import java.util.List;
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
        if (nodes.stream().anyMatch(UsedColumns::writesByPosition)
                || (unnamed.contains(Unnamed.ALL_COLUMNS) && nodes.stream().anyMatch(UsedColumns::mindsPositions))) {
            unnamed.add(Unnamed.BY_POSITION);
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
            case AliasedRelation alias ->
                alias.getColumnNames() != null
                        && !(alias.getRelation() instanceof Unnest || alias.getRelation() instanceof TableSubquery);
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

    /** Whether the order or the number of the columns that a {@code *} stands for can matter to this node. */
    private static boolean mindsPositions(Node node) {
        return switch (node) {
            case Insert _, SetOperation _, SubqueryExpression _, GroupBy _ -> true;
            case Select select -> select.isDistinct();
            case SortItem item -> item.getSortKey() instanceof LongLiteral;
            case AliasedRelation alias -> alias.getColumnNames() != null;
            case AllColumns all -> !all.getAliases().isEmpty();
            case WithQuery named -> named.getColumnNames().isPresent();
            case CreateTableAsSelect create -> create.getColumnAliases().isPresent();
            default -> false;
        };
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

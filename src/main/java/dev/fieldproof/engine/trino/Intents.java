package dev.fieldproof.engine.trino;

import com.google.common.collect.Lists;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.AddColumn;
import io.trino.sql.tree.Analyze;
import io.trino.sql.tree.Call;
import io.trino.sql.tree.Comment;
import io.trino.sql.tree.CreateBranch;
import io.trino.sql.tree.CreateMaterializedView;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.Delete;
import io.trino.sql.tree.DropBranch;
import io.trino.sql.tree.DropColumn;
import io.trino.sql.tree.DropDefaultValue;
import io.trino.sql.tree.DropNotNullConstraint;
import io.trino.sql.tree.DropTable;
import io.trino.sql.tree.FastForwardBranch;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Merge;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.RenameColumn;
import io.trino.sql.tree.RenameTable;
import io.trino.sql.tree.SetColumnType;
import io.trino.sql.tree.SetDefaultValue;
import io.trino.sql.tree.SetProperties;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.TableExecute;
import io.trino.sql.tree.TruncateTable;
import io.trino.sql.tree.Update;
import java.util.Optional;

/** Reads an intent from a syntax tree whose short names are in this namespace. */
record Intents(Namespace namespace) {

    Intent of(Statement statement) {
        return switch (statement) {
            case CreateTable s -> new Intent.Create(table(s.getName()));
            case CreateTableAsSelect s -> new Intent.Create(table(s.getName()));
            case Insert s -> new Intent.Write(table(s.getTarget()));
            case Update s -> new Intent.Write(table(s.getTable().getName()));
            case Delete s -> new Intent.Write(table(s.getTable().getName()));
            case Merge s -> new Intent.Write(table(s.getTargetTable().getName()));
            case TruncateTable s -> new Intent.Write(table(s.getTableName()));
            case DropTable s -> new Intent.Drop(table(s.getTableName()));
            case RenameTable s -> {
                TableName from = table(s.getSource());
                // A new name with no schema stays beside the old one.
                yield new Intent.Rename(
                        from, from.namespace().table(s.getTarget().getParts()));
            }
            case AddColumn s ->
                new Intent.AddColumn(table(s.getName()), path(s.getColumn().getName()));
            case DropColumn s -> new Intent.DropColumn(table(s.getTable()), path(s.getField()));
            case RenameColumn s ->
                new Intent.RenameColumn(
                        table(s.getTable()), path(s.getSource()), s.getTarget().getValue());
            case SetColumnType s -> new Intent.RetypeColumn(table(s.getTableName()), path(s.getColumnName()));
            case SetDefaultValue s -> new Intent.AdjustColumn(table(s.getTableName()), path(s.getColumnName()));
            case DropDefaultValue s -> new Intent.AdjustColumn(table(s.getTableName()), path(s.getColumnName()));
            case DropNotNullConstraint s ->
                new Intent.AdjustColumn(
                        table(s.getTable()), FieldPath.ROOT.child(s.getColumn().getValue()));
            case SetProperties s
            when s.getType() == SetProperties.Type.TABLE -> new Intent.Maintain(table(s.getName()));
            case Comment s when s.getType() == Comment.Type.TABLE -> new Intent.Maintain(table(s.getName()));
            case Comment s
            when s.getType() == Comment.Type.COLUMN ->
                new Intent.Maintain(table(s.getName().getPrefix().orElse(s.getName())));
            case Analyze s -> new Intent.Maintain(table(s.getTableName()));
            case CreateBranch s -> new Intent.Maintain(table(s.getTableName()));
            case DropBranch s -> new Intent.Maintain(table(s.getTableName()));
            case FastForwardBranch s -> new Intent.Maintain(table(s.getTableName()));
            case TableExecute s -> {
                TableName table = table(s.getTable().getName());
                yield switch (Arguments.name(s.getProcedureName())) {
                    case "optimize" -> new Intent.Write(table);
                    case "add_files", "add_files_from_table" -> new Intent.Import(table);
                    default -> new Intent.Maintain(table);
                };
            }
            case CreateView s -> new Intent.CreateView(table(s.getName()), Optional.empty());
            case CreateMaterializedView s -> {
                TableName view = table(s.getName());

                // Trino analyzes neither a query on it nor its REFRESH while it is fresh.
                yield new Intent.CreateView(
                        view,
                        Optional.of("SELECT * FROM " + Sql.name(view) + " UNION ALL ("
                                + SqlFormatter.formatSql(s.getQuery()) + ")"));
            }
            case Call s -> call(s).orElseGet(Intent.None::new);
            default -> new Intent.None();
        };
    }

    private Optional<Intent> call(Call call) {
        TableName procedure = table(call.getName());
        Arguments arguments = new Arguments(call.getArguments());
        return arguments
                .text(0, "schema_name", "schema")
                .flatMap(schema -> arguments
                        .text(1, "table_name", "table")
                        .map(table -> new TableName(procedure.catalog(), schema, table).map(Sql::fold)))
                .filter(_ -> procedure.schema().equals("system"))
                .flatMap(table -> switch (procedure.table()) {
                    case "register_table" -> Optional.of(new Intent.Import(table));
                    case "unregister_table" -> Optional.of(new Intent.Drop(table));
                    case "rollback_to_snapshot" -> Optional.of(new Intent.Maintain(table));
                    default -> Optional.empty();
                });
    }

    private static FieldPath path(QualifiedName name) {
        return new FieldPath(Lists.transform(name.getOriginalParts(), Identifier::getValue));
    }

    private TableName table(QualifiedName name) {
        return namespace.table(name.getParts());
    }
}

package dev.fieldproof.engine.trino;

import com.google.common.collect.Lists;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Intent.WriteMode;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import io.trino.sql.SqlFormatter;
import io.trino.sql.tree.AddColumn;
import io.trino.sql.tree.Analyze;
import io.trino.sql.tree.Call;
import io.trino.sql.tree.Comment;
import io.trino.sql.tree.Commit;
import io.trino.sql.tree.CreateBranch;
import io.trino.sql.tree.CreateMaterializedView;
import io.trino.sql.tree.CreateRole;
import io.trino.sql.tree.CreateSchema;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.Deallocate;
import io.trino.sql.tree.Delete;
import io.trino.sql.tree.Deny;
import io.trino.sql.tree.DescribeInput;
import io.trino.sql.tree.DescribeOutput;
import io.trino.sql.tree.DropBranch;
import io.trino.sql.tree.DropColumn;
import io.trino.sql.tree.DropDefaultValue;
import io.trino.sql.tree.DropMaterializedView;
import io.trino.sql.tree.DropNotNullConstraint;
import io.trino.sql.tree.DropRole;
import io.trino.sql.tree.DropSchema;
import io.trino.sql.tree.DropTable;
import io.trino.sql.tree.DropView;
import io.trino.sql.tree.FastForwardBranch;
import io.trino.sql.tree.Grant;
import io.trino.sql.tree.GrantRoles;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.LongLiteral;
import io.trino.sql.tree.Merge;
import io.trino.sql.tree.Prepare;
import io.trino.sql.tree.Property;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.RefreshMaterializedView;
import io.trino.sql.tree.RefreshView;
import io.trino.sql.tree.RenameColumn;
import io.trino.sql.tree.RenameMaterializedView;
import io.trino.sql.tree.RenameTable;
import io.trino.sql.tree.RenameView;
import io.trino.sql.tree.ResetSession;
import io.trino.sql.tree.ResetSessionAuthorization;
import io.trino.sql.tree.Revoke;
import io.trino.sql.tree.RevokeRoles;
import io.trino.sql.tree.Rollback;
import io.trino.sql.tree.SetAuthorizationStatement;
import io.trino.sql.tree.SetColumnType;
import io.trino.sql.tree.SetDefaultValue;
import io.trino.sql.tree.SetPath;
import io.trino.sql.tree.SetProperties;
import io.trino.sql.tree.SetRole;
import io.trino.sql.tree.SetSession;
import io.trino.sql.tree.SetSessionAuthorization;
import io.trino.sql.tree.SetTimeZone;
import io.trino.sql.tree.ShowBranches;
import io.trino.sql.tree.ShowCatalogs;
import io.trino.sql.tree.ShowColumns;
import io.trino.sql.tree.ShowCreate;
import io.trino.sql.tree.ShowFunctions;
import io.trino.sql.tree.ShowGrants;
import io.trino.sql.tree.ShowRoleGrants;
import io.trino.sql.tree.ShowRoles;
import io.trino.sql.tree.ShowSchemas;
import io.trino.sql.tree.ShowSession;
import io.trino.sql.tree.ShowStats;
import io.trino.sql.tree.ShowTables;
import io.trino.sql.tree.StartTransaction;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.TableExecute;
import io.trino.sql.tree.TruncateTable;
import io.trino.sql.tree.Update;
import io.trino.sql.tree.Use;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads an intent from a syntax tree whose short names are in this namespace. */
record Intents(Namespace namespace) {

    Intent of(Statement statement) {
        return switch (statement) {
            case Query _ -> new Intent.Query();
            case ShowCatalogs _,
                    ShowColumns _,
                    ShowCreate _,
                    ShowFunctions _,
                    ShowGrants _,
                    ShowRoleGrants _,
                    ShowRoles _,
                    ShowSchemas _,
                    ShowSession _,
                    ShowStats _,
                    ShowTables _,
                    ShowBranches _,
                    DescribeInput _,
                    DescribeOutput _ -> new Intent.Inspect();
            case Use s ->
                new Intent.Use(Optional.of(new Namespace(
                        s.getCatalog().map(Arguments::name).orElse(namespace.catalog()),
                        Arguments.name(s.getSchema()))));
            case SetSession s
            when s.getName().getSuffix().equals(TrinoDialect.PARTITION_LIMIT)
                    && s.getValue() instanceof LongLiteral limit ->
                new Intent.LimitPartitions(OptionalLong.of(limit.getParsedValue()));
            case ResetSession s
            when s.getName().getSuffix().equals(TrinoDialect.PARTITION_LIMIT) ->
                new Intent.LimitPartitions(OptionalLong.empty());
            case Prepare _,
                    Deallocate _,
                    SetSession _,
                    ResetSession _,
                    SetTimeZone _,
                    SetPath _,
                    StartTransaction _,
                    Commit _,
                    Rollback _ -> new Intent.Setting();
            case Grant _,
                    GrantRoles _,
                    Revoke _,
                    RevokeRoles _,
                    Deny _,
                    CreateRole _,
                    DropRole _,
                    SetRole _,
                    SetAuthorizationStatement _,
                    SetSessionAuthorization _,
                    ResetSessionAuthorization _ -> new Intent.Permissions();
            case CreateSchema s -> new Intent.CreateSchema(schema(s.getSchemaName()), s.isNotExists());
            case DropSchema s when !s.isCascade() -> new Intent.DropSchema(schema(s.getSchemaName()));
            case CreateTable s -> create(s.getName(), /* filled= */ false, s.getProperties());
            case CreateTableAsSelect s -> create(s.getName(), s.isWithData(), s.getProperties());
            case Insert s -> new Intent.Write(table(s.getTarget()), WriteMode.APPEND);
            case Update s ->
                new Intent.Write(
                        table(s.getTable().getName()),
                        s.getWhere().isPresent() ? WriteMode.ROW_LEVEL : WriteMode.UPDATE_ALL);
            case Merge s -> new Intent.Write(table(s.getTargetTable().getName()), WriteMode.ROW_LEVEL);
            case Delete s ->
                new Intent.Write(
                        table(s.getTable().getName()),
                        s.getWhere().isPresent() ? WriteMode.ROW_LEVEL : WriteMode.TRUNCATE);
            case TruncateTable s -> new Intent.Write(table(s.getTableName()), WriteMode.TRUNCATE);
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
            when s.getType() == SetProperties.Type.TABLE -> new Intent.Configure(table(s.getName()));
            case SetProperties s -> new Intent.MaintainView(table(s.getName()), true);
            case Comment s ->
                switch (s.getType()) {
                    case TABLE -> new Intent.Annotate(table(s.getName()));
                    case COLUMN ->
                        new Intent.Annotate(table(s.getName().getPrefix().orElse(s.getName())));
                    case VIEW -> new Intent.MaintainView(table(s.getName()), false);
                };
            case Analyze s -> new Intent.Annotate(table(s.getTableName()));
            case CreateBranch s -> new Intent.ChangeRef(table(s.getTableName()));
            case DropBranch s -> new Intent.ChangeRef(table(s.getTableName()));
            case FastForwardBranch s -> new Intent.ChangeRef(table(s.getTableName()));
            case TableExecute s -> procedure(s, table(s.getTable().getName()));
            case CreateView s -> new Intent.DefineView(table(s.getName()), standardForm(s.getQuery()), false, false);
            case CreateMaterializedView s ->
                new Intent.DefineView(table(s.getName()), standardForm(s.getQuery()), true, s.isNotExists());
            case RenameView s -> new Intent.RenameView(table(s.getSource()), table(s.getTarget()), false);
            case RenameMaterializedView s -> new Intent.RenameView(table(s.getSource()), table(s.getTarget()), true);
            case DropView s -> new Intent.DropView(table(s.getName()), false);
            case DropMaterializedView s -> new Intent.DropView(table(s.getName()), true);
            case RefreshView s -> new Intent.MaintainView(table(s.getName()), false);
            case RefreshMaterializedView s -> new Intent.MaintainView(table(s.getName()), true);
            case Call s -> call(s).orElseGet(Intent.Other::new);
            default -> new Intent.Other();
        };
    }

    private static Intent procedure(TableExecute statement, TableName table) {
        return switch (Arguments.name(statement.getProcedureName())) {
            case "optimize" -> new Intent.Compact(table, statement.getWhere().isEmpty());
            case "add_files", "add_files_from_table" -> new Intent.Import(table);
            case "optimize_manifests", "drop_extended_stats" -> new Intent.Annotate(table);
            case "expire_snapshots", "remove_orphan_files" -> new Intent.Expire(table);
            case "rollback_to_snapshot" -> new Intent.Rollback(table);
            default -> new Intent.Other();
        };
    }

    private Intent create(QualifiedName name, boolean filled, List<Property> properties) {
        return new Intent.Create(
                table(name), filled, folder(properties, "location"), folder(properties, "data_location"));
    }

    /** A location that is not a literal is given as its SQL, which is no folder that can be listed. */
    private static Optional<String> folder(List<Property> properties, String name) {
        return properties.stream()
                .filter(property -> Arguments.name(property.getName()).equals(name) && !property.isSetToDefault())
                .map(Property::getNonDefaultValue)
                .map(value -> Arguments.constant(value).orElseGet(value::toString))
                .findFirst();
    }

    private Namespace schema(QualifiedName name) {
        return new Namespace(
                name.getPrefix().map(QualifiedName::toString).orElse(namespace.catalog()), name.getSuffix());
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
                    case "rollback_to_snapshot" -> Optional.of(new Intent.Rollback(table));
                    default -> Optional.empty();
                });
    }

    private static FieldPath path(QualifiedName name) {
        return new FieldPath(Lists.transform(name.getOriginalParts(), Identifier::getValue));
    }

    private TableName table(QualifiedName name) {
        return namespace.table(name.getParts());
    }

    private String standardForm(Query query) {
        String formatted = SqlFormatter.formatSql(query);
        try {
            return ReferencedTables.inlined(formatted, Parser.parse(formatted), namespace, Map.of());
        } catch (SyntaxException nestedTooDeeply) {
            return formatted;
        }
    }
}

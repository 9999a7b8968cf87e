package dev.fieldproof.engine.spark;

import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads an intent from a syntax tree. */
record SparkIntents(SparkNames names, SparkGrammar grammar) {
    /** Stands for the forms of {@code ALTER TABLE} that Iceberg adds to Spark, none of which changes a column. */
    static final String EXTENSION = "IcebergAlterTable";

    /** The part of such a statement that creates, moves or drops a tag or a branch. */
    static final String REF_CLAUSE = "IcebergRefClause";

    Intent of(SparkNode statement) {
        Supplier<TableName> table = () -> names.table(target(statement).names());
        return switch (statement.kind()) {
            case "StatementDefault" -> new Intent.Query();
            case "Use", "UseNamespace" -> new Intent.Use(Optional.empty());
            case "RefreshTable", "SetTimeZone" -> new Intent.Setting();
            case "CreateNamespace" ->
                new Intent.CreateSchema(names.schema(target(statement).names()), statement.has("EXISTS"));
            // The guard refuses a LOCATION outside the workspace.
            case "CreateTable", "ReplaceTable" ->
                new Intent.Create(table.get(), contains(statement, "Query"), Optional.empty(), Optional.empty());
            case "DmlStatement" ->
                contains(statement, "MultiInsertQuery|InsertOverwrite(Hive)?Dir")
                        ? new Intent.Other()
                        : new Intent.Write(table.get(), mode(statement));
            case "TruncateTable" -> new Intent.Write(table.get(), Intent.WriteMode.TRUNCATE);
            case "DropTable" -> new Intent.Drop(table.get());
            case "RenameTable" -> {
                List<String> to = statement.rules().getLast().names();
                yield new Intent.Rename(
                        table.get(), table.get().namespace().table(to).map(SparkNames::fold));
            }
            case "AddTableColumns" -> all(table.get(), added(table.get(), statement));
            case "DropTableColumns" -> {
                Stream<SparkNode> columns = statement.rules().getLast().all("MultipartIdentifier");
                yield all(table.get(), columns.map(name -> new Intent.DropColumn(table.get(), path(name))));
            }
            case "RenameTableColumn" ->
                new Intent.RenameColumn(
                        table.get(),
                        path(statement.rules().get(1)),
                        statement.rules().getLast().names().getFirst());
            case "AlterTableAlterColumn" ->
                all(table.get(), statement.all("AlterColumnSpec").map(change -> altered(table.get(), change)));
            case "HiveChangeColumn" ->
                new Intent.RetypeColumn(
                        table.get(),
                        path(statement.rules().stream()
                                .filter(rule -> rule.kind().equals("MultipartIdentifier"))
                                .findFirst()
                                .orElseThrow()));
            // Spark drops every column, and adds those that are listed as new ones.
            case "HiveReplaceColumns" ->
                all(
                        table.get(),
                        Stream.concat(
                                added(table.get(), statement),
                                Stream.of(new Intent.DropColumn(table.get(), FieldPath.ROOT))));
            case "SetTableProperties", "UnsetTableProperties" -> new Intent.Configure(table.get());
            case EXTENSION ->
                contains(statement, REF_CLAUSE) ? new Intent.ChangeRef(table.get()) : new Intent.Configure(table.get());
            case "CommentTable" -> new Intent.Annotate(table.get());
            case "Call" -> called(new SparkCall(statement, grammar));
            default ->
                statement.kind().startsWith("Show") || statement.kind().startsWith("Describe")
                        ? new Intent.Inspect()
                        : new Intent.Other();
        };
    }

    private static Intent.WriteMode mode(SparkNode write) {
        if (contains(write, "InsertIntoTable")) {
            return Intent.WriteMode.APPEND;
        }
        if (contains(write, "Insert\\w+")) {
            return Intent.WriteMode.OVERWRITE;
        }
        return contains(write, "DeleteFromTable") && !contains(write, "WhereClause")
                ? Intent.WriteMode.TRUNCATE
                : Intent.WriteMode.ROW_LEVEL;
    }

    private static boolean contains(SparkNode statement, String kind) {
        return statement.all(kind).findAny().isPresent();
    }

    /** The name of the table that a statement acts on. A {@code WITH} can come before it. */
    static SparkNode target(SparkNode statement) {
        return (statement.kind().equals("DmlStatement") ? statement.rules().getLast() : statement)
                .first("IdentifierReference");
    }

    private Intent called(SparkCall call) {
        return call.table().map(names::table).map(call::intentOn).orElseGet(Intent.Other::new);
    }

    private static Stream<Intent.OnColumn> added(TableName table, SparkNode statement) {
        return statement
                .all("QualifiedColTypeWithPosition")
                .map(column -> new Intent.AddColumn(table, path(column.rules().getFirst())));
    }

    private static Intent.OnColumn altered(TableName table, SparkNode change) {
        FieldPath column = path(change.rules().getFirst());
        return change.rules().getLast().has("TYPE")
                ? new Intent.RetypeColumn(table, column)
                : new Intent.AdjustColumn(table, column);
    }

    private static Intent all(TableName table, Stream<Intent.OnColumn> changes) {
        List<Intent.OnColumn> all = changes.toList();
        return all.size() == 1 ? all.getFirst() : new Intent.ChangeColumns(table, all);
    }

    private static FieldPath path(SparkNode name) {
        return new FieldPath(name.names());
    }
}

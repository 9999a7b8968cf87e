package dev.fieldproof.model;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** All that a statement means to do, as its SQL alone tells. Each dialect has one visitor that reads it. */
public sealed interface Intent {
    /** The tables and views that the statement creates, changes or drops. */
    default Set<TableName> changed() {
        return switch (this) {
            case Rename rename -> ImmutableSet.of(rename.table(), rename.to());
            case RenameView rename -> ImmutableSet.of(rename.view(), rename.to());
            case OnTable intent -> Set.of(intent.table());
            case OnView intent -> Set.of(intent.view());
            case Query _,
                    Inspect _,
                    Use _,
                    Setting _,
                    LimitPartitions _,
                    Permissions _,
                    CreateSchema _,
                    DropSchema _,
                    OfTool _,
                    Other _ -> Set.of();
        };
    }

    /** This intent, or each of the changes that it is made of. */
    default List<? extends Intent> parts() {
        return this instanceof ChangeColumns several ? several.changes() : List.of(this);
    }

    record Query() implements Intent {}

    /** Shows a definition or a plan. */
    record Inspect() implements Intent {}

    /**
     * Changes the namespace of later statements.
     *
     * @param schema the new one, if the engine refuses a schema that does not exist
     */
    record Use(Optional<Namespace> schema) implements Intent {}

    /** Changes other state of the session: a property, a prepared statement, a transaction or a temporary view. */
    record Setting() implements Intent {}

    /**
     * Sets how many partitions one writer may hold open.
     *
     * @param limit empty for the cluster's default
     */
    record LimitPartitions(OptionalLong limit) implements Intent {}

    /** Changes who may do what. */
    record Permissions() implements Intent {}

    record CreateSchema(Namespace schema, boolean ifAbsent) implements Intent {}

    /** Drops a schema if it is empty. */
    record DropSchema(Namespace schema) implements Intent {}

    /** Stands for a step of a tool such as dbt, for which there is no SQL. */
    sealed interface OfTool extends Intent {
        TableName relation();

        /** A clause. */
        String reason();
    }

    /** Fieldproof cannot tell what the tool would send. */
    record Unreproducible(TableName relation, String reason) implements OfTool {}

    /** The tool would stop with an error. */
    record Rejected(TableName relation, String reason) implements OfTool {}

    /** A statement that Fieldproof does not know. It may change anything, so the guard refuses it. */
    record Other() implements Intent {}

    /** Acts on a view, materialized or not. */
    sealed interface OnView extends Intent {
        TableName view();

        /** Whether the statement is the one for a materialized view. */
        boolean materialized();
    }

    /**
     * Creates or replaces the view.
     *
     * @param query in a standard form, with every table named in full
     * @param ifAbsent whether an existing view is left as it is
     */
    record DefineView(TableName view, String query, boolean materialized, boolean ifAbsent) implements OnView {}

    record RenameView(TableName view, TableName to, boolean materialized) implements OnView {}

    record DropView(TableName view, boolean materialized) implements OnView {}

    /** Refreshes the view, or changes its comment or its properties. */
    record MaintainView(TableName view, boolean materialized) implements OnView {}

    sealed interface OnTable extends Intent {
        TableName table();

        /** The table's name after the statement. */
        default TableName target() {
            return this instanceof Rename rename ? rename.to() : table();
        }
    }

    /** May make the engine write data files. */
    sealed interface WritesFiles extends OnTable {}

    /**
     * Creates or replaces the table.
     *
     * @param filled whether a query gives it rows
     * @param location the folder that the statement names
     * @param dataLocation the folder that it names for data files alone
     */
    record Create(TableName table, boolean filled, Optional<String> location, Optional<String> dataLocation)
            implements WritesFiles {}

    record Write(TableName table, WriteMode mode) implements WritesFiles {}

    enum WriteMode {
        APPEND,
        /** Updates, deletes or merges the rows that match a condition, which leaves delete files. */
        ROW_LEVEL,
        /** Updates every row, which leaves a delete file for every data file. */
        UPDATE_ALL,
        /** Replaces some or all partitions with the rows of a query. */
        OVERWRITE,
        /** Removes every row. */
        TRUNCATE
    }

    /**
     * Rewrites files with the same rows.
     *
     * @param wholeTable whether it is sure to rewrite every file that has deletes
     */
    record Compact(TableName table, boolean wholeTable) implements WritesFiles {}

    /** Brings in files that something else wrote. */
    record Import(TableName table) implements OnTable {}

    /** Changes a comment, statistics or the layout of manifests, which no query's result depends on. */
    record Annotate(TableName table) implements OnTable {}

    /** Changes properties, the partitioning or the sort order. */
    record Configure(TableName table) implements OnTable {}

    /** Creates, moves or drops a branch or a tag. */
    record ChangeRef(TableName table) implements OnTable {}

    /** Makes another snapshot the current one. */
    record Rollback(TableName table) implements OnTable {}

    /** Removes old snapshots, or files that no snapshot has. */
    record Expire(TableName table) implements OnTable {}

    record Rename(TableName table, TableName to) implements OnTable {}

    record Drop(TableName table) implements OnTable {}

    sealed interface OnColumn extends OnTable {
        FieldPath column();
    }

    record AddColumn(TableName table, FieldPath column) implements OnColumn {}

    record DropColumn(TableName table, FieldPath column) implements OnColumn {}

    record RenameColumn(TableName table, FieldPath column, String to) implements OnColumn {}

    record RetypeColumn(TableName table, FieldPath column) implements OnColumn {}

    /** Changes a column's default or its place, or lets it be NULL. */
    record AdjustColumn(TableName table, FieldPath column) implements OnColumn {}

    /** Makes several changes in one commit. */
    record ChangeColumns(TableName table, List<OnColumn> changes) implements OnColumn {
        @Override
        public FieldPath column() {
            return changes.getFirst().column();
        }
    }
}

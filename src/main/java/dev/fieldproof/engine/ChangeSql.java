package dev.fieldproof.engine;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Optional;

/** Writes the statements of a piece of advice, as a person would. Their columns are all at the top of a table. */
public interface ChangeSql {
    /** In quotes. */
    String identifier(String name);

    /** @param like gives the type */
    String addColumn(TableName table, String name, Field like, Optional<String> comment);

    /** Copies a column into another of its type, in the rows where the other is NULL. */
    String fill(TableName table, String from, String to);

    /** A query that fails if a row has a value in {@code from} that {@code to} lacks. */
    String requireFilled(TableName table, String from, String to);

    String dropColumn(TableName table, String column);

    String comment(TableName table, String column, String text);

    /** Statements that write every row again, and leave no old file live. */
    List<String> rewrite(TableName table, String anyColumn);

    /** Leaves no delete file live. */
    String compact(TableName table);

    String copyTable(TableName table, TableName to);

    String alias(TableName view, TableName table);
}

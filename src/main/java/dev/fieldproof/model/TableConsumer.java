package dev.fieldproof.model;

import java.util.List;

/** A consumer of a table: one of the four kinds that every table has, or a reader by its name. */
public record TableConsumer(String name) {
    /** Engines that read through Iceberg's metadata. */
    public static final TableConsumer BY_ID = new TableConsumer("by_id");
    /** Queries, inserts and views written before the change. */
    public static final TableConsumer SQL = new TableConsumer("sql");
    /** Scripts that find columns by name in the data files. */
    public static final TableConsumer BY_NAME = new TableConsumer("by_name");
    /** Scripts that take the n-th column of each file. */
    public static final TableConsumer BY_POSITION = new TableConsumer("by_position");

    public static final List<TableConsumer> SCRIPTS = List.of(BY_NAME, BY_POSITION);
    public static final List<TableConsumer> STANDARD = List.of(BY_ID, SQL, BY_NAME, BY_POSITION);
}

package dev.fieldproof.model;

/** A consumer of a table. */
public enum TableConsumer {
    /** Engines that read through Iceberg's metadata. */
    BY_ID,
    /** Queries, inserts and views written before the change. */
    SQL,
    /** Scripts that find columns by name in the Parquet files. */
    BY_NAME,
    /** Scripts that take the n-th column of each file. */
    BY_POSITION
}

/** Reads Iceberg metadata, Parquet footers and rows from S3 or a disk, with no help from Trino. */
@NullMarked
package dev.fieldproof.storage;

import org.jspecify.annotations.NullMarked;

/** A JDBC session on Trino, with exact values and named errors. */
@NullMarked
package dev.fieldproof.trino;

import org.jspecify.annotations.NullMarked;

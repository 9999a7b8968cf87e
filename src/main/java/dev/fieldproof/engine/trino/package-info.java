/** Trino: its JDBC session, its SQL, its catalog and its habits. */
@NullMarked
package dev.fieldproof.engine.trino;

import org.jspecify.annotations.NullMarked;

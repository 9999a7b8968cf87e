/** Starts or finds a Trino and an object store, and describes them as one endpoint. */
@NullMarked
package dev.fieldproof.stack;

import org.jspecify.annotations.NullMarked;

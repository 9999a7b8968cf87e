/** Chooses the Trino to talk to, from flags, variables and {@code fieldproof.yaml}, in that order. */
@NullMarked
package dev.fieldproof.target;

import org.jspecify.annotations.NullMarked;

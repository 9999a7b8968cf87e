/** Generates schema changes, runs them as scenarios, and shrinks those that Trino gets wrong. */
@NullMarked
package dev.fieldproof.command.explore;

import org.jspecify.annotations.NullMarked;

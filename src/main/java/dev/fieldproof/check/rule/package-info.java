/** The audit's rules: pure functions of a table's metadata and a summary of its live files. */
@NullMarked
package dev.fieldproof.check.rule;

import org.jspecify.annotations.NullMarked;

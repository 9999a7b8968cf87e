/** The audit's rules: pure functions of a table's metadata and a survey of its live files. */
@NullMarked
package dev.fieldproof.verify.rule;

import org.jspecify.annotations.NullMarked;

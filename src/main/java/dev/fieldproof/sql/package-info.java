/** Splits SQL into statements, tells what each means to do, and guards what lies outside a scenario. */
@NullMarked
package dev.fieldproof.sql;

import org.jspecify.annotations.NullMarked;

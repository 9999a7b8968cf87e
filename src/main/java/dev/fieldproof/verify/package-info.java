/** Checks and consumer verdicts, as pure functions of statements, results and observations. */
@NullMarked
package dev.fieldproof.verify;

import org.jspecify.annotations.NullMarked;

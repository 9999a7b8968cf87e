/** Whom a change hurts, and why. No I/O. */
@NullMarked
package dev.fieldproof.impact;

import org.jspecify.annotations.NullMarked;

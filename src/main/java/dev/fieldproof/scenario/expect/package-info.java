/** Judges what a step's {@code expect} claims. No I/O. */
@NullMarked
package dev.fieldproof.scenario.expect;

import org.jspecify.annotations.NullMarked;

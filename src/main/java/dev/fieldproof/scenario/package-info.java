/** Scenario files as an immutable model in which everything knows its place. */
@NullMarked
package dev.fieldproof.scenario;

import org.jspecify.annotations.NullMarked;

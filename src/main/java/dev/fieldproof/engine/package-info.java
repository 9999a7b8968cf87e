/** What the core asks of an engine and of its SQL dialect. */
@NullMarked
package dev.fieldproof.engine;

import org.jspecify.annotations.NullMarked;

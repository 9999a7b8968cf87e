/** What every other package shares: the kinds of error, progress, and the description of a connection. */
@NullMarked
package dev.fieldproof.base;

import org.jspecify.annotations.NullMarked;

/** Runs scenarios, each in a workspace of its own, and many side by side. */
@NullMarked
package dev.fieldproof.command.run;

import org.jspecify.annotations.NullMarked;

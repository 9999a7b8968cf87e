/** Tries a migration on a local copy of a table, and says which consumers it hurts. */
@NullMarked
package dev.fieldproof.command.rehearse;

import org.jspecify.annotations.NullMarked;

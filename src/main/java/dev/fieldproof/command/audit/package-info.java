/** Holds existing tables' files against their metadata. It only reads. */
@NullMarked
package dev.fieldproof.command.audit;

import org.jspecify.annotations.NullMarked;

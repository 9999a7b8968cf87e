/** Holds existing tables' files against their metadata. It only reads. */
@NullMarked
package dev.fieldproof.audit;

import org.jspecify.annotations.NullMarked;

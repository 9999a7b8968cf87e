/** A scratch schema's life, and the one pipeline that every statement goes through. */
@NullMarked
package dev.fieldproof.workspace;

import org.jspecify.annotations.NullMarked;

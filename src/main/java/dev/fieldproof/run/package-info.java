/** One scenario's life, from a fresh schema to its clean-up, and many of them side by side. */
@NullMarked
package dev.fieldproof.run;

import org.jspecify.annotations.NullMarked;

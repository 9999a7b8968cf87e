/** The command line: a thin front door to the other packages. */
@NullMarked
package dev.fieldproof.cli;

import org.jspecify.annotations.NullMarked;

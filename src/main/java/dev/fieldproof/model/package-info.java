/** Plain facts: tables, files, values, statements and scans. No I/O. */
@NullMarked
package dev.fieldproof.model;

import org.jspecify.annotations.NullMarked;

/** Works out a table's rows from its files, by the Iceberg spec alone. No I/O. */
@NullMarked
package dev.fieldproof.oracle;

import org.jspecify.annotations.NullMarked;

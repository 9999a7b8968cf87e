/** Plain facts about a table: its metadata, its files, their footers and their values. No I/O. */
@NullMarked
package dev.fieldproof.table;

import org.jspecify.annotations.NullMarked;

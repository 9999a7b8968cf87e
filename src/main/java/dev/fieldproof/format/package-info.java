/** What a data file holds, by its format. It is handed bytes, and knows no store. */
@NullMarked
package dev.fieldproof.format;

import org.jspecify.annotations.NullMarked;

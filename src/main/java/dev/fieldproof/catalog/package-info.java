/** Lists tables, and gives each one's metadata file. It never writes. */
@NullMarked
package dev.fieldproof.catalog;

import org.jspecify.annotations.NullMarked;

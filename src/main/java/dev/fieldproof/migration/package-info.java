/** Users' files of SQL statements. */
@NullMarked
package dev.fieldproof.migration;

import org.jspecify.annotations.NullMarked;

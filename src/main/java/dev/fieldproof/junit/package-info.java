/** Fieldproof's one public Java API: scenarios as JUnit tests. */
@NullMarked
package dev.fieldproof.junit;

import org.jspecify.annotations.NullMarked;

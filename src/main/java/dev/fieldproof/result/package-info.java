/** What a run found, as plain records that hold no secret. Reports render these and nothing else. */
@NullMarked
package dev.fieldproof.result;

import org.jspecify.annotations.NullMarked;

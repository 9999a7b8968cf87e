package dev.fieldproof.rehearse;

import dev.fieldproof.table.Field;
import java.util.Optional;

/** Something that Trino was seen to get wrong or to refuse on the copy, and the field to blame. */
record Failure(Optional<Field> field, String message) {}

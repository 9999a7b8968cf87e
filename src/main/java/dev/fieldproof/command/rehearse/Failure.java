package dev.fieldproof.command.rehearse;

import dev.fieldproof.model.Field;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Something that Trino was seen to get wrong or to refuse on the copy, and the field to blame. */
public record Failure(Optional<Field> field, String message, Optional<String> query) {
    public Failure(Optional<Field> field, String message) {
        this(field, message, Optional.empty());
    }

    Failure map(UnaryOperator<String> text) {
        return new Failure(field, text.apply(message), query.map(text));
    }
}

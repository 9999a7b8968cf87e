package dev.fieldproof.impact;

import dev.fieldproof.model.Field;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.Optional;

/**
 * One reason for a consumer's verdict.
 *
 * @param field as it is after the change, or as it was if it is gone
 */
public record Impact(TableName table, TableConsumer consumer, Optional<Field> field, Verdict verdict, Cause cause) {
    public String message() {
        return ImpactText.of(this);
    }

    public Optional<String> column() {
        return field.map(found -> found.path().toString());
    }
}

package dev.fieldproof.impact;

import com.google.common.collect.Lists;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * One reason for a consumer's verdict.
 *
 * @param field as it is after the change, or as it was if it is gone
 */
public record Impact(
        TableName table,
        TableConsumer consumer,
        Optional<Field> field,
        Verdict verdict,
        Cause cause,
        Optional<QueryName> query) {
    public Impact(TableName table, TableConsumer consumer, Optional<Field> field, Verdict verdict, Cause cause) {
        this(table, consumer, field, verdict, cause, Optional.empty());
    }

    /** The same harm to another consumer. */
    public Impact on(TableConsumer other) {
        return new Impact(table, other, field, verdict, cause, query);
    }

    public String message() {
        return ImpactText.of(this);
    }

    public Optional<String> column() {
        return field.map(found -> found.path().toString());
    }

    /**
     * The message with every field called by a name, for those who do not think in ids.
     *
     * @param nameOf the words for the field that has an id
     */
    public String message(IntFunction<String> nameOf, Disclosure disclosure) {
        return ImpactText.byName(this, nameOf, disclosure);
    }

    /** A difference in the table itself, which was seen in full. */
    public static Impact of(TableName table, TableConsumer consumer, Optional<Field> field, Difference difference) {
        return new Impact(
                table, consumer, field, difference.verdict(), new Cause.Differs(table.table(), difference, false));
    }

    /** SQL needs the engine that stands behind {@code by_id}. */
    public static List<Impact> ofUnloadable(TableName table, Mismatch failure) {
        TableConsumer reader = failure.reader().consumer();
        return (reader.equals(TableConsumer.BY_ID) ? Stream.of(reader, TableConsumer.SQL) : Stream.of(reader))
                .map(consumer ->
                        new Impact(table, consumer, Optional.empty(), Verdict.BREAKS, new Cause.Unloadable(failure)))
                .toList();
    }

    /** Scripts cannot apply delete files. */
    public static List<Impact> ofFirstDeletes(TableName table) {
        return Lists.transform(
                TableConsumer.SCRIPTS,
                script -> new Impact(table, script, Optional.empty(), Verdict.WRONG_DATA, new Cause.FirstDeletes()));
    }
}

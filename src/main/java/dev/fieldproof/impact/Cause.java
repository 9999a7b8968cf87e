package dev.fieldproof.impact;

import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RunningJob;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type;
import java.util.Optional;
import java.util.OptionalInt;

/** Why a change hurts a consumer. Where a cause speaks of a field, it is that of its {@link Impact}. */
public sealed interface Cause {
    /** What a change of one field does to SQL that was written before it. */
    enum InSql implements Cause {
        NAME_GONE,
        /** The name is a new field's, which lacks the old one's values. */
        RECREATED,
        MUST_BE_GIVEN,
        NO_LONGER_NULLABLE,
        EXTRA_COLUMN,
        MOVED
    }

    /** The name is that of another field that the table already had. */
    record NameTaken(Field by) implements Cause {}

    record Retyped(Type to) implements Cause {}

    record TableRenamed(TableName to) implements Cause {}

    record QueryFails(String title, Outcome.Refused error) implements Cause {}

    /** Files from before the change, or those that are written after it. */
    enum Age {
        OLD,
        NEW
    }

    /** A script finds no column for the field. */
    record NoColumn(Age files) implements Cause {}

    /** A script finds none in old files, which hold the field under another name or in another place. */
    record ColumnElsewhere(Column column) implements Cause {}

    /** In new files, a script finds a new field under the old one's name. */
    record ColumnRecreated() implements Cause {}

    record OtherColumn(Age files, Column column) implements Cause {}

    record OtherType(Age files, Type type) implements Cause {}

    /** In files without ids, the name mapping leads to another field's values, or to none. */
    record Mismapped(OptionalInt fieldId) implements Cause {}

    record Misread(Mismatch mismatch, Optional<KnownDefect> defect) implements Cause {}

    record Unloadable(Mismatch mismatch) implements Cause {}

    /** The table has delete files for the first time. */
    record FirstDeletes() implements Cause {}

    /** Files come in a format that none had. */
    record NewFormat(String format) implements Cause {}

    record Upgraded(int formatVersion) implements Cause {}

    /**
     * What a name gives was compared before and after.
     *
     * @param subject the table, view or query, as a sentence starts with it
     * @param sampled whether the rows that are counted are only some of the table's
     */
    record Differs(String subject, Difference difference, boolean sampled) implements Cause {}

    /**
     * Statements changed a table's rows.
     *
     * @param write the place of the last of them that writes; empty if none does
     * @param declaration the comment that would declare the change, if it needs one
     */
    record Written(
            String table, Difference difference, boolean sampled, Optional<String> write, Optional<String> declaration)
            implements Cause {}

    /** The files hold other values in a column that the statement does not change, because the engine wrote them back wrongly. */
    record Miswritten(Difference difference, boolean sampled) implements Cause {}

    /**
     * A count is not what a comment declares.
     *
     * @param declared the comment's words, such as {@code removed 90..110}
     * @param declaration the comment that would be right
     */
    record NotAsDeclared(String write, String declared, long count, long rows, String declaration) implements Cause {}

    /**
     * A query that must give no rows gives some.
     *
     * @param before how many it gives without the change, if it is a test that is deployed already
     */
    record NotEmpty(String title, long rows, long before) implements Cause {}

    /**
     * A relation is not as it was at the start, after all that undoes the migration.
     *
     * @param undo the place of the undo; empty if there is none
     */
    record NotUndone(Optional<String> undo, Difference difference) implements Cause {}

    /** @param undo the place of the statement that fails */
    record UndoFails(String undo, String error) implements Cause {}

    /** Snapshots that no tag or branch names are gone. */
    record SnapshotsGone(long count) implements Cause {}

    /** @param difference between the rows that the job writes and those that are read back; empty if it cannot commit */
    record JobHurt(Optional<RunningJob> job, Optional<Difference> difference) implements Cause {}

    /** What an engine was asked to do with test rows. */
    enum Activity {
        APPEND,
        UPSERT,
        APPEND_IN_NEW_SCHEMA,
        UPSERT_IN_NEW_SCHEMA,
        SINK,
        STREAM
    }

    /** A writer or a stream is hurt. */
    sealed interface OfWorkload extends Cause {
        Activity activity();
    }

    record WorkloadFails(Activity activity, Outcome.Refused error, Optional<KnownDefect> defect)
            implements OfWorkload {}

    /** @param difference between the rows that were written and those that were read back or delivered */
    record WorkloadDiffers(Activity activity, Difference difference) implements OfWorkload {}

    record NoEvidence(Gap gap) implements Cause {}
}

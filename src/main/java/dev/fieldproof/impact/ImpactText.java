package dev.fieldproof.impact;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.KnownDefect;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.RunningJob;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Puts an impact's cause into words. */
final class ImpactText {
    private ImpactText() {}

    static String of(Impact impact) {
        Supplier<Field> field = impact.field()::orElseThrow;
        Supplier<FieldPath> path = () -> field.get().path();
        Supplier<String> place = () -> place(impact.consumer(), field.get());
        return switch (impact.cause()) {
            case Cause.InSql.NAME_GONE -> "SQL that names " + path.get() + " fails";
            case Cause.InSql.RECREATED -> path.get() + " is a new field, without the values that the old one had";
            case Cause.InSql.MUST_BE_GIVEN -> "an INSERT that leaves out the required " + path.get() + " fails";
            case Cause.InSql.NO_LONGER_NULLABLE -> "an INSERT that gives NULL for " + path.get() + " fails";
            case Cause.InSql.EXTRA_COLUMN ->
                "SELECT * now also returns " + path.get() + ", and an INSERT with no column list needs a value for it";
            case Cause.InSql.MOVED ->
                "SELECT * and an INSERT with no column list find " + path.get() + " in another place";
            case Cause.NameTaken(Field by) ->
                "SQL that names " + path.get() + " gets field " + by.id() + " in place of field "
                        + field.get().id();
            case Cause.Retyped(Type to) ->
                path.get() + " is " + to + " now, not " + field.get().type();
            case Cause.TableRenamed(TableName to) -> "SQL that names the table fails: it is renamed to " + to.table();
            case Cause.QueryFails(String title, Outcome.Refused error) ->
                title + " fails: " + Disclosure.SHOWN.describe(error);
            case Cause.NoColumn(Cause.Age files) ->
                Words.key(files) + " files have no " + place.get()
                        + (files == Cause.Age.OLD
                                        && !field.get().initialDefault().isNull()
                                ? ", where the table shows its default"
                                : "");
            case Cause.ColumnElsewhere(Column column) ->
                "old files have no " + place.get() + "; they hold field "
                        + field.get().id() + " as " + column.name();
            case Cause.ColumnRecreated _ -> "in new files, " + place.get() + " is a new field";
            case Cause.OtherColumn(Cause.Age files, Column column) ->
                "in " + Words.key(files) + " files, " + place.get() + " is "
                        + (column.id().isPresent() ? "field " + column.id().getAsInt() : column.name()) + ", not field "
                        + field.get().id();
            case Cause.OtherType(Cause.Age files, Type type) ->
                "in " + Words.key(files) + " files, " + place.get() + " is " + type + ", not "
                        + field.get().type();
            case Cause.Mismapped(OptionalInt id) ->
                "in files without ids, the name mapping "
                        + (id.isPresent()
                                ? "gives " + path.get() + " the values of field " + id.getAsInt()
                                : "no longer leads to " + path.get());
            case Cause.FirstDeletes _ ->
                "the table has delete files now, so the data files hold rows that it no longer has";
            case Cause.NewFormat(String format) -> "new files are " + format + ", which no file was before";
            case Cause.Upgraded(int version) ->
                "the format version is " + version + " now: older engines cannot follow, and there is no way back";
            case Cause.Differs(String subject, Difference difference, boolean sampled) ->
                subject + " " + difference.describe() + (sampled ? " (in the sample)" : "");
            case Cause.Written written ->
                written.table() + " " + written.difference().describe() + (written.sampled() ? " (in the sample)" : "")
                        + (impact.verdict().isHarm() ? ", which no comment declares" : "");
            case Cause.Miswritten(Difference difference, boolean sampled) ->
                impact.table().table() + " " + difference.describe() + (sampled ? " (in the sample)" : "")
                        + ", although the statement does not change that column";
            case Cause.NotAsDeclared wrong ->
                "the comment at " + wrong.write() + " expects " + wrong.declared() + ", but the count is "
                        + Words.part(wrong.count(), wrong.rows(), "row");
            case Cause.NotEmpty(String title, long rows, long before) ->
                title + " must give no rows, and gives " + Words.count(rows, "row")
                        + (before > 0 ? ". Without this change, it gives " + Words.count(before, "row") : "");
            case Cause.NotUndone(Optional<String> undo, Difference difference) ->
                undo.map(at -> "this statement cannot be undone: after the undo at " + at + ", ")
                                .orElse("this statement has no undo, so in the end ")
                        + impact.table().table() + " " + difference.describe();
            case Cause.UndoFails(String undo, String error) ->
                "this statement cannot be undone: the undo at " + undo + " fails with " + error;
            case Cause.SnapshotsGone(long count) ->
                impact.table().table() + " loses " + Words.count(count, "snapshot")
                        + ", which time travel can no longer read";
            case Cause.JobHurt(Optional<RunningJob> job, Optional<Difference> difference) ->
                job.map(known -> known.describe() + ",").orElse("a job that is running")
                        + difference
                                .map(found ->
                                        " keeps writing files in the old schema. When it is read back, a test file of that kind "
                                                + found.describe())
                                .orElse(
                                        " cannot commit any more, because the table that it loaded was dropped or renamed");
            case Cause.WorkloadFails fails -> fails(fails, Disclosure.SHOWN);
            case Cause.WorkloadDiffers(Cause.Activity activity, Difference difference) ->
                subject(activity) + " raises no error, but "
                        + (difference instanceof Difference.ColumnGone
                                ? "delivers NULL for " + path.get() + ", which is gone"
                                : (activity == Cause.Activity.STREAM
                                                ? "the test batch that it delivers "
                                                : "its test batch, when read back, ")
                                        + difference.describe());
            case Cause.NoEvidence(Gap gap) -> gap.describe();
            case Cause.Misread misread -> misread.mismatch().summary();
            case Cause.Unloadable(Mismatch mismatch) -> unloadable(mismatch, Disclosure.SHOWN);
        };
    }

    static String byName(Impact impact, IntFunction<String> nameOf, Disclosure disclosure) {
        Supplier<FieldPath> path = () -> impact.field().orElseThrow().path();
        Supplier<String> place = () -> place(impact.consumer(), impact.field().orElseThrow());
        return switch (impact.cause()) {
            case Cause.NameTaken(Field by) ->
                "SQL that names " + path.get() + " gets the values of " + nameOf.apply(by.id());
            case Cause.ColumnElsewhere(Column column) ->
                "old files have no " + place.get() + "; they hold its values as " + column.name();
            case Cause.OtherColumn(Cause.Age files, Column column) ->
                "a script that reads " + place.get() + " from " + (files == Cause.Age.OLD ? "older" : "new")
                        + " files gets the values of "
                        + (column.id().isPresent() ? nameOf.apply(column.id().getAsInt()) : column.name());
            case Cause.Mismapped(OptionalInt id)
            when id.isPresent() ->
                "in files without ids, the name mapping gives " + path.get() + " the values of "
                        + nameOf.apply(id.getAsInt());
            case Cause.Misread(Mismatch mismatch, var _) ->
                (mismatch.travels() ? "with time travel, " : "") + byName(mismatch, disclosure);
            case Cause.Unloadable(Mismatch mismatch) -> unloadable(mismatch, disclosure);
            case Cause.QueryFails(String title, Outcome.Refused error) ->
                title + " fails: " + disclosure.describe(error);
            case Cause.WorkloadFails fails -> fails(fails, disclosure);
            case Cause.NoEvidence(Gap gap) -> gap.detail();
            default -> of(impact);
        };
    }

    private static String fails(Cause.WorkloadFails fails, Disclosure disclosure) {
        return subject(fails.activity()) + " fails: " + disclosure.describe(fails.error())
                + fails.defect()
                        .map(KnownDefect::advice)
                        .map(". This is a "::concat)
                        .orElse("");
    }

    private static String subject(Cause.Activity activity) {
        return switch (activity) {
            case APPEND -> "an append in the old schema";
            case UPSERT -> "an upsert in the old schema";
            case APPEND_IN_NEW_SCHEMA -> "an append in the new schema";
            case UPSERT_IN_NEW_SCHEMA -> "an upsert in the new schema";
            case SINK -> "a streaming write that started before the change";
            case STREAM -> "a streaming read that started before the change";
        };
    }

    static String byName(Mismatch mismatch, Disclosure disclosure) {
        String summary = mismatch.summary(disclosure);
        return mismatch.field()
                .map(field -> summary.replace(
                        "field " + field.id() + " (" + field.path() + ")",
                        field.path().toString()))
                .orElse(summary);
    }

    private static String unloadable(Mismatch mismatch, Disclosure disclosure) {
        return "the statement succeeds, and then " + mismatch.reader().title() + " cannot load the table"
                + mismatch.error()
                        .map(error -> ": " + disclosure.describe(error))
                        .orElse("");
    }

    /** Where a script looks for a field. */
    private static String place(TableConsumer script, Field field) {
        if (script.equals(TableConsumer.BY_NAME)) {
            return field.path().toString();
        }
        return "column " + field.position()
                + (field.path().names().size() > 1 ? " of " + field.path().parent() : "");
    }
}

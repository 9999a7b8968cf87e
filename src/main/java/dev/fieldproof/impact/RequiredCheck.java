package dev.fieldproof.impact;

import com.google.common.collect.Lists;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;

/** Something that must be checked before a consumer can be called safe. */
public sealed interface RequiredCheck {
    /** The table or view whose verdicts are unknown without it. */
    TableName table();

    /** A statement ran, and its table was observed afterwards. */
    record Applied(TableName table, int statement) implements RequiredCheck {}

    /** A write or a query succeeds on all of the source's rows, and on a cluster of any size. */
    record OnAllRows(TableName table, int statement) implements RequiredCheck {}

    /** The rows that a statement changes or removes are counted, and compared with its comments. */
    record Declared(TableName table, int statement) implements RequiredCheck {}

    /** Everyone keeps the access that they need. No copy can show that. */
    record Permissions(TableName table, int statement) implements RequiredCheck {}

    /**
     * All that a tool does to a relation is rehearsed.
     *
     * @param obstacle what is not, as a clause
     */
    record Reproduced(TableName table, String obstacle) implements RequiredCheck {}

    /** The undo is run, and what the statement changed is compared with the start. */
    record Undone(TableName table, int statement) implements RequiredCheck {}

    /** The table's name and schema are compared. */
    record Definition(TableName table) implements RequiredCheck {}

    /** The columns of every data file are compared with the schema. */
    record Files(TableName table) implements RequiredCheck {}

    /** A reader returns the rows that the files hold. */
    record Reads(TableName table, TableConsumer reader) implements RequiredCheck {}

    /** The rows are compared before and after. */
    record Values(TableName table) implements RequiredCheck {}

    /** The table's tags, branches and snapshots are compared. */
    record History(TableName table) implements RequiredCheck {}

    /** A file in the old schema is committed afterwards, and read back. */
    record LateCommit(TableName table) implements RequiredCheck {}

    /** An engine writes to the table, or streams from it, across the change. */
    record Works(TableName table, TableConsumer workload) implements RequiredCheck {}

    /** All views that read the changed tables are known. */
    record ViewList(TableName table) implements RequiredCheck {}

    /**
     * A view or a query is tried before and after.
     *
     * @param title how a sentence about it starts
     */
    record Query(TableName table, String title, QueryName name) implements RequiredCheck {}

    /** Those that every changed table needs. */
    static List<RequiredCheck> ofTable(TableName table, List<TableConsumer> consumers) {
        List<RequiredCheck> checks = Lists.newArrayList(new Definition(table), new Files(table));
        TableConsumer.readers(consumers).forEach(reader -> checks.add(new Reads(table, reader)));
        consumers.stream()
                .filter(TableConsumer.Workload.class::isInstance)
                .forEach(workload -> checks.add(new Works(table, workload)));
        return checks;
    }

    default boolean concerns(TableConsumer consumer) {
        return switch (this) {
            case Applied _, Reproduced _ -> true;
            case Undone _ -> consumer.equals(TableConsumer.UNDO);
            case Files _ -> TableConsumer.SCRIPTS.contains(consumer);
            case Reads reads -> reads.reader().equals(consumer);
            case Works works -> works.workload().equals(consumer);
            case History _ -> consumer.equals(TableConsumer.HISTORY);
            case LateCommit _ -> consumer.equals(TableConsumer.RUNNING_WRITER);
            case OnAllRows _, Declared _, Permissions _, Definition _, Values _, ViewList _, Query _ ->
                consumer.equals(TableConsumer.SQL);
        };
    }

    /** What the output says if there is no record of it. */
    default Gap whenMissing() {
        return switch (this) {
            case Applied _ ->
                new Gap(Gap.Kind.NOT_REHEARSED, "not every statement on " + table().table() + " was tried");
            case Permissions check ->
                new Gap(
                        Gap.Kind.PERMISSIONS,
                        "statement " + check.statement() + " changes permissions, and the copy has none");
            case OnAllRows check ->
                new Gap(Gap.Kind.NOT_REHEARSED, "statement " + check.statement() + " was not tried");
            case Declared check ->
                new Gap(
                        Gap.Kind.DECLARATION_UNUSED,
                        "the declaration above statement " + check.statement()
                                + " was not checked, because the statement writes no rows that end up in an existing table");
            case Reproduced check -> new Gap(Gap.Kind.NOT_REPRODUCED, check.obstacle());
            case Undone _ -> new Gap(Gap.Kind.NOT_REHEARSED, "the undo was not tried");
            case Reads _ -> new Gap(Gap.Kind.CROSS_CHECK_OFF, "no rows were compared");
            case Works works ->
                new Gap(Gap.Kind.CROSS_CHECK_OFF, works.workload().name() + " was not tried");
            case Query query -> new Gap(Gap.Kind.VIEW_NOT_TRIED, query.title() + " was not tried");
            case ViewList _ -> new Gap(Gap.Kind.VIEW_NOT_TRIED, "the views were not listed");
            case Definition _, Files _, Values _, History _, LateCommit _ ->
                new Gap(Gap.Kind.NOT_OBSERVED, "the table was not observed before and after");
        };
    }
}

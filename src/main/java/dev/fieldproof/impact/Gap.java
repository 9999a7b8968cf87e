package dev.fieldproof.impact;

/**
 * Evidence that is missing, so that a verdict is unknown unless harm was seen elsewhere.
 *
 * @param detail what was missing, as a clause
 */
public record Gap(Kind kind, String detail) {
    /** How to close a gap. */
    public enum Kind {
        REFUSED("fix the statement and try again"),
        NOT_REHEARSED("check that statement by hand, because it may lose data, and rehearse the rest"),
        PERMISSIONS("check by hand who may read and write afterwards"),
        NOT_REPRODUCED("check that part by hand, and accept sql:MODEL.unchecked"),
        NO_NEW_ROWS("rehearse when its sources have new rows, or declare the change, or accept sql:MODEL.unchecked"),
        UNDO_NOT_REHEARSED("check the undo by hand"),
        NOT_OBSERVED("repair the table and try again; \"fieldproof audit\" says what is wrong with it"),

        DECLARATION_UNUSED("remove the declaration if that is intended"),
        TOO_MANY_PARTITIONS(
                "write in batches, or raise the catalog's iceberg.max-partitions-per-writer, which the session property max_partitions_per_writer cannot exceed"),
        LOCATION_NOT_LISTED("check by hand that it is empty"),
        CROSS_CHECK_OFF("turn the cross-check on"),
        NOT_COMPARED("rehearse on a copy of the table whose files Fieldproof and the reader can all read"),
        FAILS_ALREADY("make the table readable first"),
        SAMPLE_LOST("rehearse the later statements by themselves, once the earlier ones have run"),
        FILES_UNREAD("restore the files that cannot be opened, or rehearse on an unencrypted copy of the table"),
        WRITE_NOT_TRIED("try it in a scenario, on rows that it matches"),

        NEEDS_ALL_ROWS("rehearse on all of the real rows, with a higher --copy-rows and without --no-data"),
        WRITE_ON_SAMPLE("add --scan-source, or raise --copy-rows"),
        SOURCE_NOT_SCANNED("raise --copy-rows, so that it is tried on every row"),
        VALUES_GENERATED("rehearse without --no-data"),
        VALUES_NOT_COMPARED("compare them with a --query that counts or sums"),
        MAY_BE_MISWRITTEN(
                "see docs/defects.md on timestamps in ORC and on infinity in a partition column, or raise --copy-rows to try every row"),
        ROWS_AT_RANDOM("choose the rows by a rule that always gives the same ones, such as a hash of their key"),
        ROWS_BY_FILE("choose the rows by the values of their columns, or count them by hand"),
        TWO_CAUSES("put the write in a statement of its own, or check the result by hand and accept it"),
        QUERY_FAILS_ALREADY("fix it, or leave it out"),
        QUERY_TIMED_OUT("make the query read less, or in a scenario raise the step's timeout"),
        QUERY_NOT_ALLOWED("ask for permission to run it"),
        VIEW_NOT_TRIED("give a query that reads the same columns with --query"),
        VIEW_IS_CAST(
                "check by hand what reads the view, and accept sql:VIEW. With that CAST in the view's query, later rehearsals need no comment"),
        VIEW_NOT_DESCRIBED("try again, or repair the view if it fails on the source too"),
        REF_NOT_COPIED("give a query on it with --query, so that it is copied"),
        WORKLOAD_FAILS_ALREADY("leave this engine out, if it does not use this table"),
        WORKLOAD_NOT_TRIED("try again, or check this engine by hand"),
        BATCH_NOT_TRIED("stop the job before the migration, and start it again afterwards");

        private final String remedy;

        Kind(String remedy) {
            this.remedy = remedy;
        }
    }

    public static final Gap REFUSAL =
            new Gap(Kind.REFUSED, "a statement was refused, so nothing shows what it would do");

    public static final Gap UNLOADABLE = new Gap(Kind.NOT_OBSERVED, "the table cannot be loaded after the change");

    /** Whether the source can close it, if it is asked about all of its rows. */
    public boolean isOfSample() {
        return kind == Kind.WRITE_ON_SAMPLE || kind == Kind.VALUES_GENERATED;
    }

    /** How to close it, as a clause. */
    public String remedy() {
        return kind.remedy;
    }

    public String describe() {
        return detail + "; " + remedy();
    }
}

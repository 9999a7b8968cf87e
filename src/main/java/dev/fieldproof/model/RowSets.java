package dev.fieldproof.model;

import java.util.List;

/** Rows before and after a change, wherever they are kept. A column is known by its index in {@link #columns}. */
public interface RowSets {
    /** @param checksums of each column, whatever the order of the rows */
    record Summary(long rows, Object checksum, List<Object> checksums) {}

    /**
     * @param unique whether no row has NULL, and both sides have {@link #fewRepeats}
     * @param shared how many rows find a row with the same value on the other side
     */
    record Overlap(boolean unique, long shared) {}

    /** A key still tells most rows apart if some were loaded twice. */
    static boolean fewRepeats(long distinct, long rows) {
        return rows - distinct <= rows / 10;
    }

    List<ColumnPair> columns();

    Summary before();

    Summary after();

    /** Of each column by itself. */
    List<Overlap> overlaps();

    /** How many different values these columns have together, in the rows from before. */
    long distinct(List<Integer> key);

    /**
     * Sets aside the rows that are equal on both sides, and groups the rest by a key. In each group, as many rows as both sides
     * have are paired, and the others count as removed or added. All of a group's pairs count as changed in a column, unless the
     * column has the same values on both sides, or only NULLs before.
     */
    RowChanges pairBy(List<Integer> key);
}

package dev.fieldproof.command.explore;

import com.google.common.base.CaseFormat;
import java.util.List;

/** One statement of a case, after the table is created. Members are named by id, and rows by number. */
sealed interface Operation {
    /** An operation that is about one member. */
    sealed interface OnMember extends Operation {
        int member();
    }

    record Insert(int id, List<Integer> rows) implements Operation {}

    /** Deletes the rows in which the member has the value of row {@code row}. */
    record Delete(int member, int row) implements OnMember {}

    /** Gives those rows another value in the member's column. */
    record Update(int member, int row) implements OnMember {}

    record Add(int parent, GeneratedField added, Position position) implements OnMember {
        @Override
        public int member() {
            return added.id();
        }
    }

    enum Position {
        LAST,
        FIRST,
        SECOND
    }

    record Drop(int member) implements OnMember {}

    record Rename(int member, String name) implements OnMember {}

    record Widen(int member, SqlType type) implements OnMember {}

    /** Turns the order of a row's fields round. */
    record Reorder(int member) implements OnMember {}

    /** Drops a column's {@code NOT NULL} or its default. */
    record Relax(int member) implements OnMember {}

    record SetDefault(int member, int row) implements OnMember {}

    record Arrange(Layout layout) implements Operation {}

    record Upgrade() implements Operation {}

    record Optimize() implements Operation {}

    record Rollback(int insert) implements Operation {}

    /** Such as {@code set default}. */
    default String kind() {
        return CaseFormat.UPPER_CAMEL
                .to(CaseFormat.LOWER_HYPHEN, getClass().getSimpleName())
                .replace('-', ' ');
    }

    default boolean changesColumn() {
        return this instanceof Add
                || this instanceof Drop
                || this instanceof Rename
                || this instanceof Widen
                || this instanceof Reorder;
    }

    default boolean writes() {
        return this instanceof Insert || this instanceof Delete || this instanceof Update || this instanceof Optimize;
    }
}

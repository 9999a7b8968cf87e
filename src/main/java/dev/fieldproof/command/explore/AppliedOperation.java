package dev.fieldproof.command.explore;

import java.util.Optional;

/** An operation that was legal, with its SQL and the table on either side of it. */
record AppliedOperation(Operation operation, String sql, GeneratedTable before, GeneratedTable after) {

    /** Empty if the operation makes no sense on this table, as when shrinking has taken its column away. */
    static Optional<AppliedOperation> of(Operation operation, GeneratedTable table) {
        return new OperationRules(operation, table).apply();
    }

    /** The id of the scenario's step that makes this insert. */
    static String stepId(int insert) {
        return "insert" + insert;
    }

    /** The member that the operation was about, as it was before if it was there. */
    Optional<FieldLocation> place() {
        return operation instanceof Operation.OnMember on
                ? before.row().find(on.member()).or(() -> after.row().find(on.member()))
                : Optional.empty();
    }
}

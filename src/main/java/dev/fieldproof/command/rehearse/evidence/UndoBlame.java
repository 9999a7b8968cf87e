package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Chooses, among the statements of one changeset or of its undo, the one to name for a difference from the start. */
final class UndoBlame {
    private UndoBlame() {}

    /** The first of those that fit best. */
    static FileStatement among(List<FileStatement> statements, TableName table, Optional<Difference> difference) {
        return Collections.max(
                statements, Comparator.comparingInt(statement -> fit(statement.parsed(), table, difference)));
    }

    private static int fit(ParsedStatement statement, TableName table, Optional<Difference> difference) {
        if (!statement.changed().contains(table)) {
            return 0;
        }
        boolean changesRows = switch (statement.intent()) {
            case Intent.Write _, Intent.Create _, Intent.Drop _, Intent.Rollback _ -> true;
            default -> false;
        };
        return switch (difference.orElse(null)) {
            case Difference.InColumn inColumn when mentions(statement, inColumn.column()) -> 3;
            case Difference.ValuesLost _,
                    Difference.ValuesChanged _,
                    Difference.ValuesShuffled _,
                    Difference.RowsAdded _,
                    Difference.RowsRemoved _,
                    Difference.AllRowsGone _ -> changesRows ? 2 : 1;
            case null, default -> 1;
        };
    }

    private static boolean mentions(ParsedStatement statement, FieldPath column) {
        return statement.columnUse().names().contains(column.names().getLast().toLowerCase(Locale.ROOT));
    }
}

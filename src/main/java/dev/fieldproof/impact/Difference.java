package dev.fieldproof.impact;

import com.google.common.collect.Maps;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.RowChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A way in which what a name gives after a change is not what it gave before.  */
public sealed interface Difference {
    /** The table or view is gone. */
    record Gone() implements Difference {}

    /** A table's name is a view's now. */
    record NowAView() implements Difference {}

    /** A view's name is a table's now. */
    record NowATable() implements Difference {}

    /** Something has a name that nothing had. */
    record LeftBehind() implements Difference {}

    /** A view has another query. */
    record Redefined() implements Difference {}

    /** A view that worked fails. */
    record Unreadable() implements Difference {}

    record DefinitionDiffers(DefinitionChange change) implements Difference {}

    /** A query travels in the history of a name that is a view's now. */
    record TravelsOnView(String view) implements Difference {}

    /** A rebuilt table has another folder. */
    record Relocated() implements Difference {}

    record AllRowsGone(long rows) implements Difference {}

    record RowsRemoved(long rows, long of) implements Difference {}

    record RowsAdded(long rows) implements Difference {}

    /** Each column has the values that it had, but in other rows. */
    record ValuesShuffled(long rows, long of) implements Difference {}

    /** A few of the rows, if values may be shown. */
    record Examples(List<String> rows) implements Difference {}

    /** A rebuilt table lacks a part of the old one's definition. */
    record DefinitionLost(DefinitionChange change) implements Difference {}

    /** The columns are the same ones, in another order. */
    record Reordered() implements Difference {}

    sealed interface InColumn extends Difference {
        FieldPath column();
    }

    record ValuesLost(FieldPath column, long rows, long of) implements InColumn {}

    record ValuesChanged(FieldPath column, long rows, long of) implements InColumn {}

    record NullsFilled(FieldPath column, long rows, long of) implements InColumn {}

    record ValuesOfOther(FieldPath column, FieldPath other) implements InColumn {}

    record ColumnGone(FieldPath column) implements InColumn {}

    record ColumnAdded(FieldPath column) implements InColumn {}

    record ColumnRetyped(FieldPath column, String from, String to) implements InColumn {}

    static List<Difference> of(RowChanges changes) {
        List<Difference> differences = new ArrayList<>();
        Map<FieldPath, RowChanges.InColumn> columns = Maps.uniqueIndex(changes.columns(), RowChanges.InColumn::column);
        for (RowChanges.InColumn column : changes.columns()) {
            // A struct that became NULL, or was filled, has said it for its fields.
            RowChanges.InColumn struct = columns.getOrDefault(
                    column.column().parent(), new RowChanges.InColumn(FieldPath.ROOT, 0, 0, 0, Optional.empty()));
            if (column.lost() > struct.lost()) {
                differences.add(new ValuesLost(column.column(), column.lost(), changes.rows()));
            }
            if (column.changed() > column.lost()) {
                differences.add(
                        column.takenFrom().isPresent()
                                ? new ValuesOfOther(
                                        column.column(), column.takenFrom().get())
                                : new ValuesChanged(column.column(), column.changed() - column.lost(), changes.rows()));
            }
            if (column.filled() > struct.filled()) {
                differences.add(new NullsFilled(column.column(), column.filled(), changes.rows()));
            }
        }
        if (changes.changed() > 0
                && differences.stream()
                        .noneMatch(difference -> difference.verdict().isHarm())) {
            differences.add(new ValuesShuffled(changes.changed(), changes.rows()));
        }
        if (changes.removed() > 0) {
            differences.add(
                    changes.removed() == changes.rows() && changes.added() == 0
                            ? new AllRowsGone(changes.rows())
                            : new RowsRemoved(changes.removed(), changes.rows()));
        }
        if (changes.added() > 0) {
            differences.add(new RowsAdded(changes.added()));
        }
        return differences;
    }

    /** Unless it was declared. */
    default Verdict verdict() {
        return switch (this) {
            case ValuesOfOther _, ValuesChanged _, ValuesShuffled _, TravelsOnView _ -> Verdict.WRONG_DATA;
            case Gone _, Unreadable _, AllRowsGone _, RowsRemoved _, ValuesLost _, ColumnGone _ -> Verdict.BREAKS;
            case NowAView _,
                    NowATable _,
                    LeftBehind _,
                    Redefined _,
                    DefinitionDiffers _,
                    Relocated _,
                    RowsAdded _,
                    NullsFilled _,
                    Examples _,
                    DefinitionLost _,
                    Reordered _,
                    ColumnAdded _,
                    ColumnRetyped _ -> Verdict.CAUTION;
        };
    }

    /** What follows the name of the table, view or query in a sentence. */
    default String describe() {
        return switch (this) {
            case Gone _ -> "is gone";
            case NowAView _ -> "is a view now, which cannot be written to";
            case NowATable _ -> "is a table now";
            case LeftBehind _ -> "still exists";
            case Redefined _ -> "has another query";
            case Unreadable _ -> "fails when it is read";
            case DefinitionDiffers(DefinitionChange change) -> "has another definition (" + change.describe() + ")";
            case TravelsOnView(String view) ->
                "gets the present rows of " + view
                        + " with no error, because Trino ignores a tag or a branch on a view";
            case Relocated _ -> "has its files in another folder now";

            case AllRowsGone(long rows) -> "had " + Words.count(rows, "row") + ", and has none now";
            case RowsRemoved(long rows, long of) -> "has " + Words.part(rows, of, "row") + " removed";
            case RowsAdded(long rows) -> "has " + Words.count(rows, "row") + " added";
            case ValuesShuffled(long rows, long of) -> "has values of other rows in " + Words.part(rows, of, "row");
            case ValuesChanged(FieldPath column, long rows, long of) ->
                "has another value in " + column + ", in " + Words.part(rows, of, "row");
            case NullsFilled(FieldPath column, long rows, long of) ->
                "has a value in " + column + " where NULL was, in " + Words.part(rows, of, "row");
            case Examples(List<String> rows) -> "has different rows, for example " + String.join("; ", rows);
            case DefinitionLost(DefinitionChange change) ->
                "is rebuilt, and loses a part of its definition: " + change.describe();
            case Reordered _ -> "has its columns in another order";
            case ValuesLost(FieldPath column, long rows, long of) ->
                "has NULL in " + column + " where a value was, in " + Words.part(rows, of, "row");
            case ValuesOfOther(FieldPath column, FieldPath other) ->
                "gives the values of " + other + " under the name " + column;
            case ColumnGone(FieldPath column) -> "no longer has " + column;
            case ColumnAdded(FieldPath column) -> "has a new column, " + column;
            case ColumnRetyped(FieldPath column, String from, String to) ->
                "has " + column + " as " + to + " now, not " + from;
        };
    }
}

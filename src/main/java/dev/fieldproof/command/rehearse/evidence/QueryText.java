package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.command.rehearse.values.Reshaping;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.model.FieldPath;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the SQL of a query and of the views beneath it shows about the columns that it reads. An answer may be yes for a column
 * that is not read, but is never no for one that is.
 */
public record QueryText(List<String> parts) {
    /** Ways to read columns without naming them: all of them, a metadata table's, or by the positions of an alias. */
    private static final Pattern UNNAMED_COLUMNS = Pattern.compile(
            "(select|distinct|all|[,./\\n])\\s*\\*|\\$|\\btable\\b|(from|join|,)\\s+[^\\s()]+\\s+(as\\s+)?[^\\s(]+\\s*\\(");

    private static final Pattern INSERT_WITHOUT_NAMES =
            Pattern.compile("\\binsert\\s+(into\\s+[^(]+?)?[\\s(]*\\b(select|values|with)\\b");
    private static final Pattern SUBQUERY = Pattern.compile("(?s)\\bselect\\b.*\\bselect\\b");

    public QueryText {
        parts = parts.stream()
                .map(sql -> sql.toLowerCase(Locale.ROOT).replace("\"\"", "\""))
                .toList();
    }

    /** Whether it may read a value that has changed. */
    boolean readsChangedRows(ValueLedger.Effect effect) {
        return effect.changesRows()
                && effect.columns()
                        .map(columns -> has(UNNAMED_COLUMNS) || columns.stream().anyMatch(this::mentions))
                        .orElse(true);
    }

    /** Whether the same text may now stand for other columns or other types. */
    boolean meets(Reshaping shape) {
        return shape.newNames().stream().anyMatch(this::mayBeCapturedBy)
                || shape.retyped().stream().anyMatch(pair -> mentions(pair.name()))
                || (has(UNNAMED_COLUMNS)
                        && (shape.reordered() || !shape.retyped().isEmpty()));
    }

    boolean dependsOnPositions() {
        return has(UNNAMED_COLUMNS) || has(INSERT_WITHOUT_NAMES);
    }

    public boolean mentions(String name) {
        return has(Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)"));
    }

    private boolean mentions(FieldPath column) {
        return mentions(column.names().getFirst());
    }

    /** In a subquery, a new column hides the outer query's column of the same name. Elsewhere, the clash is an error. */
    private boolean mayBeCapturedBy(String name) {
        Pattern unqualified = Pattern.compile("(?<![\\w.]|\\.\")" + Pattern.quote(name) + "(?!\\w)");
        return parts.stream()
                .anyMatch(sql ->
                        SUBQUERY.matcher(sql).find() && unqualified.matcher(sql).find());
    }

    private boolean has(Pattern pattern) {
        return parts.stream().anyMatch(sql -> pattern.matcher(sql).find());
    }
}

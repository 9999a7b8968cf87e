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
    private static final String NAME = "(?:[a-z_]\\w*|\"[^\"]*\")";

    /** As in {@code FROM orders o (a, b)}. */
    private static final String COLUMN_ALIASES = ("(?:from|join|,)\\s+%1$s(?:\\.%1$s)*\\s+(?:as\\s+)?"
                    + "(?!(?:using|where|in|on|and|or|when)\\b)%1$s\\s*\\(\\s*%1$s(?:\\s*,\\s*%1$s)*+\\s*\\)")
            .formatted(NAME);

    /** Ways to read columns without naming them: all of them, a metadata table's, or by the positions of an alias. */
    private static final Pattern UNNAMED_COLUMNS =
            Pattern.compile("(select|distinct|all|[,./\\n])\\s*\\*|\\$|\\btable\\b|" + COLUMN_ALIASES);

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
        return shape.names().stream().anyMatch(this::mayBeCapturedBy)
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

    /** In a subquery, a name means the outer query's column unless the inner table has one too. Elsewhere, the change is an error. */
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

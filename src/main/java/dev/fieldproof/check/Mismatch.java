package dev.fieldproof.check;

import com.google.common.base.Splitter;
import dev.fieldproof.engine.trino.TrinoQuirks;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import java.util.List;
import java.util.Optional;

/**
 * A query on which Trino and the files disagree.
 *
 * @param field the one to blame, where that can be told
 * @param error present when Trino failed rather than answered
 * @param file one that holds a row that Trino should have returned
 */
public record Mismatch(
        String query,
        Optional<Field> field,
        Optional<Outcome.Refused> error,
        String expected,
        String actual,
        Optional<String> file) {
    public boolean travels() {
        return query.contains(" FOR VERSION AS OF ");
    }

    public boolean filters() {
        return query.contains(" WHERE ");
    }

    /** Whether Trino gave NULL where the files have a value. */
    public boolean inventsNull() {
        // A NULL in place of a nested value also stands for the NULLs that were inside it.
        boolean nested = field.filter(blamed -> blamed.type().isNested()).isPresent();
        return error.isEmpty() && nulls(actual) > (nested ? 0 : nulls(expected));
    }

    private static int nulls(String rows) {
        return Splitter.on("NULL").splitToList(rows).size() - 1;
    }

    public Optional<String> symptom() {
        return error.map(Mismatch::symptom);
    }

    /** The error less its names, numbers and paths, which is the same wherever one defect shows. */
    public static String symptom(Outcome.Refused refused) {
        return refused.name() + ": "
                + refused.cause()
                        .replaceAll("(?s)\\b(struct|table) ?[<{].*|\\S+://\\S+|'[^']*'|\"[^\"]*\"|-?\\d[\\d.E-]*", "_");
    }

    public String summary() {
        String about = field.map(blamed -> " on field " + blamed.id() + " (" + blamed.path() + ")")
                .orElse("");
        return error.map(refused ->
                        "Trino fails a query" + about + ": " + refused.message().replaceFirst(" for table .*", ""))
                .orElse("Trino and the files disagree" + about);
    }

    /** @param changes those of the statement after which this was seen */
    public Check toCheck(List<Change> changes) {
        Check check = CrossCheckPlan.SUBJECT
                .failed(expected, actual, summary())
                .noting("query: " + query + "\nfiles: " + expected + "\nTrino: " + actual
                        + file.map(path -> "\nfile:  " + path).orElse(""));
        return TrinoQuirks.workaround(this, changes).map(check::noting).orElse(check);
    }

    /** What this means for engines that read by id. A defect of time travel alone does not harm the table's readers. */
    public Optional<Assessment.Reason> toReason(List<Change> changes) {
        return field.or(() -> changes.stream().map(Change::field).findFirst())
                .filter(_ -> !travels())
                .map(blamed -> Assessment.Reason.of(TableConsumer.BY_ID, blamed, Verdict.BREAKS, summary()));
    }
}

package dev.fieldproof.command.rehearse.verdict;

import dev.fieldproof.base.Words;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Why a consumer has its verdict, in the source's names.
 *
 * @param statement the one since which it has stood
 * @param columnNames all that its column has had
 * @param message without the way to close a gap, which {@link #explain} adds
 * @param request the query that shows a reader's defect
 */
public record Reason(
        Impact impact, FileStatement statement, Set<String> columnNames, String message, Optional<String> request) {
    static final Comparator<Reason> WORST_FIRST =
            Comparator.comparing(Reason::verdict).reversed();

    public TableName table() {
        return impact.table();
    }

    public Optional<String> query() {
        return impact.query().map(QueryName::text);
    }

    public TableConsumer consumer() {
        return impact.consumer();
    }

    public Verdict verdict() {
        return impact.verdict();
    }

    /** Present if evidence is missing. */
    public Optional<Gap> gap() {
        return impact.cause() instanceof Cause.NoEvidence(Gap gap) ? Optional.of(gap) : Optional.empty();
    }

    /** Whether it only says that a statement did not run or left no table to look at, which that failure says better. */
    public boolean repeatsAnError() {
        return gap().filter(gap -> gap.kind() == Gap.Kind.REFUSED
                        || gap.kind() == Gap.Kind.NOT_REHEARSED
                        || gap.equals(Gap.UNLOADABLE))
                .isPresent();
    }

    boolean isDefectOfAReader() {
        Cause cause = impact.cause();
        return cause instanceof Cause.Misread || cause instanceof Cause.Unloadable || cause instanceof Cause.Mismapped;
    }

    /** As in {@code orders.amount}. */
    public String place() {
        return table().table() + impact.column().map("."::concat).orElse("");
    }

    /** The message, and then the query that shows it as {@code code} writes it. */
    public String explain(UnaryOperator<String> text, UnaryOperator<String> code) {
        return text.apply(message + gap().map(gap -> "; " + gap.remedy()).orElse(""))
                + request.map(sql -> ". It shows in: " + code.apply(sql)).orElse("");
    }

    /** On one line that makes sense by itself. */
    public String summary() {
        return consumer().name() + " " + Words.key(verdict()) + " on " + place() + ": "
                + explain(text -> text, sql -> sql);
    }
}

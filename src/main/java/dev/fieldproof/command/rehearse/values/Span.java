package dev.fieldproof.command.rehearse.values;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.RowChoice;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Intent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Statements whose effect on a table is judged as one. Most spans are a single statement. A rebuild, a reload or the
 * replacement of a column is one span, since the values are missing only in between.
 *
 * @param writes those that made the rows, in order
 */
public record Span(Checkpoint from, Checkpoint to, Kind kind, List<FileStatement> writes) {
    public enum Kind {
        /** The field ids show that the values are the same. */
        NO_WRITE,
        /** The last statement is the only write, and tells row by row what it does. */
        ONE_WRITE,
        /** The same rows were written to other files. */
        COMPACTION,
        /** The rows must be compared before and after. */
        REPLACEMENT,
        /** The table is gone, and nothing takes its name. */
        DROP
    }

    /** A query for the rows that the engine cannot store as they are, if the span may write such rows back. */
    public Optional<String> selectMiswritten(Dialect dialect) {
        if (from.table().isEmpty() || to.table().isEmpty() || onlyAppends()) {
            return Optional.empty();
        }
        Set<String> formats = from.table().get().table().footerCounts().schemas().keySet().stream()
                .map(FooterSchema::format)
                .collect(toSet());
        return dialect.selectMiswritten(to.name(), to.table().get().table().metadata(), formats);
    }

    boolean onlyAppends() {
        return kind == Kind.ONE_WRITE
                && !writes.isEmpty()
                && writes.getLast().parsed().intent() instanceof Intent.Write write
                && write.mode() == Intent.WriteMode.APPEND;
    }

    /** Present if the real run could affect other rows. A baseline has been run twice, which shows that by itself. */
    Optional<Gap> unrepeatable() {
        if ((kind != Kind.ONE_WRITE && kind != Kind.REPLACEMENT)
                || from.baseline().isPresent()
                || onlyAppends()) {
            return Optional.empty();
        }
        return writes.stream()
                .flatMap(write -> write.parsed().unrepeatableChoice().map(choice -> gap(choice, write)).stream())
                .findFirst();
    }

    private static Gap gap(RowChoice choice, FileStatement write) {
        String works = "the statement at " + write.place() + " works on rows that are chosen ";
        return switch (choice) {
            case AT_RANDOM -> new Gap(Gap.Kind.ROWS_AT_RANDOM, works + "at random, so the real run affects other rows");
            case BY_FILE ->
                new Gap(
                        Gap.Kind.ROWS_BY_FILE,
                        works + "by their files, and the copy's files have other paths and times");
        };
    }
}

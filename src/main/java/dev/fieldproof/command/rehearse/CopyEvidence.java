package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CrossChecker;
import dev.fieldproof.check.Status;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impacts;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.workspace.Transition;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the source by what happens to its copy, and knows where the one cannot speak for the other. */
final class CopyEvidence {
    private final SourceTable source;
    private final TableState start;
    private final boolean whole;
    private final Set<Gap> gaps = new LinkedHashSet<>();
    private TableState now;

    /** @param whole whether the copy has all of the source's rows */
    CopyEvidence(SourceTable source, TableState start, boolean whole) {
        this.source = source;
        this.start = start;
        this.whole = whole;
        this.now = start;
    }

    void add(Gap gap) {
        gaps.add(gap);
    }

    /** @param number the statement's, from 1 */
    void add(int number, Transition transition) {
        String statement = "statement " + number;
        for (Check check : transition.checks()) {
            // What the cross-check found or missed is in the table's state.
            if (check.status() != Status.PASSED && !check.kind().equals(CrossChecker.SUBJECT.kind())) {
                add(new Gap(
                        Gap.Kind.NOT_OBSERVED,
                        "after " + statement + ", the check " + check.kind() + " did not pass: " + check.message()));
            }
        }
        now = Optional.ofNullable(transition.after().get(start.uuid()))
                .orElseThrow(() -> new EnvironmentException(
                        "Cannot load the copy of " + source.name() + ": it is gone from the local stack"));
        if (whole || transition.outcome() instanceof Outcome.Refused) {
            return;
        }
        if (transition.statement().mayDeleteRows() && now.table().deleteFiles().isEmpty() && !hasDeletes()) {
            add(new Gap(
                    Gap.Kind.WRITE_NOT_TRIED,
                    statement + " left no delete file on the copy's few rows, but may on the source's"));
        }
        if (transition.statement().intent() instanceof Intent.OnColumn
                && !footers(now).containsAll(footers(start))) {
            add(new Gap(
                    Gap.Kind.SAMPLE_LOST,
                    statement
                            + " met no file like some that the source may still have, since a write had"
                            + " removed their copies"));
        }
    }

    TableState now() {
        return now;
    }

    /** Of all statements so far. */
    Assessment assessment() {
        return Impacts.between(asSource(start), asSource(now))
                .with(start.table().name(), gaps);
    }

    FooterCounts footerCounts() {
        return source.footerCounts().plus(FooterCounts.of(now.table().addedSince(Optional.of(start.table()))));
    }

    /** The source's files stay, whatever the migration did to their few copies, beside those that it adds. */
    private TableState asSource(TableState state) {
        Observation copy = state.table();
        Set<String> copied = start.table().files().stream().map(LiveFile::path).collect(toSet());
        Stream<LiveFile> added = copy.files().stream().filter(file -> !copied.contains(file.path()));
        return state.with(new Observation(
                copy.name(),
                copy.metadata(),
                Stream.concat(source.oneOfEachKind().stream(), added).toList()));
    }

    private boolean hasDeletes() {
        return source.oneOfEachKind().stream().anyMatch(file -> !file.entry().isData());
    }

    private static Set<FooterSchema> footers(TableState state) {
        return state.table().footerCounts().schemas().keySet();
    }
}

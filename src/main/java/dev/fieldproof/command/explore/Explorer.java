package dev.fieldproof.command.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Durations;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.run.Runner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Runs a seed's cases, and shrinks each failure that no earlier finding explains. */
public final class Explorer {
    public static final String FOLDER = "findings";

    private final CaseRunner runner;
    private final Generator generator;
    private final Progress progress;
    private final String heading;
    private final DefectFiles findings;
    private final Coverage coverage = new Coverage();
    private final Multiset<String> refusals = TreeMultiset.create();
    private final Multiset<String> skipped = TreeMultiset.create();
    private final Stopwatch clock = Stopwatch.createUnstarted();

    /** When a run stops drawing cases. */
    public sealed interface Budget {
        record Cases(int count) implements Budget {}

        record Time(Duration length) implements Budget {}
    }

    private int cases;
    private int statements;
    private int shrinkRuns;
    private int unrepeated;

    Explorer(CaseRunner runner, long seed, int trino, Path out, Progress progress) {
        this.runner = runner;
        this.generator = new Generator(seed);
        this.progress = progress;
        this.heading = "Trino " + trino + ", seed " + seed;
        this.findings = new DefectFiles(
                out.resolve(FOLDER), "Found on Trino " + trino + " by `fieldproof explore --seed " + seed + "`.");
    }

    public static Explorer on(Runner runner, long seed, Path out, Progress progress) {
        int trino = runner.workspaces().engine().server().release();
        return new Explorer(new ScenarioCaseRunner(runner, progress), seed, trino, out, progress);
    }

    /** @throws Cancelled if the thread is interrupted; what was found until then is on disk and in the summary */
    public void explore(Budget budget) {
        clock.start();
        try {
            while (allows(budget)) {
                Cancelled.throwIfInterrupted();
                examine(generator.next());
            }
        } finally {
            clock.stop();
            progress.clear();
        }
    }

    /** @throws EnvironmentException if Trino refused every table, since finding nothing then proves nothing */
    public void requireChecked() {
        if (statements == 0 && !foundSomething()) {
            throw new EnvironmentException("Trino created no table (" + counts(refusals) + "), so nothing was checked");
        }
    }

    public boolean foundSomething() {
        return findings.size() > 0;
    }

    public String summary() {
        List<String> lines = new ArrayList<>(findings.describe());
        lines.add(heading + ": " + Words.count(findings.size(), "finding") + " in " + Words.count(cases, "case") + " ("
                + Words.count(statements, "statement") + ", " + Words.count(shrinkRuns, "run") + " to shrink, "
                + Durations.format(clock.elapsed()) + ")");
        lines.addAll(coverage.describe());
        if (!refusals.isEmpty()) {
            lines.add("refused: " + counts(refusals));
        }
        if (!skipped.isEmpty()) {
            lines.add("not checked: " + counts(skipped));
        }
        if (unrepeated > 0) {
            lines.add("left out: " + Words.count(unrepeated, "failure") + " that a second run did not repeat");
        }
        return String.join("\n", lines) + "\n";
    }

    private boolean allows(Budget budget) {
        String found = Words.count(findings.size(), "finding");
        return switch (budget) {
            case Budget.Cases(int count) -> {
                progress.update(found + "; cases", cases, count);
                yield cases < count;
            }
            case Budget.Time(Duration length) -> {
                progress.update(
                        found + " in " + Words.count(cases, "case") + "; seconds",
                        Math.min(clock.elapsed().toSeconds(), length.toSeconds()),
                        length.toSeconds());
                yield clock.elapsed().compareTo(length) < 0;
            }
        };
    }

    private void examine(Case subject) {
        CaseRunner.Result result = runner.run(subject);
        cases++;
        statements += result.statements();
        coverage.add(subject.through(Math.max(0, result.statements() - 1)));
        result.refusal().ifPresent(refusals::add);
        skipped.addAll(result.skipped());
        Set<CaseFailure.Symptom> seen = new HashSet<>();
        for (CaseFailure failure : result.failures()) {
            Defect sighting = Defect.of(subject, failure);
            if (seen.add(failure.symptom()) && !findings.absorb(sighting)) {
                pursue(sighting);
            }
        }
    }

    private void pursue(Defect sighting) {
        AtomicReference<Defect> smallest = new AtomicReference<>(sighting);
        Function<Case, Optional<Case>> failing = candidate -> {
            Cancelled.throwIfInterrupted();
            progress.update("shrinking a failure (" + sighting.failure().headline() + "); runs", ++shrinkRuns, 0);
            Optional<Defect> again = runner.runToEnd(candidate)
                    .showing(sighting.failure().symptom())
                    .map(failure -> Defect.of(candidate, failure));
            again.ifPresent(smallest::set);
            return again.map(Defect::subject);
        };
        try {
            Case shrunk = Shrinker.shrink(sighting.subject(), failing);
            if (shrunk.equals(sighting.subject()) && failing.apply(shrunk).isEmpty()) {
                unrepeated++;
                return;
            }
        } catch (Cancelled | EnvironmentException stopped) {
            keep(requireNonNull(smallest.get()), "The run was stopped before this case was fully shrunk.");
            throw stopped;
        }
        keep(requireNonNull(smallest.get()), "");
    }

    private void keep(Defect finding, String remark) {
        progress.say("found in case " + cases + ": " + findings.add(finding, remark));
    }

    static String counts(Multiset<String> counts) {
        return counts.entrySet().stream()
                .map(entry -> entry.getElement() + " " + entry.getCount())
                .collect(joining(", "));
    }
}

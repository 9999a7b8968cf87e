package dev.fieldproof.cli;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.run.Runner;
import dev.fieldproof.command.run.Suite;
import dev.fieldproof.report.ConsoleReport;
import dev.fieldproof.report.GitHubActions;
import dev.fieldproof.report.Outputs;
import dev.fieldproof.result.RunResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.Updater;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.target.Engines;
import dev.fieldproof.target.Targets;
import dev.fieldproof.text.Position;
import dev.fieldproof.text.Problem;
import dev.fieldproof.workspace.Workspaces;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run scenarios, and report what each change did and whom it hurts.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof run scenarios/orders.yaml",
            "  fieldproof run --tag rename --trino-version 476",
            "  fieldproof run --target staging -j 4"
        })
final class RunCommand implements Callable<Integer> {
    private static final int MAX_JOBS = 64;

    private final Shell shell;

    @Parameters(paramLabel = "PATH", description = "Scenario files or folders (default: scenarios).")
    private List<Path> paths = List.of(Path.of("scenarios"));

    @Mixin
    private ScenarioOptions scenarios;

    @Mixin
    private TargetOptions target;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 10,
            description = "The folder for results and saved files (default: out).")
    private Path out = Path.of("out");

    @Option(names = "--report", paramLabel = "FILE", order = 11, description = "The report (default: report.md).")
    private Path report = Path.of("report.md");

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            order = 12,
            description = "Run N scenarios in parallel.")
    private int jobs = 1;

    @Option(
            names = "--keep",
            order = 13,
            description = "Keep each scenario's schema until `fieldproof clean`. Locally this needs a warm stack.")
    private boolean keep;

    @Option(names = "--fail-fast", order = 14, description = "Start no scenario after one has failed.")
    private boolean failFast;

    @Option(names = "--no-cross-check", order = 15, description = "Do not compare any reader's rows with the files.")
    private boolean noCrossCheck;

    @Option(
            names = "--update",
            order = 16,
            description = "Replace each failing expected value or list of rows with what Trino returned.")
    private boolean update;

    @Option(names = "--strict", order = 17, description = "Fail a step that has an unknown verdict or a skipped check.")
    private boolean strict;

    RunCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        checkJobs(jobs);
        try (Engines engines = scenarios.readers().engines(shell)) {
            return run(scenarios.load(paths, shell, engines), engines);
        }
    }

    static void checkJobs(int jobs) {
        if (jobs < 1 || jobs > MAX_JOBS) {
            throw new UsageException("Cannot use -j " + jobs + ": it must be from 1 to " + MAX_JOBS);
        }
    }

    private int run(List<Scenario> chosen, Engines engines) {
        Outputs outputs = new Outputs(out, report);
        outputs.prepare();
        ConsoleReport console = new ConsoleReport(shell.out(), shell.palette("stdout"), shell.secrets());
        Targets targets = target.targets(shell);
        engines.start(chosen.stream()
                .filter(scenario -> targets.isLocal() || !scenario.needsLocalStack())
                .flatMap(scenario -> scenario.engines().stream())
                .toList());

        try (Stack stack = targets.open(shell.progress());
                Workspaces workspaces = shell.workspaces(targets, stack)) {
            engines.requireInstalled(scenarios.engines());
            shell.progress().clear();
            if (keep && !stack.lasts()) {
                shell.warn(
                        "--keep does nothing, because this stack ends with the run; \"fieldproof stack up\" starts one"
                                + " that stays");
            }
            Runner runner = shell.runner(
                    workspaces,
                    engines,
                    new Runner.Options(
                            keep && stack.lasts(),
                            !noCrossCheck,
                            scenarios.allowOutsideWrites(),
                            strict,
                            Optional.empty()));
            RunResult result = new Suite(
                            runner, jobs, failFast ? Set.of(Status.ERROR, Status.FAILED) : Set.of(Status.ERROR))
                    .run(chosen, console);
            boolean interrupted = Thread.interrupted();
            outputs.write(result, shell.secrets());
            new GitHubActions(shell.environment(), shell.out()).report(result, shell.secrets());
            console.summarize(result);
            shell.out().println("Report: " + report + ". Results: " + out.resolve("results.json") + ".");
            if (interrupted) {
                return ExitCode.INTERRUPTED;
            }
            long fixed = update ? update(result) : 0;
            long failures = result.scenarios().stream()
                    .mapToLong(scenario -> scenario.failures().size())
                    .sum();
            return result.count(Status.ERROR) > 0
                    ? ExitCode.ENVIRONMENT
                    : failures > fixed ? ExitCode.FAILED : ExitCode.OK;
        }
    }

    /** Gives the number of failed checks that would now pass. */
    private long update(RunResult result) {
        List<Updater.Actual> actuals =
                result.steps().flatMap(step -> step.actuals().stream()).toList();
        Updater.Summary summary = Updater.apply(actuals, shell.secrets());
        summary.updated().forEach(place -> shell.out().println("Updated " + place));
        summary.skipped()
                .forEach(problem -> shell.out().println("Did not update " + problem.at() + ": " + problem.message()));
        Set<Position> skipped = summary.skipped().stream().map(Problem::at).collect(toSet());
        return actuals.stream()
                .filter(actual -> !actual.held()
                        && !skipped.contains(actual.written().value().at()))
                .count();
    }
}

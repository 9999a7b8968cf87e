package dev.fieldproof.cli;

import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.check.Status;
import dev.fieldproof.command.compare.Catalogue;
import dev.fieldproof.command.compare.Comparer;
import dev.fieldproof.command.compare.Comparison;
import dev.fieldproof.command.compare.ComparisonJson;
import dev.fieldproof.command.compare.ComparisonMarkdown;
import dev.fieldproof.command.compare.ComparisonText;
import dev.fieldproof.command.compare.Omission;
import dev.fieldproof.command.run.Runner;
import dev.fieldproof.engine.EngineProviders;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.report.Terminal;
import dev.fieldproof.result.ScenarioResult;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.target.Engines;
import dev.fieldproof.target.Targets;
import dev.fieldproof.workspace.Workspaces;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show which readers, writers and streams still work after each change.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof compare --readers trino,spark,pyiceberg --tag rename",
            "  fieldproof compare --readers trino@476,trino@483 --differences",
            "  fieldproof compare scenarios/orders.yaml --readers spark,polars --details"
        })
final class CompareCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(
            paramLabel = "PATH",
            description = "Scenario files or folders (default: the catalogue of changes that ships with Fieldproof).")
    private List<Path> paths = List.of();

    @Mixin
    private ScenarioOptions scenarios;

    @Mixin
    private TargetOptions target;

    @Option(names = "--differences", order = 10, description = "Keep only the rows on which the readers differ.")
    private boolean differences;

    @Option(
            names = "--details",
            order = 11,
            description = "In text, show the query and both answers for each cell that is not right.")
    private boolean details;

    @Option(names = "--format", paramLabel = "FORMAT", order = 12, description = "text (default), json or markdown.")
    private Format format = Format.TEXT;

    @Option(names = "--report", paramLabel = "FILE", order = 13, description = "Also write the Markdown page there.")
    private @Nullable Path report;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            order = 14,
            description = "Run N scenarios in parallel (default: 3).")
    private int jobs = 3;

    CompareCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        List<ReaderName> readers = scenarios.engines();
        refuseMistakes(readers);
        Comparison comparison;
        try (Engines engines = scenarios.readers().engines(shell)) {
            comparison = compare(readers, engines);
        }
        Cancelled.throwIfInterrupted();
        comparison
                .doubts()
                .forEach(check -> shell.warn(
                        Terminal.text(check.at().orElseThrow() + ": " + check.kind() + " fails: " + check.message())));
        shell.out().print(shell.secrets().hideIn(() -> render(comparison)));
        shell.out().flush();
        for (ScenarioResult result : comparison.results()) {
            if (result.status() == Status.ERROR) {
                throw new EnvironmentException(
                        "Cannot finish the comparison: " + result.reason().orElseThrow());
            }
        }
        if (report != null) {
            AtomicFiles.write(
                    report, markdown(comparison, report.toAbsolutePath().resolveSibling("")));
        }
        return ExitCode.OK;
    }

    private void refuseMistakes(List<ReaderName> readers) {
        if (readers.isEmpty()) {
            throw new UsageException("Cannot compare no readers: name them with --readers, from "
                    + String.join(", ", EngineProviders.INSTALLED.readerExamples()));
        }
        if (differences && readers.size() < 2) {
            throw new UsageException("Cannot use --differences: it needs at least two readers");
        }
        RunCommand.checkJobs(jobs);
        if (report != null && Files.isDirectory(report)) {
            throw new UsageException("Cannot write the page to " + report + ": it is a folder; --report takes a file");
        }
    }

    private Comparison compare(List<ReaderName> readers, Engines engines) {
        List<Omission> omitted = new ArrayList<>();
        List<Scenario> chosen = paths.isEmpty() ? catalogue(engines, omitted) : scenarios.load(paths, shell, engines);
        Targets targets = target.targets(shell);
        engines.start(readers);
        if (targets.isLocal()) {
            engines.start(chosen.stream()
                    .flatMap(scenario -> scenario.enginesWith(List.of()).stream())
                    .toList());
        }
        try (Stack stack = targets.open(shell.progress());
                Workspaces workspaces = shell.workspaces(targets, stack)) {
            Runner runner = shell.runner(
                    workspaces,
                    engines,
                    new Runner.Options(
                            false,
                            false,
                            scenarios.allowOutsideWrites(),
                            false,
                            Optional.of(new Runner.Compared(scenarios.readers().names(), scenarios.workloads()))));
            return new Comparer(runner, jobs, shell.progress())
                    .compare(chosen, omitted, differences ? Comparison.Rows.DIFFERENCES : Comparison.Rows.ALL);
        }
    }

    /** Reading a scenario with a step for another engine than Trino takes a download, which not every machine can make. */
    private List<Scenario> catalogue(Engines engines, List<Omission> omitted) {
        Catalogue catalogue = Catalogue.in(Path.of(System.getProperty("fieldproof.root", "")));
        try {
            return scenarios.load(List.of(catalogue.folder()), shell, engines);
        } catch (EnvironmentException e) {
            List<EngineName> others = engines.providers().sqlEngines().stream()
                    .filter(engine -> !engine.isTrino())
                    .toList();
            for (EngineName engine : others) {
                omitted.add(new Omission(
                        "every change of the catalogue that " + engine.title() + " makes",
                        engine.title() + "'s SQL cannot be read here. " + e.getMessage()));
            }
            return scenarios.load(catalogue.without(others), shell, engines);
        }
    }

    private String render(Comparison comparison) {
        ComparisonText text = new ComparisonText(comparison);
        return switch (format) {
            case TEXT -> (details ? text.evidence() : "") + text.render();
            case JSON -> new ComparisonJson(comparison).render();
            case MARKDOWN -> markdown(comparison, Path.of(""));
        };
    }

    private String markdown(Comparison comparison, Path folder) {
        return shell.secrets().hideIn(new ComparisonMarkdown(comparison, folder)::render);
    }
}

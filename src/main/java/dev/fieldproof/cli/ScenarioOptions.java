package dev.fieldproof.cli;

import static java.util.stream.Collectors.toCollection;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.scenario.Scenario;
import dev.fieldproof.scenario.ScenarioLoader;
import dev.fieldproof.target.Engines;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose among scenarios and read them, for every command that takes some. */
final class ScenarioOptions {
    @Option(
            names = "--tag",
            paramLabel = "TAG",
            split = ",",
            order = 1,
            description = "Use only the scenarios with one of these tags.")
    private List<String> tags = List.of();

    @Option(
            names = "--skip-tag",
            paramLabel = "TAG",
            split = ",",
            order = 2,
            description = "Skip the scenarios with one of these tags.")
    private List<String> skippedTags = List.of();

    @Option(
            names = "--var",
            paramLabel = "K=V",
            order = 3,
            description = "Set a variable, or choose one value of a matrix variable.")
    private Map<String, String> vars = new LinkedHashMap<>();

    @Option(
            names = "--allow-outside-writes",
            order = 4,
            description = "Send statements that write outside the scenario's own schema, or that cannot be parsed.")
    private boolean allowOutsideWrites;

    @Mixin
    private ReaderOptions readers;

    @Mixin
    private WorkloadOptions workloads;

    List<WorkloadName> workloads() {
        return workloads.names();
    }

    /** All that the flags name, as readers, writers or streams. */
    List<ReaderName> engines() {
        return WorkloadName.enginesWith(readers.names(), workloads.names());
    }

    ReaderOptions readers() {
        return readers;
    }

    boolean allowOutsideWrites() {
        return allowOutsideWrites;
    }

    List<Scenario> load(List<Path> paths, Shell shell, Engines engines) {
        ScenarioLoader.Options options = new ScenarioLoader.Options(
                vars,
                shell.environment(),
                shell.secrets(),
                allowOutsideWrites,
                engines,
                readers.names(),
                workloads.names(),
                shell::warn);
        List<Scenario> all = ScenarioLoader.load(paths, options);
        List<Scenario> chosen = all.stream()
                .filter(scenario -> tags.isEmpty() || !Collections.disjoint(scenario.tags(), tags))
                .filter(scenario -> Collections.disjoint(scenario.tags(), skippedTags))
                .toList();
        if (chosen.isEmpty()) {
            Set<String> known =
                    all.stream().flatMap(scenario -> scenario.tags().stream()).collect(toCollection(TreeSet::new));
            throw new UsageException("Cannot find a scenario that --tag and --skip-tag let through: "
                    + Words.suggestion(String.join(",", tags), known));
        }
        return chosen;
    }
}

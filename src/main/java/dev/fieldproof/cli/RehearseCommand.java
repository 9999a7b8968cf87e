package dev.fieldproof.cli;

import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.plan.CopyOptions;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.report.RehearsalJson;
import dev.fieldproof.command.rehearse.report.RehearsalJunit;
import dev.fieldproof.command.rehearse.report.RehearsalMarkdown;
import dev.fieldproof.command.rehearse.report.RehearsalOnGitHub;
import dev.fieldproof.command.rehearse.report.RehearsalSarif;
import dev.fieldproof.command.rehearse.report.RehearsalText;
import dev.fieldproof.command.rehearse.verdict.Gate;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.report.GitHubActions;
import dev.fieldproof.target.Engines;
import dev.fieldproof.target.RehearseDefaults;
import dev.fieldproof.target.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        description =
                "Try a migration on local copies of its tables, and say which consumers it hurts. The source is only read.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof rehearse migrations --schema sales --target staging",
            "  fieldproof rehearse migrations --schema sales --since origin/main --strict",
            "  fieldproof rehearse --dbt target --dbt-state deployed --target prod --strict",
            "  fieldproof rehearse sales.orders migration.sql --target staging \\",
            "      --query dashboards.sql --accept by_name:amount --format markdown"
        })
final class RehearseCommand implements Callable<Integer> {
    private final Shell shell;

    @ParentCommand
    private FieldproofCommand root;

    @Mixin
    private MigrationOptions subject;

    @Option(
            names = "--copy-rows",
            paramLabel = "N",
            description = "Copy a table of up to this many rows whole (default: 100000), and sample a larger one.")
    private int copyRows = CopyOptions.DEFAULT_ROWS;

    @Option(
            names = "--scan-source",
            description = "Check the rows that are not copied, with read-only queries on the source.")
    private boolean scanSource;

    @Option(
            names = "--scan-timeout",
            paramLabel = "TIME",
            description = "How long each query of --scan-source may take (default: 5m).")
    private Duration scanTimeout = Duration.ofMinutes(5);

    @Option(names = "--no-data", description = "Copy no row from the source; generate rows instead.")
    private boolean noData;

    @Option(
            names = "--consumers",
            paramLabel = "CONSUMER",
            split = ",",
            description =
                    "The consumers that decide the exit code (default: by_id,sql,by_name,history,running_writer,undo and the readers, writers and streams); there is also by_position.")
    private List<String> consumers = new ArrayList<>();

    @Option(
            names = "--accept",
            paramLabel = "CONSUMER:COLUMN",
            description = "Accept the harm to this consumer from this column, table or view.")
    private List<String> accepted = new ArrayList<>();

    @Option(names = "--strict", description = "Also exit with 1 if one of the --consumers has the verdict unknown.")
    private boolean strict;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json, markdown, sarif or junit.")
    private Output format = Output.TEXT;

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            converter = EngineChoices.class,
            completionCandidates = EngineChoices.class,
            description = "The SQL dialect of the migration: ${COMPLETION-CANDIDATES} (default: trino).")
    private EngineName engine = EngineName.TRINO;

    @Mixin
    private ReaderOptions readers;

    @Mixin
    private WorkloadOptions workloads;

    @Mixin
    private PrivacyOptions privacy;

    @Mixin
    private TargetOptions target;

    private enum Output {
        TEXT,
        JSON,
        MARKDOWN,
        SARIF,
        JUNIT
    }

    RehearseCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Targets targets = target.targets(shell);
        useDefaults(targets.settings().rehearseDefaults());
        try (Engines engines = readers.engines(shell)) {
            return rehearse(targets, engines);
        }
    }

    private void useDefaults(RehearseDefaults defaults) {
        if (consumers.isEmpty()) {
            consumers.addAll(defaults.consumers());
        }
        subject.defaultTo(defaults.schema(), defaults.queries());
        readers.defaultTo(defaults.readers());
        workloads.defaultTo(defaults.writers(), defaults.streams());
    }

    private List<String> notAskedFor(RehearseArguments input) {
        List<String> flags = new ArrayList<>(readers.names().isEmpty() ? List.of("--readers") : List.of());
        for (WorkloadName.Role role : WorkloadName.Role.values()) {
            if (workloads.names().stream().noneMatch(name -> name.role() == role)) {
                flags.add("--" + role.listName());
            }
        }
        List<String> left = new ArrayList<>();
        if (!flags.isEmpty()) {
            left.add("other engines (" + String.join(", ", flags) + ")");
        }
        if (input.queries().isEmpty()) {
            left.add("your queries and jobs (--query)");
        }
        if (input.undoesLeftOut() > 0) {
            left.add(Words.count(input.undoesLeftOut(), "undo file") + " (--undo)");
        }
        return left;
    }

    private int rehearse(Targets targets, Engines engines) {
        Gate gate = new Gate(
                consumers,
                Stream.concat(
                                WorkloadName.consumersWith(readers.names(), workloads.names()).stream(),
                                subject.consumers().stream())
                        .toList(),
                accepted,
                strict);
        CopyOptions options = new CopyOptions(
                noData ? CopyOptions.Data.GENERATED : CopyOptions.Data.REAL,
                copyRows,
                scanSource ? Optional.of(scanTimeout) : Optional.empty(),
                privacy.disclosure());
        RehearseArguments input = subject.read(engine, engines, shell.environment());
        Rehearsal rehearsal;
        if (!input.deployment().conflicts().isEmpty()) {
            rehearsal = Rehearsal.ofConflicts(input.deployment().conflicts(), input.title(), input.warnings());
        } else if (input.isEmpty()) {
            rehearsal = Rehearsal.ofNothing(input.title(), subject.whyNothing(), input.warnings());
        } else {
            // A typing mistake costs no wait.
            gate.check(input.parse(Migration.NOWHERE.catalog()));
            List<ReaderName> others = WorkloadName.enginesWith(readers.names(), workloads.names());
            engines.start(EngineName.toStart(List.of(engine), others));
            engines.requireInstalled(others);
            rehearsal = new RehearsalLauncher(
                            shell,
                            targets,
                            engines,
                            started -> new Participants(
                                    engine,
                                    readers.names(),
                                    workloads.names(),
                                    gate.named(),
                                    notAskedFor(input),
                                    started))
                    .rehearse(input, options);
        }
        shell.out().print(render(rehearsal, gate));
        if (format == Output.TEXT) {
            new RehearsalOnGitHub(rehearsal, gate)
                    .publish(new GitHubActions(shell.environment(), shell.out()), shell.secrets());
        }
        return gate.passes(rehearsal) ? ExitCode.OK : ExitCode.FAILED;
    }

    private String render(Rehearsal rehearsal, Gate gate) {
        return shell.secrets().hideIn(() -> switch (format) {
            case TEXT ->
                root.isVerbose()
                        ? new RehearsalText(rehearsal, gate).verbose()
                        : new RehearsalText(rehearsal, gate).summary();
            case JSON -> new RehearsalJson(rehearsal, gate).render();
            case MARKDOWN -> new RehearsalMarkdown(rehearsal, gate).render();
            case SARIF ->
                new RehearsalSarif(rehearsal, gate)
                        .render(Path.of(shell.environment().getOrDefault("GITHUB_WORKSPACE", ""))
                                .toAbsolutePath());
            case JUNIT -> new RehearsalJunit(rehearsal, gate).render();
        });
    }
}

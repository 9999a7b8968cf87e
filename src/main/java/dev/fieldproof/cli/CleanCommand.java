package dev.fieldproof.cli;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.stack.LocalStacks;
import dev.fieldproof.stack.WarmStack;
import dev.fieldproof.target.Targets;
import dev.fieldproof.workspace.AbandonedSchemas;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Remove the schemas, copies and local stacks that your killed or kept runs left behind.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Examples:", "  fieldproof clean --target staging --dry-run", "  fieldproof clean --older-than 0s"
        })
final class CleanCommand implements Callable<Integer> {
    private final Shell shell;

    @Mixin
    private TargetOptions target;

    @Option(
            names = "--older-than",
            paramLabel = "TIME",
            description =
                    "Remove only the scenarios' schemas that are older than this (default: 1h). Abandoned copies and stacks are removed at any age.")
    private Duration olderThan = Duration.ofHours(1);

    @Option(names = "--dry-run", description = "List them, and remove nothing.")
    private boolean dryRun;

    private int found;
    private int code = ExitCode.OK;

    CleanCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Targets targets = target.targets(shell);
        // First, so that a wrong flag is refused before anything is removed.
        Optional<Endpoint> trino = targets.running();
        // A rehearsal copies to a local stack of any version, whichever target is its source.
        LocalStacks stacks = targets.localStacks(shell.progress());
        for (Path folder : stacks.abandoned()) {
            remove(folder.toString(), () -> new AbandonedSchemas.Removal(stacks.removeAbandoned(folder), List.of()));
        }
        for (WarmStack stack : stacks.status()) {
            try {
                removeSchemas(stack.endpoint(), AbandonedSchemas::copies);
            } catch (EnvironmentException e) {
                code = new ErrorPrinter(shell)
                        .say(
                                "Cannot look for copies in " + stack.folder() + ": " + e.getMessage()
                                        + ". \"fieldproof stack down\" removes the whole stack",
                                ExitCode.ENVIRONMENT);
            }
        }

        if (trino.isPresent()) {
            removeSchemas(
                    trino.get(), schemas -> schemas.madeBefore(Instant.now().minus(olderThan)));
        }
        if (found == 0 && code == ExitCode.OK) {
            shell.out().println("Nothing to remove" + (trino.isEmpty() ? ": " + targets.whyNoTables() : ""));
        }
        return code;
    }

    private void removeSchemas(Endpoint trino, Function<AbandonedSchemas, List<String>> chosen) {
        try (AbandonedSchemas schemas =
                new AbandonedSchemas(TrinoEngine.connect(trino), Home.of(shell.environment()))) {
            for (String schema : chosen.apply(schemas)) {
                remove(schema, () -> schemas.remove(schema));
            }
        }
    }

    private void remove(String name, Supplier<AbandonedSchemas.Removal> attempt) {
        found++;
        if (dryRun) {
            shell.out().println("Would remove " + name);
            return;
        }
        AbandonedSchemas.Removal removal = attempt.get();
        shell.out().println((removal.gone() ? "Removed " : "Could not remove ") + name);
        removal.notices()
                .forEach(notice ->
                        shell.out().println("  note: " + shell.secrets().hide(notice)));
        if (!removal.gone()) {
            code = Math.max(code, ExitCode.FAILED);
        }
    }
}

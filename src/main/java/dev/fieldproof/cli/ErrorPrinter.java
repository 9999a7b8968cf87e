package dev.fieldproof.cli;

import com.google.common.base.Throwables;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.report.Diagnostics;
import dev.fieldproof.report.GitHubActions;
import dev.fieldproof.report.Shown;
import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.Problem;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** Says in a few lines why a command could not finish, and gives the exit code for it. */
record ErrorPrinter(Shell shell) {
    static boolean isOutOfMemory(Throwable failure) {
        return Throwables.getCausalChain(failure).stream().anyMatch(OutOfMemoryError.class::isInstance);
    }

    /** Under {@code --verbose}. */
    void showWhere(Throwable failure) {
        shell.err().print(shell.secrets().hide(shell.libraryText().stackTrace(failure)));
        shell.err().flush();
    }

    int explain(Throwable failure) {
        shell.progress().clear();
        if (isOutOfMemory(failure)) {
            return say(
                    "Fieldproof ran out of memory, with a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MB; " + Words.MORE_HEAP,
                    ExitCode.ENVIRONMENT);
        }
        if (failure instanceof Cancelled || Thread.currentThread().isInterrupted()) {
            shell.err().println("Interrupted");
            return ExitCode.INTERRUPTED;
        }
        return switch (failure) {
            case InvalidInputException invalid -> mistakes(invalid.problems());
            case CommandLine.ParameterException mistake -> {
                say(String.valueOf(mistake.getMessage()), ExitCode.USAGE);
                CommandLine.UnmatchedArgumentException.printSuggestions(mistake, shell.err());
                Set<String> commands = mistake.getCommandLine().getSubcommands().keySet();
                if (mistake.getClass() == CommandLine.ParameterException.class && !commands.isEmpty()) {
                    shell.err().println("The commands are " + String.join(", ", commands) + ".");
                }
                shell.err()
                        .println("See \""
                                + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
                yield ExitCode.USAGE;
            }
            case UsageException _ -> say(String.valueOf(failure.getMessage()), ExitCode.USAGE);
            case DamagedFileException damage
            when shell.libraryText() == LibraryText.WITHHELD ->
                say(damage.summary() + ": " + damage.reason(Disclosure.HIDDEN), ExitCode.ENVIRONMENT);
            case EnvironmentException _, DamagedFileException _ ->
                say(String.valueOf(failure.getMessage()), ExitCode.ENVIRONMENT);
            default ->
                say(
                        "Fieldproof itself failed (" + shell.libraryText().describe(failure)
                                + "); --verbose shows where",
                        ExitCode.ENVIRONMENT);
        };
    }

    private int mistakes(List<Problem> problems) {
        Diagnostics diagnostics = new Diagnostics(shell.palette("stderr"));
        problems.forEach(problem -> shell.err().println(shell.secrets().hideLong(diagnostics.render(problem))));
        problems.stream()
                .map(problem -> problem.map(shell.secrets()::hide))
                .forEach(new GitHubActions(shell.environment(), shell.out())::annotate);
        shell.err().println(Words.count(problems.size(), "mistake") + "; nothing was run");
        return ExitCode.USAGE;
    }

    int say(String message, int code) {
        shell.err().println("error: " + Shown.lines(shell.secrets().hide(message)));
        return code;
    }
}

package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.report.Palette;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static Finished run(String... arguments) {
        return Cli.run(Map.of(), arguments);
    }

    @Test
    void showsItsVersion() {
        assertThat(run("--version").out()).startsWith("fieldproof ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "validate", "audit", "rehearse", "explore", "stack", "clean", "init", "completion"})
    void everyCommandHasHelpWithAnExample(String command) {
        assertThat(run("--help").out()).contains("  " + command + " ");
        assertThat(run(command, "--help").out()).contains("Example", "fieldproof " + command);
    }

    @Test
    void completesCommandsAndFlags() {
        assertThat(run("completion").out())
                .contains("complete -F _complete_fieldproof", "--no-cross-check", "--older-than");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        run --no-crosscheck       | --no-cross-check
        rnu                       | fieldproof --help
        run nowhere               | Cannot find a scenario at nowhere
        run -j 0                  | it must be from 1 to 64
        validate --tag renmae     | did you mean "rename"?
        clean --older-than soon   | is not a time such as
        clean --target compse     | did you mean "compose"?
        clean --url http://x      | must start with jdbc:trino://
        clean --trino-version new | a number such as 483
        """)
    void wrongUsageIsExit2WithNoStackTrace(String arguments, String message) {
        Finished run = run(arguments.split(" ", -1));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).startsWith("error: ").contains(message).doesNotContain("\tat ");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void namesTheCommandsWhenNoneIsGiven() {
        assertThat(run().err()).contains("The commands are run, validate, audit,");
        assertThat(run("stack").err()).contains("The commands are", "status");
        assertThat(run("rnu").err()).doesNotContain("The commands are");
    }

    @Test
    void startsNoStackToLookForTablesThatItCannotHave(@TempDir Path home) {
        Map<String, String> environment = Map.of("FIELDPROOF_HOME", home.toString());
        Finished audit = Cli.run(environment, "audit", "sales.orders");
        assertThat(audit.code()).isEqualTo(2);
        assertThat(audit.err()).contains("no local stack is up", "--target or --url");
        assertThat(Cli.run(environment, "clean"))
                .isEqualTo(new Finished(0, "Nothing to remove: no local stack is up\n", ""));
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void warnsOfAVariableThatNoScenarioUses(@TempDir Path folder) {
        ScenarioFolder work = new ScenarioFolder(folder);
        work.write("_part.yaml", "steps: [{sql: 'SELECT ${inner}'}]");
        String file = work.write("s.yaml", """
            matrix: {copy: [1, 2]}
            vars: {version: 2, whole: 1}
            steps:
              - {sql: 'SELECT ${version} + 1', expect: {value: '${whole}'}}
              - {include: _part.yaml}
            """).toString();
        Finished validate = run("validate", file, "--var=copy=1", "--var=whole=3", "--var=inner=1", "--var=verison=3");
        assertThat(validate.code()).isZero();
        assertThat(validate.err())
                .isEqualTo("warning: no scenario uses the variable \"verison\"; did you mean \"version\"?\n");
    }

    @Test
    void verboseShowsTheStackTrace() {
        assertThat(run("validate", "nowhere", "--verbose").err()).contains("\tat dev.fieldproof");
    }

    @Test
    void colourIsForATerminalWithoutNoColor() {
        PrintWriter none = new PrintWriter(Writer.nullWriter());
        System.setProperty("fieldproof.test.terminal", "true");
        assertThat(Shell.of(none, none, Map.of()).palette("test")).isEqualTo(Palette.ANSI);
        assertThat(Shell.of(none, none, Map.of("NO_COLOR", "1")).palette("test"))
                .isEqualTo(Palette.PLAIN);
        assertThat(Shell.of(none, none, Map.of()).palette("pipe")).isEqualTo(Palette.PLAIN);
    }
}

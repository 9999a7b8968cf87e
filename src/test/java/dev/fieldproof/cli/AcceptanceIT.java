package dev.fieldproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.ScenarioFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file behaves as the README beside it says. */
class AcceptanceIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource
    void pass(Path file) {
        Finished run = Cli.run(new ScenarioFolder(folder).arguments(file));
        assertThat(run.code()).as(run.toString()).isZero();
    }

    @ParameterizedTest
    @MethodSource
    void fail(Path file) throws IOException {
        ScenarioFolder work = new ScenarioFolder(folder);
        Finished run = Cli.run(work.arguments(file));
        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        assertThat(work.kinds("failed"))
                .containsExactly(firstLine(file, "# fails: (\\S+).*").group(1));
    }

    @ParameterizedTest
    @MethodSource
    void invalid(Path file) throws IOException {
        Matcher wanted = firstLine(file, "# line (\\d+); \\w+ (\".*\")");
        Path home = folder.resolve("home");
        Finished run = Cli.run(Map.of("FIELDPROOF_HOME", home.toString()), new ScenarioFolder(folder).arguments(file));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(file + ":" + wanted.group(1) + ":", wanted.group(2));
        assertThat(home).as("no server was started").doesNotExist();
    }

    static List<Path> pass() throws IOException {
        return files("pass");
    }

    static List<Path> fail() throws IOException {
        return files("fail");
    }

    static List<Path> invalid() throws IOException {
        return files("invalid");
    }

    private static List<Path> files(String kind) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/acceptance", kind))) {
            return files.sorted().toList();
        }
    }

    private static Matcher firstLine(Path file, String form) throws IOException {
        Matcher matcher = Pattern.compile(form).matcher(Files.readAllLines(file).getFirst());
        assertThat(matcher.matches()).isTrue();
        return matcher;
    }
}
